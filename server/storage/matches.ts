// Adds matches, with their entries and replays.
import { itemAt } from '../../engine/item-at.ts';
import type { Scores } from '../../engine/result.ts';
import type { StoredResult } from '../../rooms/services.ts';
import { BOARD_SIZE } from '../../schema/api.ts';
import { asBests, chooseBests, isBest, readBests, slotOf, standingOf } from './bests.ts';
import {
  boardsOf,
  changeEntries,
  type Entry,
  ofMatches,
  type RankedEntry,
  ranksOf,
  topEntries,
} from './boards.ts';
import { insertRows, listOf } from './bulk.ts';
import type { MatchRecord } from './match-record.ts';
import { addReplays, withReplays } from './replays.ts';
import type { BoardKey, Queries, Tables } from './tables.ts';

export interface SavedMatch extends StoredResult {
  /** False if the database had it already. */
  isNew: boolean;
}

interface NumberedMatch {
  record: MatchRecord;
  seq: number;
  isNew: boolean;
}

/**
 * Adds those that the database lacks, within `Database.write`, and ranks them all. The number of
 * queries does not depend on the number of matches, of which there is at least one.
 */
export async function addMatches(
  queries: Queries,
  records: MatchRecord[],
  spareReplayBytes?: number,
): Promise<SavedMatch[]> {
  const matches = await numbered(queries, records);
  const added = matches.filter((match) => match.isNew);
  const heldBests = await readBests(queries, matches.flatMap(bestsOf));
  // Every row of a player's board has its replay.
  const candidates = added.filter(({ record }) => record.replay).flatMap(bestsOf);
  const { winners, beaten } = chooseBests(heldBests, candidates);
  if (added.length > 0) await insertMatches(queries, added);
  const entries = added.flatMap(entriesOf);
  await changeEntries(queries, [...entries, ...winners], beaten);

  const seqs = matches.map(({ seq }) => seq);
  const addedSeqs = new Set(added.map(({ seq }) => seq));
  const ranked = await ranksOf(queries, ofMatches([...seqs, ...heldBests.map(seqOf)]));
  const newAtTop = ranked.filter(
    (entry) => addedSeqs.has(entry.match_seq) && !isBest(entry) && entry.rank <= BOARD_SIZE,
  );
  const onBoards = new Set([...newAtTop, ...winners].map(seqOf));
  await addReplays(
    queries,
    added.map(({ seq, record: { replay, appearances } }) => {
      return { matchSeq: seq, replay, appearances, isOnBoard: onBoards.has(seq) };
    }),
    [...beaten, ...(await pushedOff(queries, boardsOf(newAtTop), entries.length))].map(seqOf),
    spareReplayBytes,
  );
  return resultsOf(matches, ranked, await withReplays(queries, seqs));
}

const seqOf = (entry: { match_seq: number }) => entry.match_seq;

/** Among these are all the entries that were on those boards until that many new ones came. */
async function pushedOff(queries: Queries, boards: BoardKey[], newEntries: number) {
  const found = [];
  for (const key of boards) {
    const next = topEntries(queries, key, newEntries).offset(BOARD_SIZE);
    found.push(await next.select('match_seq').execute());
  }
  return found.flat();
}

function resultsOf(matches: NumberedMatch[], ranked: RankedEntry[], kept: Set<number>) {
  const bests = new Map(ranked.filter(isBest).map((entry) => [slotOf(entry), entry]));
  const results = new Map(
    matches.map(({ seq, record: { id, standings }, isNew }) => {
      const ranks = standings.map((): Scores => ({}));
      const result: SavedMatch = { isNew, replayId: kept.has(seq) ? id : null, ranks };
      return [seq, { result, standings }];
    }),
  );
  for (const entry of ranked) {
    const { result, standings = [] } = results.get(entry.match_seq) ?? {};
    if (!result || isBest(entry)) continue;
    itemAt(result.ranks, entry.ordinal)[entry.board] = entry.rank;
    const { playerId } = itemAt(standings, entry.ordinal);
    const standing = playerId && standingOf(entry, playerId, bests);
    if (standing) ((result.boards ??= {})[entry.ordinal] ??= {})[entry.board] = standing;
  }
  return matches.flatMap(({ seq }) => results.get(seq)?.result ?? []);
}

async function numbered(queries: Queries, records: MatchRecord[]): Promise<NumberedMatch[]> {
  const stored = queries.selectFrom('matches').select(['id', 'seq']);
  const lastSeq = queries.selectFrom('matches').select(({ fn }) => fn.max('seq').as('seq'));
  const rows = await stored
    .where('id', 'in', listOf(records.map((record) => record.id)))
    .unionAll(stored.where('seq', '=', lastSeq))
    .execute();
  const seqs = new Map(rows.map(({ id, seq }) => [id, seq]));
  let last = Math.max(0, ...seqs.values());
  return records.map((record) => {
    return { record, seq: seqs.get(record.id) ?? ++last, isNew: !seqs.has(record.id) };
  });
}

function entriesOf({ seq: match_seq, record }: NumberedMatch): Entry[] {
  const { game, variant, at: finished_at } = record;
  return record.standings.flatMap(({ scores, sortKeys }, ordinal) =>
    Object.entries(sortKeys).map(([board, sort_key]) => ({
      match_seq,
      ordinal,
      game,
      board,
      variant,
      score: scores[board] ?? 0,
      sort_key,
      finished_at,
      player_id: null,
      expires_at: null,
    })),
  );
}

function bestsOf(match: NumberedMatch): Entry[] {
  const { standings, predatesPlayers } = match.record;
  return entriesOf(match).flatMap((entry) => {
    const { playerId = null } = itemAt(standings, entry.ordinal);
    return playerId || predatesPlayers ? asBests(entry, playerId) : [];
  });
}

async function insertMatches(queries: Queries, matches: NumberedMatch[]): Promise<void> {
  const rows = matches.map(({ seq, record }): Tables['matches'] => {
    const { id, game, variant, ending, ticks, at: finished_at } = record;
    return { seq, id, game, variant, ending, ticks, finished_at };
  });
  const standings = matches.flatMap(({ seq, record }) =>
    record.standings.map((standing, ordinal): Tables['standings'] => ({
      match_seq: seq,
      ordinal,
      seat: standing.seat,
      session_id: standing.sessionId,
      name: standing.name,
      place: standing.place,
      scores: JSON.stringify(standing.scores),
      player_id: standing.playerId ?? null,
    })),
  );
  await insertRows(queries, 'matches', rows).execute();
  if (standings.length > 0) await insertRows(queries, 'standings', standings).execute();
}
