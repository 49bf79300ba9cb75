// A second home for the page's secret. Safari deletes what a script has stored after a week without
// a visit, but not a cookie that the server has set. This is outside `/api`, which any site may call.
import { type CookieOptions, type Request, Router } from 'express';
import { z } from 'zod';
import { DAY_MS } from '../storage/time.ts';
import { jsonBody, read } from './requests.ts';

const NAME = 'coinop_device';
const IN_HEADER = new RegExp(`(?:^|; *)${NAME}=([\\w-]+)`);
/** The longest that browsers allow. Each visit renews it. */
const KEPT_MS = 400 * DAY_MS;

/** The page knows whether it is on HTTPS, which a server behind a proxy may not. */
const place = z.object({ isSecure: z.boolean() });
const keeping = place.extend({ secret: z.string().regex(/^[\w-]{1,64}$/) });

function optionsFor({ baseUrl, body }: Request): CookieOptions {
  const cookie = { httpOnly: true, path: baseUrl };
  if (!read(place, body).isSecure) return { ...cookie, sameSite: 'strict' };
  // In another site's frame, a browser takes only a cookie like this.
  return { ...cookie, secure: true, sameSite: 'none', partitioned: true };
}

/** No other site can use these: it may not read the answer, nor send a PUT or a DELETE. */
export function deviceCookieRoutes(): Router {
  return Router()
    .get('/', (request, response) => {
      response.json({ secret: IN_HEADER.exec(request.get('Cookie') ?? '')?.[1] });
    })
    .put('/', jsonBody, (request, response) => {
      const { secret } = read(keeping, request.body);
      response.cookie(NAME, secret, { ...optionsFor(request), maxAge: KEPT_MS }).json({});
    })
    .delete('/', jsonBody, (request, response) => {
      response.clearCookie(NAME, optionsFor(request)).json({});
    });
}
