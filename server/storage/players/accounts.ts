// Making, renaming, wiping and deleting a player. All of it runs within `Database.write`.
import { sql } from 'kysely';
import { foldName } from '../../../schema/names.ts';
import type { NamedPlayer } from '../../../schema/players.ts';
import { insertRows } from '../bulk.ts';
import { eraseStandings } from '../erasing.ts';
import { giveOrder } from '../orders.ts';
import type { Queries, Tables } from '../tables.ts';
import { DAY_MS, timeIn } from '../time.ts';
import { mirrorReplays } from '../version-1.ts';

/** Someone who has never finished a game is forgotten this long after their last visit. */
export const UNPLAYED_KEPT_MS = 7 * DAY_MS;

/** Someone who signs in with the operator. */
export interface User extends NamedPlayer {
  userId: string;
}

export function newPlayer({ id, name }: NamedPlayer): Tables['players'] {
  return {
    id,
    name,
    folded_name: foldName(name),
    is_name_locked: 0,
    user_id: null,
    address: null,
    created_at: timeIn(),
    expires_at: timeIn(UNPLAYED_KEPT_MS),
  };
}

/** Adds them, or gives them these names, unless an operator has chosen another. */
export async function keepUsers(queries: Queries, users: User[]): Promise<void> {
  const rows = new Map(
    users.map((user) => [user.id, { ...newPlayer(user), user_id: user.userId }]),
  );
  if (rows.size === 0) return;
  await insertRows(queries, 'players', [...rows.values()])
    .onConflict((conflict) =>
      conflict
        .column('id')
        .doUpdateSet({ name: sql`excluded.name`, folded_name: sql`excluded.folded_name` })
        .where('players.is_name_locked', '=', 0),
    )
    .execute();
}

/** False if there is no such player, or if it is their own wish and their name is locked. */
export async function renamePlayer(
  queries: Queries,
  { id, name, lock }: NamedPlayer & { lock?: boolean },
): Promise<boolean> {
  const renamed = await queries
    .updateTable('players')
    .set({ name, folded_name: foldName(name), is_name_locked: lock ? 1 : 0 })
    .where('id', '=', id)
    .$if(lock === undefined, (query) => query.where('is_name_locked', '=', 0))
    .returning('id')
    .executeTakeFirst();
  if (renamed) await giveOrder(queries, { kind: 'rename', playerId: id, name });
  return !!renamed;
}

/** Removes their results and ratings, and their name from everyone's replays. Returns how many results. */
export async function wipePlayer(queries: Queries, player_id: string): Promise<number> {
  const wiped_at = timeIn();
  await queries
    .insertInto('wipes')
    .values({ player_id, wiped_at })
    .onConflict((conflict) => conflict.column('player_id').doUpdateSet({ wiped_at }))
    .execute();
  const count = await eraseStandings(queries, sql`player_id = ${player_id}`);
  await queries.deleteFrom('ratings').where('player_id', '=', player_id).execute();
  const appearances = queries.updateTable('appearances').where('player_id', '=', player_id);
  await appearances.set({ player_id: '' }).execute();
  await mirrorReplays(queries);
  return count;
}

export async function deletePlayer(queries: Queries, playerId: string): Promise<void> {
  await wipePlayer(queries, playerId);
  const theirs = queries.selectFrom('devices').select('id').where('player_id', '=', playerId);
  const deviceIds = (await theirs.execute()).map(({ id }) => id);
  await queries.deleteFrom('players').where('id', '=', playerId).execute();
  const audited = queries.updateTable('audit_log').where('player_id', '=', playerId);
  await audited.set({ details: '{}' }).execute();
  await giveOrder(queries, { kind: 'signOut', deviceIds });
  await giveOrder(queries, { kind: 'dismiss', playerId });
}
