import { z } from 'zod';
import { itemAt } from '../../engine/item-at.ts';
import { isPossibleName } from '../../engine/replay/plausible.ts';
import { type Verified, verifyReplay } from '../../engine/replay/verify.ts';
import carRace from '../../games/car-race/game.ts';
import { BOARD_NAMES, BOARD_SIZE, type BoardEntry, type BoardName } from '../../schema/api.ts';
import { causeOf } from '../../server/storage/failures.ts';
import { download, replayUrl } from './read.ts';

export interface CheckedEntry extends BoardEntry {
  board: BoardName;
  valid: boolean;
  reason?: string;
}

const BETTER = { distance: 1, lap: -1 };

const boardShape = z
  .array(
    z.object({
      rank: z.int(),
      name: z.string().refine(isPossibleName),
      score: z.int(),
      at: z.iso.datetime(),
      replayId: z
        .string()
        .regex(/^[\w-]{1,64}$/)
        .nullable(),
    }),
  )
  .max(BOARD_SIZE);

/** Checks every entry of a server's boards against its replay. The server is not trusted. */
export async function auditBoards(
  server: URL,
  onChecked: (entry: CheckedEntry, done: number, total: number) => void,
): Promise<CheckedEntry[]> {
  const boards = await Promise.all(
    BOARD_NAMES.map(async (board) => ({ board, entries: await fetchBoard(server, board) })),
  );
  const total = boards.flatMap(({ entries }) => entries).length;
  const verified = new Map<string, Verified>();
  const checked: CheckedEntry[] = [];

  async function replayFault(entry: BoardEntry, board: BoardName): Promise<string | undefined> {
    const id = entry.replayId;
    if (id === null) return 'It has no replay.';
    try {
      const run =
        verified.get(id) ?? verifyReplay(await download(replayUrl(server, id)), [carRace]);
      verified.set(id, run);
      const { name, scores } = itemAt(run.standings, 0);
      if (name !== entry.name) return `Its replay was driven by ${name}.`;
      const result = scores[board] ?? 0;
      if (result !== entry.score || result === 0) return `Its replay gives ${result}.`;
    } catch (error) {
      return causeOf(error);
    }
  }

  for (const { board, entries } of boards) {
    for (const [index, entry] of entries.entries()) {
      const reason =
        placeFault(entry, entries.slice(0, index), board) ?? (await replayFault(entry, board));
      // A better run may have pushed it off the board meanwhile, and its replay with it.
      if (reason && !(await isListed(server, board, entry))) continue;
      const result = { board, ...entry, valid: !reason, ...(reason && { reason }) };
      onChecked(result, checked.push(result), total);
    }
  }
  return checked;
}

function placeFault(entry: BoardEntry, above: BoardEntry[], board: BoardName): string | undefined {
  const isBetter = (other: BoardEntry) => (entry.score - other.score) * BETTER[board] > 0;
  if (entry.rank !== above.length + 1 || above.some(isBetter)) return 'It is out of order.';
  if (entry.replayId && above.some((other) => other.replayId === entry.replayId)) {
    return 'It has the same replay as an entry above it.';
  }
}

async function isListed(server: URL, board: BoardName, entry: BoardEntry): Promise<boolean> {
  const entries = await fetchBoard(server, board);
  return entries.some(({ at, score }) => at === entry.at && score === entry.score);
}

async function fetchBoard(server: URL, board: BoardName): Promise<BoardEntry[]> {
  const body = await download(new URL(`/api/leaderboards/${board}`, server));
  try {
    return boardShape.parse(JSON.parse(body.toString()));
  } catch {
    throw new Error(`${server.origin} does not answer with a Coinop board.`);
  }
}
