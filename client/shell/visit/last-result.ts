import type { MatchOver } from '../../../schema/messages.ts';
import type { GameEntry } from '../../games/game-client.ts';
import type { SavedResult } from '../../net/saved-result.ts';
import { pause } from '../../ui/lifetime.ts';
import type { VisitServer, WatchResult } from './ports.ts';

const POLL_MS = 2000;
/** The server may store a result a while after the page has given up its seat. */
const ANSWERS_AWAITED = 10;

/** Starts from `told`, the last result that the room sent: a server that has stopped cannot be asked. */
export function resultWatcher(
  server: VisitServer,
  sessionId: string,
  told?: SavedResult,
): WatchResult {
  async function poll(signal: AbortSignal, show: (result: SavedResult) => void) {
    for (let answers = 0; answers < ANSWERS_AWAITED && !signal.aborted;) {
      const stored = await server.storedResult(sessionId, signal);
      if (stored !== 'unreachable') answers++;
      if (typeof stored === 'object' && !signal.aborted) show(stored);
      await pause(POLL_MS, signal);
    }
  }
  return (signal, show) => {
    if (told) show(told);
    void poll(signal, show);
  };
}

/** How a game with matches tells of a stored result. */
export const onSavedMatch: NonNullable<GameEntry['onSavedResult']> = (session, take) => {
  function takeMatch({ saved, place, replayId }: MatchOver) {
    if (saved) take({ place, scores: {}, replayId });
  }
  return [session.onMessage('match_over', takeMatch), session.onMessage('match_saved', takeMatch)];
};
