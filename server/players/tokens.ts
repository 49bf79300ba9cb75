// Our own tokens. They are checked without the database, so that games go on while it is away.
import { subtle } from 'node:crypto';
import { decodeJwt, decodeProtectedHeader, errors, jwtVerify, SignJWT } from 'jose';
import { TOKEN_SECONDS } from '../../schema/players.ts';
import { RecentMap } from '../recent-map.ts';
import { Refusal } from '../refusal.ts';
import type { Bearer } from '../storage/players/devices.ts';

const ISSUER = 'coinop';
const ALGORITHM = 'HS256';
const TOKENS_REMEMBERED = 4096;

export interface Tokens {
  sign(bearer: Bearer): Promise<string>;
  /** Nothing, for one that is not ours. Rejects with a `Refusal` if it is, and is not valid. */
  verify(token: string): Promise<Bearer | undefined>;
}

function orNothing<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/** What a token says, unchecked. Nothing for one that is no JWT. */
export const claimedIssuer = (token: string) => orNothing(() => decodeJwt(token).iss);

/** By either part, so that one with the other tampered with is refused, and not taken for a guest's. */
const claimsToBeOurs = (token: string): boolean =>
  claimedIssuer(token) === ISSUER || orNothing(() => decodeProtectedHeader(token).kid) === ISSUER;

export function refusalOfToken(error: unknown): Refusal {
  const fault = error instanceof errors.JWTExpired ? 'has expired' : 'is not valid';
  const claim =
    error instanceof errors.JWTClaimValidationFailed ? `: see its "${error.claim}"` : '';
  return new Refusal('not_signed_in', `The token ${fault}${claim}.`);
}

export async function tokensSignedBy(hexKey: string): Promise<Tokens> {
  const [bytes, algorithm] = [Buffer.from(hexKey, 'hex'), { name: 'HMAC', hash: 'SHA-256' }];
  // Once: given bytes, jose would do this for each token.
  const key = await subtle.importKey('raw', bytes, algorithm, false, ['sign', 'verify']);
  // A check is a trip to the thread pool, and most tokens come straight back to where they were made.
  const signedHere = new RecentMap<string, { bearer: Bearer; expiresAtMs: number }>(
    TOKENS_REMEMBERED,
  );
  return {
    async sign({ id, name, deviceId }) {
      const expiresAtSeconds = Math.floor(Date.now() / 1000) + TOKEN_SECONDS;
      const token = await new SignJWT({ name, deviceId })
        .setProtectedHeader({ alg: ALGORITHM, kid: ISSUER })
        .setIssuer(ISSUER)
        .setSubject(id)
        .setIssuedAt()
        .setExpirationTime(expiresAtSeconds)
        .sign(key);
      signedHere.set(token, {
        bearer: { id, name, deviceId },
        expiresAtMs: expiresAtSeconds * 1000,
      });
      return token;
    },

    async verify(token) {
      const known = signedHere.get(token);
      if (known && Date.now() < known.expiresAtMs) return known.bearer;
      if (!claimsToBeOurs(token)) return;
      try {
        const rules = { issuer: ISSUER, algorithms: [ALGORITHM], requiredClaims: ['exp'] };
        const { payload } = await jwtVerify<Bearer & { sub: string }>(token, key, rules);
        return { id: payload.sub, name: payload.name, deviceId: payload.deviceId };
      } catch (error) {
        throw refusalOfToken(error);
      }
    },
  };
}
