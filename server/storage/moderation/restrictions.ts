// What every process holds in memory, so that a join needs no database.
import { sql } from 'kysely';
import type { Ban } from '../../../schema/admin.ts';
import type { NamedPlayer } from '../../../schema/players.ts';
import type { Queries } from '../tables.ts';
import { timeIn } from '../time.ts';

export interface Restrictions {
  bans: Ban[];
  /** Those whose names an operator has chosen. */
  lockedNames: NamedPlayer[];
  hiddenNames: string[];
}

/** Those in force, the latest first. */
export function readBans(queries: Queries): Promise<Ban[]> {
  return queries
    .selectFrom('bans')
    .leftJoin('players', 'players.id', 'player_id')
    .select(['bans.id', 'player_id as playerId', 'name', 'bans.address', 'reason', 'until'])
    .select('bans.created_at as createdAt')
    .where((ban) => ban('until', 'is', null).or('until', '>', timeIn()))
    .orderBy('bans.created_at', 'desc')
    .execute();
}

export async function readRestrictions(queries: Queries): Promise<Restrictions> {
  // Not a parameter, so that the index of these few can be used.
  const locked = queries.selectFrom('players').where('is_name_locked', '=', sql.lit(1));
  const hidden = await queries.selectFrom('hidden_names').select('name').execute();
  return {
    bans: await readBans(queries),
    lockedNames: await locked.select(['id', 'name']).execute(),
    hiddenNames: hidden.map(({ name }) => name),
  };
}
