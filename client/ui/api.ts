import type { RefusalReason } from '../../schema/api.ts';
import { withBase } from './address.ts';
import { limitedLifetime } from './lifetime.ts';

/** A frozen server accepts a request and never answers it. */
const ANSWER_TIMEOUT_MS = 5000;

/** The server answered with an error. */
export class ApiFailure extends Error {
  constructor(
    readonly code: number,
    readonly reason?: RefusalReason,
  ) {
    super(`The server answered ${code}.`);
  }
}

/** Rejects with an `ApiFailure`, or with another error if no answer in JSON came in time. */
export async function fetchJson<Body>(path: string, signal: AbortSignal): Promise<Body> {
  const request = limitedLifetime(ANSWER_TIMEOUT_MS, signal);
  try {
    const response = await fetch(withBase(path), { signal: request.signal });
    const body = (await response.json()) as unknown;
    if (response.ok) return body as Body;
    throw new ApiFailure(response.status, (body as { reason?: RefusalReason }).reason);
  } finally {
    request.abort();
  }
}
