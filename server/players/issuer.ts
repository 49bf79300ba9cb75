import { createRemoteJWKSet, errors, jwtVerify, type JWTVerifyGetKey } from 'jose';
import type { Logger } from 'pino';
import type { Settings } from '../config.ts';
import { sleep } from '../deadline.ts';
import { Refusal } from '../refusal.ts';
import { causeOf } from '../storage/failures.ts';
import { refusalOfToken } from './tokens.ts';

/** With the pause below, under the 5 s after which deploy/nginx.conf takes a process for hung. */
const ANSWER_MS = 3000;
/** Between two fetches, however many tokens name a key that is not there. */
const FETCH_PAUSE_MS = 1000;
/** A key that the issuer has withdrawn is good for at most this much longer, while it answers. */
export const KEYS_FRESH_MS = 5 * 60_000;
const CLOCK_TOLERANCE_SECONDS = 5;
const NAME_CLAIMS = ['nickname', 'preferred_username', 'name'];

/** The operator's own sign-in service. */
export interface Issuer {
  name: string;
  /** Rejects with a `Refusal`. */
  verify(token: string): Promise<{ subject: string; name?: string }>;
}

export function issuerFrom(settings: Settings, log: Logger): Issuer | undefined {
  const { jwksUrl, jwtIssuer: issuer, jwtAudience: audience } = settings;
  if (!jwksUrl || !issuer) return;
  const keyFor = keysAt(new URL(jwksUrl), log);
  const rules = {
    issuer,
    audience,
    requiredClaims: ['exp', 'sub'],
    clockTolerance: CLOCK_TOLERANCE_SECONDS,
  };
  return {
    name: issuer,
    async verify(token) {
      const { payload } = await jwtVerify(token, keyFor, rules).catch((error: unknown) => {
        throw error instanceof Refusal ? error : refusalOfToken(error);
      });
      const name = NAME_CLAIMS.map((claim) => payload[claim]).find(
        (each) => typeof each === 'string',
      );
      return { subject: String(payload.sub), name };
    },
  };
}

/** jose alone would forget its keys while the issuer is down, and refuse a new key for a while. */
function keysAt(url: URL, log: Logger): JWTVerifyGetKey {
  const never = Infinity;
  const keys = createRemoteJWKSet(url, {
    timeoutDuration: ANSWER_MS,
    cacheMaxAge: never,
    cooldownDuration: never,
  });
  let fetchedAtMs = -Infinity;
  let fetching: Promise<boolean> | undefined;

  async function fetchKeys(): Promise<boolean> {
    await sleep(Math.max(0, fetchedAtMs + FETCH_PAUSE_MS - performance.now()));
    try {
      await keys.reload();
      return true;
    } catch (error) {
      log.warn(
        { cause: causeOf((error as Error).cause ?? error) },
        'The keys at --jwks-url cannot be read.',
      );
      return false;
    } finally {
      [fetchedAtMs, fetching] = [performance.now(), undefined];
    }
  }
  const refresh = () => (fetching ??= fetchKeys());

  return async (header, token) => {
    if (keys.fresh) {
      if (performance.now() - fetchedAtMs > KEYS_FRESH_MS) void refresh();
      try {
        return await keys(header, token);
      } catch (error) {
        if (!(error instanceof errors.JWKSNoMatchingKey)) throw error;
      }
    }
    if (await refresh()) return keys(header, token);
    throw new Refusal('unavailable', 'The sign-in service cannot be reached just now. Try again.');
  };
}
