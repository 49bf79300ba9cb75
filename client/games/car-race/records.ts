import type { Chosen } from '../../../engine/options.ts';
import type { BoardName } from '../../../schema/api.ts';
import type { BoardRow } from '../../../schema/players.ts';
import { type BoardLook, fetchBoard } from '../../ui/board.ts';
import { every } from '../../ui/lifetime.ts';

const REFRESH_MS = 60_000;

/** The top row of a board, and beside it the player's own. */
export type TopRow = BoardRow & { own?: BoardRow };

/** The top row of each of a race's boards, kept fresh. */
export function watchRecords(
  boards: { lap: BoardLook; distance?: BoardLook },
  variant: Partial<Chosen>,
  signal: AbortSignal,
) {
  const holders: Partial<Record<BoardName, TopRow>> = {};
  const rowOf = async (board: BoardLook, isAroundMe = false) =>
    (await fetchBoard(board, { variant, isAroundMe, rows: 1 }, signal))[0];
  async function load() {
    const [distance, lap, own] = await Promise.all([
      boards.distance && rowOf(boards.distance),
      rowOf(boards.lap),
      rowOf(boards.lap, true),
    ]);
    Object.assign(holders, { distance, lap: lap && { ...lap, own } });
  }
  // The race goes on without the boards, and the next refresh tries again.
  const refresh = () => void load().catch(() => undefined);
  refresh();
  every(REFRESH_MS, signal, refresh);
  return { holders, refresh };
}
