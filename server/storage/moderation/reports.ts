import type { Report } from '../../../schema/admin.ts';
import { newId } from '../ids.ts';
import type { Queries } from '../tables.ts';
import { timeIn } from '../time.ts';

export const MAX_OPEN_REPORTS_EACH = 20;
const MAX_LISTED = 200;

/** With a match, it is of that record. With only a player, it is of their name. */
export interface NewReport {
  reporterId: string;
  playerId?: string;
  matchId?: string;
  reason: string;
}

async function subjectOf(queries: Queries, { playerId, matchId }: NewReport) {
  if (!matchId) {
    const players = queries.selectFrom('players').select(['id as player_id', 'name']);
    return players.where('id', '=', playerId ?? '').executeTakeFirst();
  }
  let standings = queries.selectFrom('matches').innerJoin('standings', 'match_seq', 'seq');
  if (playerId) standings = standings.where('player_id', '=', playerId);
  return standings
    .select(['player_id', 'name'])
    .where('id', '=', matchId)
    .orderBy('place')
    .executeTakeFirst();
}

/** Reporting the same thing again changes nothing. */
export async function fileReport(
  queries: Queries,
  report: NewReport,
): Promise<'filed' | 'unknown' | 'tooMany'> {
  const { reporterId: reporter_id, matchId: match_id = null, reason } = report;
  const subject = await subjectOf(queries, report);
  if (!subject) return 'unknown';
  const open = await queries
    .selectFrom('reports')
    .select(['player_id', 'match_id'])
    .where('reporter_id', '=', reporter_id)
    .execute();
  if (open.some((each) => each.player_id === subject.player_id && each.match_id === match_id)) {
    return 'filed';
  }
  if (open.length >= MAX_OPEN_REPORTS_EACH) return 'tooMany';
  const row = { id: newId(), reporter_id, match_id, reason, created_at: timeIn(), ...subject };
  await queries.insertInto('reports').values(row).execute();
  return 'filed';
}

/** The oldest first. */
export function readReports(queries: Queries): Promise<Report[]> {
  return queries
    .selectFrom('reports')
    .innerJoin('players', 'players.id', 'reporter_id')
    .select(['reports.id', 'reports.created_at as at', 'reports.name', 'reason'])
    .select(['reporter_id as reporterId', 'players.name as reporterName'])
    .select(['player_id as playerId', 'match_id as matchId'])
    .orderBy('reports.created_at')
    .limit(MAX_LISTED)
    .execute();
}
