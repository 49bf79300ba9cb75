// A player's best score is an entry too, of a board named `lap@all` or `lap@2026-12-28` after its
// period. So those boards have one row a player, and are ranked and counted like any other.
import { sql } from 'kysely';
import type { Period } from '../../schema/players.ts';
import { changeEntries, type Entry, ORDER } from './boards.ts';
import { selectRows } from './bulk.ts';
import type { Queries } from './tables.ts';
import { DAY_MS } from './time.ts';

const WEEK_MS = 7 * DAY_MS;
/** 1970 began on a Thursday. */
const FIRST_MONDAY_MS = 4 * DAY_MS;
const ALL_TIME = 'all';

const weekStartMs = (ms: number) => ms - ((ms - FIRST_MONDAY_MS) % WEEK_MS);
const weekOf = (ms: number) =>
  new Date(weekStartMs(ms)).toISOString().slice(0, 'YYYY-MM-DD'.length);

export const isBest = ({ board }: { board: string }): boolean => board.includes('@');
export const isAllTimeBest = ({ board }: { board: string }) => board.endsWith(`@${ALL_TIME}`);
export const IS_BEST = sql<boolean>`board like '%@%'`;

/** The board as its game declares it. */
export const declaredBoard = (board: string): string => board.replace(/@.*/, '');

/** The stored name of a board's bests in that period, as of now. */
export function boardOfPeriod(board: string, period: Period): string {
  if (period === 'all') return `${board}@${ALL_TIME}`;
  return `${board}@${weekOf(Date.now() - (period === 'week' ? 0 : WEEK_MS))}`;
}

/** A score as it would stand among the bests. Without a player, it has no week. */
export function asBests(entry: Entry, player_id: string | null): Entry[] {
  const { match_seq, ordinal, game, board, variant, score, sort_key, finished_at } = entry;
  // Written out: V8 gives each object made by a spread a shape of its own, which slows a batch.
  const best = (period: string, expires_at: string | null): Entry => ({
    match_seq,
    ordinal,
    game,
    board: `${board}@${period}`,
    variant,
    score,
    sort_key,
    finished_at,
    player_id,
    expires_at,
  });
  const atMs = Date.parse(finished_at);
  // A week's board lasts through the next week, for its winners to be seen.
  const expiresAtMs = weekStartMs(atMs) + 2 * WEEK_MS;
  if (!player_id || expiresAtMs <= Date.now()) return [best(ALL_TIME, null)];
  return [best(ALL_TIME, null), best(weekOf(atMs), new Date(expiresAtMs).toISOString())];
}

/** Entries with the same slot compete for one row of one board. */
export function slotOf({ player_id, match_seq, ordinal, game, board, variant }: Entry): string {
  return `${player_id ?? `${match_seq} ${ordinal}`} ${game} ${board} ${variant}`;
}

function beats(entry: Entry, other: Entry | undefined): boolean {
  if (!other) return true;
  const column = ORDER.find((each) => entry[each] !== other[each]);
  return column !== undefined && entry[column] < other[column];
}

/** The stored entries in the slots of these. */
export async function readBests(queries: Queries, entries: Entry[]): Promise<Entry[]> {
  const slots = new Map(entries.map((entry) => [slotOf(entry), entry]));
  const wanted = [...slots.values()].flatMap(({ player_id, game, board, variant }) =>
    player_id ? { player_id, game, board, variant } : [],
  );
  if (wanted.length === 0) return [];
  const { rows } = await sql<Entry>`select board_entries.* from (${selectRows(wanted)}) as wanted
    join board_entries using (player_id, game, board, variant)`.execute(queries);
  return rows;
}

/** Which of the candidates take a slot, which of the stored bests they put out, and who then has each. */
export function chooseBests(stored: Entry[], candidates: Entry[]) {
  const winners = new Map<string, Entry>();
  const holders = new Map(stored.map((entry) => [slotOf(entry), entry]));
  for (const candidate of candidates) {
    const slot = slotOf(candidate);
    if (beats(candidate, winners.get(slot) ?? holders.get(slot))) winners.set(slot, candidate);
  }
  const beaten = [...winners.keys()].flatMap((slot) => holders.get(slot) ?? []);
  return { winners: [...winners.values()], beaten, bySlot: new Map([...holders, ...winners]) };
}

/** After these bests were removed: each player's next best with a replay takes the slot. */
export async function refillBests(queries: Queries, removed: Entry[]): Promise<Entry[]> {
  const slots = new Set(removed.map(slotOf));
  const candidates = [];
  for (const playerId of new Set(removed.flatMap((entry) => entry.player_id ?? []))) {
    const entries = await queries
      .selectFrom('standings')
      .innerJoin('match_replays', 'match_replays.match_seq', 'standings.match_seq')
      .innerJoin('board_entries as entry', (join) =>
        join
          .onRef('entry.match_seq', '=', 'standings.match_seq')
          .onRef('entry.ordinal', '=', 'standings.ordinal'),
      )
      .selectAll('entry')
      .where('standings.player_id', '=', playerId)
      .where('entry.player_id', 'is', null)
      .execute();
    candidates.push(entries.flatMap((entry) => asBests(entry, playerId)));
  }
  const contenders = candidates.flat().filter((entry) => slots.has(slotOf(entry)));
  const { winners } = chooseBests([], contenders);
  await changeEntries(queries, winners, []);
  return winners;
}
