import { fileURLToPath } from 'node:url';
import { Router } from 'express';
import sirv from 'sirv';

const PAGE_FOLDER = fileURLToPath(new URL('../../../client', import.meta.url));
/** The page's own router reads these. */
const PAGE_ADDRESSES = /^\/(play|watch|boards|replay)(\/|$)/;
const FOR_GOOD = 'public, max-age=31536000, immutable';

export function pageRoutes(): Router {
  const files = sirv(PAGE_FOLDER, {
    etag: true,
    brotli: true,
    gzip: true,
    // An asset's name holds its hash, so only the page itself can go stale.
    setHeaders: (response, path) =>
      response.setHeader('Cache-Control', path.startsWith('/assets/') ? FOR_GOOD : 'no-cache'),
  });
  return Router().get(/.*/, (request, response, next) => {
    if (PAGE_ADDRESSES.test(request.path)) request.url = '/';
    // sirv throws on some ranges, and nothing here is large enough to need them.
    delete request.headers.range;
    files(request, response, next);
  });
}
