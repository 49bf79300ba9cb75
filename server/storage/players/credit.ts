// Ties the results that are about to be stored to their players.
import { sql } from 'kysely';
import { DEFAULT_NAME } from '../../../schema/names.ts';
import { listOf, selectRows } from '../bulk.ts';
import type { MatchRecord, RankedStanding } from '../match-record.ts';
import type { Queries } from '../tables.ts';
import { timeIn } from '../time.ts';
import { keepUsers } from './accounts.ts';

interface Known {
  id: string;
  /** Null if there is no such player. */
  name: string | null;
  expires_at: string | null;
  wiped_at: string | null;
  bans: number;
}

/**
 * The records as they may be stored: without those who were deleted or wiped while the match was
 * under way. The others are now kept for good.
 */
export async function creditPlayers(queries: Queries, records: MatchRecord[]) {
  const people = records.flatMap(({ standings, appearances = [] }) => [
    ...standings,
    ...appearances,
  ]);
  const ids = [...new Set(people.flatMap(({ playerId }) => playerId || []))];
  if (ids.length === 0) return records;
  const { rows } = await sql<Known>`select wanted.id, name, expires_at, wiped_at,
      (select count(*) from bans where bans.player_id = wipes.player_id
        and (until is null or until > ${timeIn()})) as bans
    from (${selectRows(ids.map((id) => ({ id })))}) as wanted
    left join players on players.id = wanted.id
    left join wipes on wipes.player_id = wanted.id`.execute(queries);
  const known = new Map(rows.map((row) => [row.id, row]));
  const credited = records.map((record) => withoutTheGone(record, known));

  const standings = credited.flatMap((record) => record.standings);
  const users = standings.flatMap(({ playerId: id, userId, name }) =>
    id && userId && known.get(id)?.name !== name ? { id, userId, name } : [],
  );
  await keepUsers(queries, users);
  const newcomers = standings.flatMap(({ playerId: id }) =>
    id && known.get(id)?.expires_at !== null ? id : [],
  );
  const finishers = [...newcomers, ...users.map(({ id }) => id)];
  if (finishers.length > 0) {
    const players = queries.updateTable('players').where('id', 'in', listOf(finishers));
    await players.set({ expires_at: null }).execute();
  }
  return credited;
}

function withoutTheGone(record: MatchRecord, known: Map<string, Known>): MatchRecord {
  function wasWiped(id: string): boolean {
    const { wiped_at, bans = 0 } = known.get(id) ?? {};
    // A start is worked out from ticks, and so may be late. Under a ban, none can have been later.
    return !!wiped_at && (bans > 0 || wiped_at >= (record.startedAt ?? record.at));
  }
  function isGone({ playerId, userId }: RankedStanding): boolean {
    if (!playerId) return false;
    // Someone who signs in with the operator has no row before their first result.
    return wasWiped(playerId) || (!userId && known.get(playerId)?.name === null);
  }
  const gone = new Set(record.standings.filter(isGone).map((standing) => standing.playerId));
  const nobody = { playerId: undefined, userId: undefined, sessionId: '', name: DEFAULT_NAME };
  return {
    ...record,
    standings: record.standings.map((standing) =>
      gone.has(standing.playerId) ? { ...standing, ...nobody, sortKeys: {} } : standing,
    ),
    appearances: record.appearances?.map((each) =>
      wasWiped(each.playerId) ? { ...each, playerId: '' } : each,
    ),
  };
}
