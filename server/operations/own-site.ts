// Keeps other sites from using an operator's pages, or the password that the browser has saved.
import type { Request, RequestHandler } from 'express';
import helmet from 'helmet';

export function operatorHeaders(directives: Record<string, string[]>): RequestHandler[] {
  const [self, none] = [["'self'"], ["'none'"]];
  return [
    helmet.contentSecurityPolicy({
      useDefaults: false,
      directives: {
        defaultSrc: self,
        imgSrc: [...self, 'data:'],
        objectSrc: none,
        baseUri: none,
        formAction: none,
        frameAncestors: none,
        ...directives,
      },
    }),
    // On plain HTTP, the referrer is all that tells the page's requests from another site's.
    helmet.referrerPolicy({ policy: 'same-origin' }),
  ];
}

/** A browser adds the saved password to a request from any site. */
export function mayAct(request: Request): boolean {
  const site = request.get('Sec-Fetch-Site');
  if (site) return site === 'same-origin';
  const source = request.get('Origin') ?? request.get('Referer');
  if (source) return URL.parse(source)?.host === request.get('Host');
  // A page can hide its address, but it cannot pass for a program such as curl.
  return !request.get('User-Agent')?.startsWith('Mozilla/');
}
