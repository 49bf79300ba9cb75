// Takes results off the boards, within `writeMatches`.
import { type Expression, sql, type SqlBool } from 'kysely';
import { DEFAULT_NAME } from '../../schema/names.ts';
import { isBest, refillBests } from './bests.ts';
import { boardsOf, changeEntries, matchesAtTop } from './boards.ts';
import { listOf, rowsOf } from './bulk.ts';
import { protectReplays, releaseReplays } from './replays.ts';
import type { Queries } from './tables.ts';
import { removeMirroredRuns } from './version-1.ts';

/**
 * Those standings lose their entries, player and name. A match with no other person in it goes
 * altogether. Returns how many they were.
 */
export async function eraseStandings(
  queries: Queries,
  condition: Expression<SqlBool>,
): Promise<number> {
  const erased = await queries
    .updateTable('standings')
    .set({ player_id: null, session_id: '', name: DEFAULT_NAME })
    .where(condition)
    .returning(['match_seq', 'ordinal'])
    .execute();
  if (erased.length === 0) return 0;
  const matchSeqs = erased.map((standing) => standing.match_seq);
  const entries = await queries
    .selectFrom('board_entries')
    .selectAll()
    .where(sql<boolean>`(match_seq, ordinal) in ${rowsOf(erased)}`)
    .execute();
  await changeEntries(queries, [], entries);
  const hasPerson = sql`exists (select 1 from standings where match_seq = seq and session_id <> '')`;
  const deleted = await queries
    .deleteFrom('matches')
    .where('seq', 'in', listOf(matchSeqs))
    .where(sql<boolean>`not ${hasPerson}`)
    .returning('id')
    .execute();

  const boards = boardsOf(entries.filter((entry) => !isBest(entry)));
  const newBests = await refillBests(queries, entries.filter(isBest));
  const atTop = await matchesAtTop(queries, boards);
  await protectReplays(queries, [...atTop, ...newBests.map((entry) => entry.match_seq)]);
  await releaseReplays(queries, matchSeqs);
  await removeMirroredRuns(
    queries,
    deleted.map(({ id }) => id),
  );
  return erased.length;
}

/** One player's part in a match, or without a player the whole match. */
export function eraseRecord(queries: Queries, matchId: string, playerId?: string) {
  const ofMatch = sql<boolean>`match_seq = (select seq from matches where id = ${matchId})`;
  return eraseStandings(queries, playerId ? sql`${ofMatch} and player_id = ${playerId}` : ofMatch);
}
