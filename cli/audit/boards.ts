import { z } from 'zod';
import type { Game } from '../../engine/game.ts';
import { isPossibleName } from '../../engine/replay/plausible.ts';
import { type Verified, verifyReplay } from '../../engine/replay/verify.ts';
import { BOARD_SIZE, type BoardEntry } from '../../schema/api.ts';
import { causeOf } from '../../server/storage/failures.ts';
import { download, replayUrl } from './read.ts';

export interface ServedBoard {
  game: Game;
  /** Its key in the game's `boards`. */
  name: string;
  variant: string;
  /** From the server's own address. */
  path: string;
  format: (score: number) => string;
}

export interface CheckedEntry extends BoardEntry {
  game: string;
  board: string;
  variant: string;
  valid: boolean;
  reason?: string;
}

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
  boards: readonly ServedBoard[],
  onChecked: (entry: CheckedEntry, board: ServedBoard, done: number, total: number) => void,
): Promise<CheckedEntry[]> {
  const listed = [];
  for (const board of boards) listed.push({ board, entries: await fetchBoard(server, board) });
  const total = listed.flatMap(({ entries }) => entries).length;
  const verified = new Map<string, Verified>();
  const checked: CheckedEntry[] = [];

  async function faultOf(entry: BoardEntry, above: BoardEntry[], board: ServedBoard) {
    if (isOutOfOrder(entry, above, board)) return 'It is out of order.';
    const id = entry.replayId;
    if (id === null) return 'It has no replay.';
    try {
      const key = `${board.game.name}/${id}`;
      const match =
        verified.get(key) ?? verifyReplay(await download(replayUrl(server, id)), [board.game]);
      verified.set(key, match);
      return replayFault(entry, above, board, match);
    } catch (error) {
      return causeOf(error);
    }
  }

  for (const { board, entries } of listed) {
    for (const [index, entry] of entries.entries()) {
      const reason = await faultOf(entry, entries.slice(0, index), board);
      // A better result may have pushed it off the board meanwhile, and its replay with it.
      if (reason && !(await isListed(server, board, entry))) continue;
      const place = { game: board.game.name, board: board.name, variant: board.variant };
      const result = { ...place, ...entry, valid: !reason, ...(reason && { reason }) };
      onChecked(result, board, checked.push(result), total);
    }
  }
  return checked;
}

function isOutOfOrder(entry: BoardEntry, above: BoardEntry[], { game, name }: ServedBoard) {
  const sign = game.boards[name]?.better === 'lower' ? -1 : 1;
  const isBetter = (other: BoardEntry) => (entry.score - other.score) * sign > 0;
  return entry.rank !== above.length + 1 || above.some(isBetter);
}

/** Each player of a match may be on the board with its replay, but only once. */
function replayFault(entry: BoardEntry, above: BoardEntry[], board: ServedBoard, match: Verified) {
  if (match.variant !== board.variant) return `Its replay is of the variant ${match.variant}.`;
  const named = match.standings.filter(({ name }) => name === entry.name);
  if (named.length === 0) {
    return `Its replay was played by ${match.standings.map(({ name }) => name).join(', ')}.`;
  }
  const scores = named.map((standing) => standing.scores[board.name]);
  const proven = scores.filter((score) => score === entry.score).length;
  if (proven === 0) return `Its replay gives ${scores.map((score) => score ?? 'none').join(', ')}.`;
  const isSame = ({ replayId, name, score }: BoardEntry) =>
    replayId === entry.replayId && name === entry.name && score === entry.score;
  if (above.filter(isSame).length >= proven) return 'It has the same replay as an entry above it.';
}

async function isListed(server: URL, board: ServedBoard, entry: BoardEntry): Promise<boolean> {
  const entries = await fetchBoard(server, board);
  return entries.some(({ at, score }) => at === entry.at && score === entry.score);
}

async function fetchBoard(server: URL, { path }: ServedBoard): Promise<BoardEntry[]> {
  const body = await download(new URL(path, server));
  try {
    return boardShape.parse(JSON.parse(body.toString()));
  } catch {
    throw new Error(`${server.origin} does not answer with a Coinop board.`);
  }
}
