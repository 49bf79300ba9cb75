import type { SeatReservation } from 'colyseus.js';
import { RefusalCode } from '../../schema/messages.ts';
import type { SocketFlags } from '../../schema/socket-flags.ts';
import { childLifetime, limitedLifetime, pause } from '../ui/lifetime.ts';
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

interface LostSeat {
  endpoint: string;
  token: string;
  flags: () => SocketFlags;
  /** The server has answered, and a new socket is about to take the seat from the old one. */
  onReserved: () => void;
}

/** Takes the seat up again. Rejects with the server's final refusal, or once `signal` aborts. */
export async function reconnect<State>(seat: LostSeat, signal: AbortSignal): Promise<Link<State>> {
  let { token } = seat;
  for (;;) {
    const reservation = await keepAsking(seat.endpoint, token, signal);
    seat.onReserved();
    const deadline = limitedLifetime(PATIENT_TIMEOUT_MS, signal);
    const link = new Link<State>(seat.endpoint, reservation, seat.flags(), deadline.signal);
    try {
      await link.ready;
      return link;
    } catch {
      // A socket that got as far as being accepted has used up the token.
      token = link.resumeToken ?? token;
      await pause(LONGEST_PAUSE_MS, signal);
    }
  }
}

/** Requests overlap: one sent into a dead link hangs, and must not hold up the next. */
function keepAsking(endpoint: string, token: string, signal: AbortSignal) {
  signal.throwIfAborted();
  const done = childLifetime(signal);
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
      const deadline = limitedLifetime(
        isPatient ? PATIENT_TIMEOUT_MS : QUICK_TIMEOUT_MS,
        done.signal,
      ).signal;
      if (isPatient) patientDeadline = deadline;
      reserveSeat({ endpoint, destination: { kind: 'resume', token }, options: {} }, deadline).then(
        resolve,
        (error: SessionError) => {
          if (FINAL_REFUSALS.includes(error.code)) reject(error);
          else if (error.code !== UNREACHABLE && !done.signal.aborted) askIn(BUSY_PAUSE_MS);
        },
      );
    };
    done.signal.addEventListener('abort', () => reject(done.signal.reason as Error));
    ask(FIRST_PAUSE_MS);
  }).finally(() => {
    clearTimeout(timer);
    done.abort();
  });
}
