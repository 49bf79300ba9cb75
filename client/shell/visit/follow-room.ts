import type { GameEntry } from '../../games/game-client.ts';
import type { SavedResult } from '../../net/saved-result.ts';
import type { Session } from '../../net/session.ts';
import { onAbort } from '../../ui/lifetime.ts';
import { isLostSeat, type Problem, problemOfEnd } from '../problems.ts';
import { onSavedMatch } from './last-result.ts';

export interface RoomNews {
  /** Someone waits for an opponent in that room. */
  move(roomId: string): void;
  /** Others have taken every seat here. */
  noSeat(): void;
  /** `lastResult` is the last stored one that the room told of. */
  ended(problem: Problem, lastResult?: SavedResult): void;
}

/** Games without matches have none. */
const phaseOf = ({ state }: Session) => ('phase' in state ? state.phase : undefined);

export const isWaiting = (session: Session): boolean => phaseOf(session) === 'waiting';

/** Leaving now would spoil a match for someone. */
export function isInMatch(session: Session): boolean {
  return phaseOf(session) === 'countdown' || phaseOf(session) === 'playing';
}

/** Reports what a room says about where its player should be, until the signal aborts. */
export function followRoom(
  { onSavedResult = onSavedMatch }: GameEntry,
  session: Session,
  signal: AbortSignal,
  news: RoomNews,
): void {
  let isDraining = false;
  let lastResult: SavedResult | undefined;

  function checkStatus() {
    if (session.status.kind !== 'closed' || signal.aborted) return;
    const problem = problemOfEnd(session.status);
    news.ended(isDraining && isLostSeat(problem) ? 'stopping' : problem, lastResult);
  }

  onAbort(
    signal,
    ...onSavedResult(session, (result) => (lastResult = result)),
    session.onStatus(checkStatus),
    session.onMessage('draining', () => (isDraining = true)),
    session.onMessage('no_seat', () => news.noSeat()),
    session.onMessage('move', ({ roomId }) => news.move(roomId)),
  );
  checkStatus();
}
