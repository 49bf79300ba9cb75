import { createHash } from 'node:crypto';
import type { Request, RequestHandler, Response } from 'express';
import { type PageFile, readPageFiles } from './page-files.ts';

/** The page's own router reads these. */
const PAGE_ADDRESSES = /^\/($|(play|watch|boards|replay|players|me|link|ranked|party)(\/|$))/;
/** Programs ask for these, so a miss is never answered with the page. */
const DATA_ADDRESSES = /^\/(api|assets)\//;
const POLICY_HEADER = 'Content-Security-Policy';
/** An asset's name holds its hash, so it cannot go stale. */
const FOR_GOOD = 'public, max-age=31536000, immutable';

/** Serves the page, and passes on what it has no answer for. */
export function pageRoutes(folder: string, basePath: string): RequestHandler {
  const { index, files } = readPageFiles(folder, basePath);
  const scriptPolicy = policyForInlineScripts(index.bytes.toString());

  function sendIndex(request: Request, response: Response): void {
    const policy = [response.get(POLICY_HEADER), scriptPolicy].filter(Boolean).join(';');
    sendFile(request, response.set(POLICY_HEADER, policy), index);
  }

  return (request, response, next) => {
    const { method, path } = request;
    if (method !== 'GET' && method !== 'HEAD') return next();
    const file = PAGE_ADDRESSES.test(path) ? index : files.get(path);
    if (file) {
      response.set('Cache-Control', path.startsWith('/assets/') ? FOR_GOOD : 'no-cache');
      return file === index ? sendIndex(request, response) : sendFile(request, response, file);
    }
    // During an upgrade, the next process may well have the file that this one lacks.
    response.set('Cache-Control', 'no-store');
    const isBrowser = request.accepts('json', 'html') === 'html';
    if (isBrowser && !DATA_ADDRESSES.test(path)) sendIndex(request, response.status(404));
    else next();
  };
}

/** Lets exactly the scripts run that are written into the page. */
function policyForInlineScripts(html: string): string {
  const hashes = Array.from(
    html.matchAll(/<script>(.*?)<\/script>/gs),
    ([, script = '']) => `'sha256-${createHash('sha256').update(script).digest('base64')}'`,
  );
  return hashes.length > 0 ? `script-src 'self' ${hashes.join(' ')}` : '';
}

function sendFile(request: Request, response: Response, file: PageFile): void {
  const compressed = [...file.compressed].find(([name]) => request.acceptsEncodings(name));
  if (compressed) response.set('Content-Encoding', compressed[0]);
  response.vary('Accept-Encoding').set('ETag', `W/"${file.hash}"`).type(file.extension);
  response.send(compressed?.[1] ?? file.bytes);
}
