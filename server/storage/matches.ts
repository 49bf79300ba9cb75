import { itemAt } from '../../engine/item-at.ts';
import type { Scores } from '../../engine/result.ts';
import type { StoredResult } from '../../rooms/services.ts';
import { BOARD_SIZE } from '../../schema/api.ts';
import { addEntries, type Entry, ranksOf } from './boards.ts';
import { insertRows, listOf } from './bulk.ts';
import type { MatchRecord } from './match-record.ts';
import { addReplays, SPARE_REPLAY_BYTES, withReplays } from './replays.ts';
import type { Queries, Tables } from './tables.ts';

/** What `GET /api/sessions/:sessionId/result` gives. */
export interface SessionResult {
  matchId: string;
  game: string;
  variant: string;
  ending: string;
  place: number;
  scores: Scores;
  /** By board, among all the results that are stored now. */
  ranks: Record<string, number>;
  replayId: string | null;
  at: string;
}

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
  spareReplayBytes = SPARE_REPLAY_BYTES,
): Promise<SavedMatch[]> {
  const matches = await numbered(queries, records);
  const added = matches.filter((match) => match.isNew);
  if (added.length > 0) await insertMatches(queries, added);

  const ranks = new Map(
    matches.map(({ seq, record }) => [seq, record.standings.map((): Scores => ({}))]),
  );
  const onBoard = new Set<number>();
  for (const { match_seq, ordinal, board, rank } of await ranksOf(queries, [...ranks.keys()])) {
    itemAt(ranks.get(match_seq) ?? [], ordinal)[board] = rank;
    if (rank <= BOARD_SIZE) onBoard.add(match_seq);
  }

  await addReplays(
    queries,
    added.map(({ seq, record }) => ({
      matchSeq: seq,
      file: record.replay,
      isOnBoard: onBoard.has(seq),
    })),
    spareReplayBytes,
  );
  const kept = await withReplays(queries, [...ranks.keys()]);
  return matches.map(({ seq, record, isNew }) => {
    return { isNew, replayId: kept.has(seq) ? record.id : null, ranks: ranks.get(seq) ?? [] };
  });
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

async function insertMatches(queries: Queries, matches: NumberedMatch[]): Promise<void> {
  const rows: Tables['matches'][] = [];
  const standings: Tables['standings'][] = [];
  const entries: Entry[] = [];
  for (const { seq, record } of matches) {
    const { id, game, variant, ending, ticks, at: finished_at } = record;
    rows.push({ seq, id, game, variant, ending, ticks, finished_at });
    record.standings.forEach(({ seat, sessionId, name, place, scores, sortKeys }, ordinal) => {
      const json = JSON.stringify(scores);
      standings.push({
        match_seq: seq,
        ordinal,
        seat,
        session_id: sessionId,
        name,
        place,
        scores: json,
      });
      for (const [board, sort_key] of Object.entries(sortKeys)) {
        const score = scores[board] ?? 0;
        entries.push({
          match_seq: seq,
          ordinal,
          game,
          board,
          variant,
          score,
          sort_key,
          finished_at,
        });
      }
    });
  }
  await insertRows(queries, 'matches', rows).execute();
  if (standings.length > 0) await insertRows(queries, 'standings', standings).execute();
  await addEntries(queries, entries);
}

/** These matches as they were saved, in the order of storing. There is at least one. */
export async function readMatches(queries: Queries, seqs: number[]): Promise<MatchRecord[]> {
  const standings = await queries
    .selectFrom('standings')
    .selectAll()
    .where('match_seq', 'in', listOf(seqs))
    .orderBy('ordinal')
    .execute();
  const entries = await queries
    .selectFrom('board_entries')
    .selectAll()
    .where('match_seq', 'in', listOf(seqs))
    .execute();
  const rows = await queries
    .selectFrom('matches')
    .leftJoin('match_replays', 'match_seq', 'seq')
    .selectAll('matches')
    .select('file')
    .where('seq', 'in', listOf(seqs))
    .orderBy('seq')
    .execute();

  const matches = new Map<number, MatchRecord>();
  for (const { seq, finished_at: at, file, ...fields } of rows) {
    matches.set(seq, { ...fields, at, standings: [], replay: file && new Uint8Array(file) });
  }
  for (const { match_seq, seat, session_id: sessionId, name, place, scores } of standings) {
    const standing = { seat, sessionId, name, place, scores: JSON.parse(scores) as Scores };
    matches.get(match_seq)?.standings.push({ ...standing, sortKeys: {} });
  }
  for (const { match_seq, ordinal, board, sort_key } of entries) {
    const standing = matches.get(match_seq)?.standings[ordinal];
    if (standing) standing.sortKeys[board] = sort_key;
  }
  return [...matches.values()];
}

/** The one that ended last, which after an outage need not be the one that was stored last. */
export async function latestResult(
  queries: Queries,
  sessionId: string,
): Promise<SessionResult | undefined> {
  const row = await queries
    .selectFrom('standings')
    .innerJoin('matches', 'seq', 'match_seq')
    .selectAll()
    .where('session_id', '=', sessionId)
    .orderBy('finished_at', 'desc')
    .orderBy('seq', 'desc')
    .limit(1)
    .executeTakeFirst();
  if (!row) return;
  const { seq, id, game, variant, ending, place } = row;
  const entries = (await ranksOf(queries, [seq])).filter((entry) => entry.ordinal === row.ordinal);
  return {
    matchId: id,
    game,
    variant,
    ending,
    place,
    scores: JSON.parse(row.scores) as Scores,
    ranks: Object.fromEntries(entries.map(({ board, rank }) => [board, rank])),
    replayId: (await withReplays(queries, [seq])).has(seq) ? id : null,
    at: row.finished_at,
  };
}
