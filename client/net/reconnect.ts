import type { SeatReservation } from 'colyseus.js';
import { RefusalCode } from '../../schema/messages.ts';
import { Link, reserveSeat } from './link.ts';
import { type SessionError, UNREACHABLE } from './session.ts';

const FIRST_PAUSE_MS = 100;
/** Short, because play should go on within a second of the link's return. */
const LONGEST_PAUSE_MS = 270;
/** After a server that can be reached has said "not now". */
const BUSY_PAUSE_MS = 1500;
/** With the pauses above, this keeps within the six requests that a browser runs at once. */
const QUICK_TIMEOUT_MS = 1000;
/** For a socket, and for one request at a time, so that a very slow link still gets through. */
const PATIENT_TIMEOUT_MS = 5000;

const FINAL_REFUSALS: number[] = [RefusalCode.EXPIRED, RefusalCode.UNKNOWN_ROOM];

/** Takes the seat up again. Rejects with the server's final refusal, or once `signal` aborts. */
export async function reconnect<State>(
  endpoint: string,
  token: string,
  signal: AbortSignal,
): Promise<Link<State>> {
  for (;;) {
    const reservation = await keepAsking(endpoint, token, signal);
    const link = new Link<State>(endpoint, reservation, within(PATIENT_TIMEOUT_MS, signal));
    try {
      await link.ready;
      return link;
    } catch {
      // A socket that got as far as being accepted has used up the token.
      token = link.resumeToken ?? token;
      await new Promise((resolve) => setTimeout(resolve, LONGEST_PAUSE_MS));
    }
  }
}

/** Requests overlap: one sent into a dead link hangs, and must not hold up the next. */
function keepAsking(endpoint: string, token: string, signal: AbortSignal) {
  signal.throwIfAborted();
  const done = new AbortController();
  let timer: ReturnType<typeof setTimeout>;
  let patientDeadline: AbortSignal | undefined;
  return new Promise<SeatReservation>((resolve, reject) => {
    const askIn = (pauseMs: number) => {
      clearTimeout(timer);
      // Uneven, so that players who were cut off together do not come back in step.
      timer = setTimeout(() => ask(pauseMs * 2), pauseMs * (1 - Math.random() / 4));
    };
    const ask = (pauseMs: number) => {
      askIn(Math.min(pauseMs, LONGEST_PAUSE_MS));
      const isPatient = patientDeadline?.aborted ?? true;
      const deadline = within(isPatient ? PATIENT_TIMEOUT_MS : QUICK_TIMEOUT_MS, done.signal);
      if (isPatient) patientDeadline = deadline;
      reserveSeat(endpoint, { kind: 'resume', token }, {}, deadline).then(
        resolve,
        (error: SessionError) => {
          if (FINAL_REFUSALS.includes(error.code)) reject(error);
          else if (error.code !== UNREACHABLE && !done.signal.aborted) askIn(BUSY_PAUSE_MS);
        },
      );
    };
    signal.addEventListener('abort', () => reject(signal.reason as Error), { signal: done.signal });
    ask(FIRST_PAUSE_MS);
  }).finally(() => {
    clearTimeout(timer);
    done.abort();
  });
}

/** Aborts after that long, or with `signal`. */
function within(timeoutMs: number, signal: AbortSignal): AbortSignal {
  const deadline = new AbortController();
  const abort = () => {
    clearTimeout(timer);
    signal.removeEventListener('abort', abort);
    deadline.abort();
  };
  const timer = setTimeout(abort, timeoutMs);
  signal.addEventListener('abort', abort);
  return deadline.signal;
}
