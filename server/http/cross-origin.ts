import cors from 'cors';
import type { RequestHandler } from 'express';

/** A browser adds these to a request by itself, whichever site makes it. */
const dropAmbientCredentials: RequestHandler = ({ headers }, _response, next) => {
  delete headers.cookie;
  if (!/^Bearer /i.test(headers.authorization ?? '')) delete headers.authorization;
  next();
};

/**
 * Lets any site call the routes behind it. The browser build of colyseus.js always asks to send
 * credentials, for which `*` will not do. That is safe because the routes never see them.
 */
export const openToAnySite: RequestHandler[] = [
  cors({ origin: (origin, allow) => allow(null, origin ?? '*'), credentials: true }),
  dropAmbientCredentials,
];
