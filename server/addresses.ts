// Settings that are addresses, taken as people write them.

/** Its error leaves out what was typed, which may hold a password. */
export function cleanRedisUrl(typed: string): string {
  const url = URL.parse(typed);
  if (url?.host && /^rediss?:$/.test(url.protocol)) return url.href;
  throw new Error(
    '--redis must be a URL such as redis://127.0.0.1:6379, with any / ? # in a password percent-encoded.',
  );
}

/** Without an issuer and an audience, a token that was made for any other service would do. */
export function cleanJwksUrl(
  given: Partial<Record<'jwksUrl' | 'jwtIssuer' | 'jwtAudience', string>>,
) {
  const { jwksUrl, jwtIssuer, jwtAudience } = given;
  if (!jwksUrl && !jwtIssuer && !jwtAudience) return;
  if (!jwksUrl || !jwtIssuer || !jwtAudience) {
    throw new Error('--jwks-url, --jwt-issuer and --jwt-audience go together: give all three.');
  }
  const url = URL.parse(jwksUrl);
  if (url && /^https?:$/.test(url.protocol)) return url.href;
  throw new Error('--jwks-url must be a URL such as https://example.com/.well-known/jwks.json');
}

/** With a slash in front and none behind, and escaped as a browser sends it. Empty for the root. */
export function cleanBasePath(typed: string): string {
  const parts = typed.normalize('NFKC').trim().split('/').filter(Boolean);
  const isPlain = (part: string) => /^(?!\.+$)(?:[\p{L}\p{M}\p{N}_.~-]|%[\da-f]{2})+$/iu.test(part);
  if (parts.every(isPlain))
    return new URL(parts.join('/'), 'http://host').pathname.replace(/\/$/, '');
  throw new Error('--base-path must be a path such as /arcade, of letters, digits and - _ . ~');
}

const ORIGIN = /^https?:\/\/((\*\.)?[a-z\d_.-]+|\[[a-f\d:]+\])(:\d+)?$/;

/** Each item may itself be a list, with commas or spaces. A bare host means HTTPS. */
export function cleanFrameAncestors(typed: readonly string[]): string[] {
  const sites = typed
    .join()
    .normalize('NFKC')
    .split(/[\s,、]+/);
  // The page may always frame itself.
  return sites.filter((site) => !/^'?(self)?'?$/i.test(site)).map(originOf);
}

function originOf(site: string): string {
  if (site === '*') return site;
  const origin = URL.parse(site.includes('://') ? site : `https://${site}`)?.origin;
  if (origin && ORIGIN.test(origin)) return origin;
  throw new Error(
    `--frame-ancestors must list sites such as https://example.com or https://*.itch.io, and ${JSON.stringify(site)} is none.`,
  );
}
