import type { ApiError, RefusalReason } from '../../schema/api.ts';
import { SERVER } from './address.ts';
import { limitedLifetime } from './lifetime.ts';

/** A frozen server accepts a request and never answers it. */
const ANSWER_TIMEOUT_MS = 5000;

/** The server answered with an error. The message is its own, in English. */
export class ApiFailure extends Error {
  readonly reason?: RefusalReason;

  constructor(
    readonly code: number,
    { message, reason }: ApiError,
  ) {
    super(message);
    this.reason = reason;
  }
}

export interface ApiCall {
  method?: 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  body?: object;
  token?: string;
  timeoutMs?: number;
}

/** Rejects with an `ApiFailure`, or with another error if no answer in JSON came in time. */
export async function fetchJson<Body>(
  path: string,
  signal: AbortSignal,
  { method, body, token, timeoutMs = ANSWER_TIMEOUT_MS }: ApiCall = {},
): Promise<Body> {
  const request = limitedLifetime(timeoutMs, signal);
  try {
    const response = await fetch(SERVER + path, {
      method,
      body: JSON.stringify(body),
      headers: token ? { Authorization: `Bearer ${token}` } : {},
      signal: request.signal,
    });
    const answer = (await response.json()) as unknown;
    if (response.ok) return answer as Body;
    throw new ApiFailure(response.status, answer as ApiError);
  } finally {
    request.abort();
  }
}

export const failedWith = (error: unknown, code: number): boolean =>
  error instanceof ApiFailure && error.code === code;
