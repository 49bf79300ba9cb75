// Our own tokens. They are checked without the database, so that games go on while it is away.
import { subtle } from 'node:crypto';
import { decodeJwt, decodeProtectedHeader, errors, jwtVerify, SignJWT } from 'jose';
import { TOKEN_SECONDS } from '../../schema/players.ts';
import { Refusal } from '../refusal.ts';
import type { Bearer } from '../storage/players/devices.ts';

const ISSUER = 'coinop';
const ALGORITHM = 'HS256';

export interface Tokens {
  sign(bearer: Bearer): Promise<string>;
  /** Rejects with a `Refusal`. */
  verify(token: string): Promise<Bearer>;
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
export const claimsToBeOurs = (token: string): boolean =>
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
  return {
    sign: ({ id, name, deviceId }) =>
      new SignJWT({ name, deviceId })
        .setProtectedHeader({ alg: ALGORITHM, kid: ISSUER })
        .setIssuer(ISSUER)
        .setSubject(id)
        .setIssuedAt()
        .setExpirationTime(`${TOKEN_SECONDS}s`)
        .sign(key),

    async verify(token) {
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
