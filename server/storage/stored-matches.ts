// Reads matches back.
import { itemAt } from '../../engine/item-at.ts';
import type { Scores } from '../../engine/result.ts';
import { IS_BEST, isBest } from './bests.ts';
import { ranksOf } from './boards.ts';
import { listOf } from './bulk.ts';
import type { MatchRecord } from './match-record.ts';
import { withReplays } from './replays.ts';
import type { Queries } from './tables.ts';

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
  const appearances = await queries
    .selectFrom('appearances')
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
  for (const {
    match_seq,
    seat,
    session_id: sessionId,
    name,
    place,
    scores,
    player_id,
  } of standings) {
    const standing = { seat, sessionId, name, place, scores: JSON.parse(scores) as Scores };
    matches
      .get(match_seq)
      ?.standings.push({ ...standing, ...(player_id && { playerId: player_id }), sortKeys: {} });
  }
  for (const { match_seq, ordinal, board, sort_key, player_id } of entries) {
    const match = matches.get(match_seq);
    const standing = match?.standings[ordinal];
    if (!match || !standing) continue;
    if (!isBest({ board })) standing.sortKeys[board] = sort_key;
    else if (!player_id) match.predatesPlayers = true;
  }
  for (const { match_seq, seat, name, player_id: playerId } of appearances) {
    const match = matches.get(match_seq);
    if (match) (match.appearances ??= []).push({ seat, name, playerId });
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
  const entries = await queries
    .selectFrom('board_entries')
    .selectAll()
    .where((entry) => entry.and({ match_seq: seq, ordinal: row.ordinal }))
    .where((entry) => entry.not(IS_BEST))
    .execute();
  const ranks = await ranksOf(queries, entries);
  return {
    matchId: id,
    game,
    variant,
    ending,
    place,
    scores: JSON.parse(row.scores) as Scores,
    ranks: Object.fromEntries(entries.map(({ board }, at) => [board, itemAt(ranks, at)])),
    replayId: (await withReplays(queries, [seq])).has(seq) ? id : null,
    at: row.finished_at,
  };
}
