import type { BoardEntry, BoardName } from '../../../schema/api.ts';
import { fetchJson } from '../../ui/api.ts';
import { every } from '../../ui/lifetime.ts';

const REFRESH_MS = 60_000;

/** The top entry of each board, kept fresh. */
export function watchRecords(signal: AbortSignal) {
  const holders: Partial<Record<BoardName, BoardEntry>> = {};
  async function load(board: BoardName) {
    [holders[board]] = await fetchJson<BoardEntry[]>(`/api/leaderboards/${board}`, signal);
  }
  // The race goes on without the boards, and the next refresh tries again.
  const refresh = () => void Promise.allSettled([load('distance'), load('lap')]);
  refresh();
  every(REFRESH_MS, signal, refresh);
  return { holders, refresh };
}
