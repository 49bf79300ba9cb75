// What an operator can do. Each action, its order and its line in the audit log are one transaction.
import { sql } from 'kysely';
import { DEFAULT_NAME } from '../../../schema/names.ts';
import { eraseRecord } from '../erasing.ts';
import { newId } from '../ids.ts';
import { giveOrder } from '../orders.ts';
import { renamePlayer, wipePlayer } from '../players/accounts.ts';
import type { Queries } from '../tables.ts';
import { timeIn } from '../time.ts';
import { renameMirroredRuns } from '../version-1.ts';
import { audit } from './audit-log.ts';

interface NewBan {
  playerId?: string;
  address?: string;
  reason: string;
  /** Without it, for good. */
  seconds?: number;
  wipe?: boolean;
}

/** Each gives what came of it, or nothing if what it names does not exist. */
const ACTIONS = {
  async kick(queries: Queries, { playerId }: { playerId: string }) {
    await giveOrder(queries, { kind: 'kick', playerId });
    return {};
  },

  async kickGuest(queries: Queries, guest: { sessionId: string; address: string; name: string }) {
    await giveOrder(queries, {
      kind: 'kickGuest',
      sessionId: guest.sessionId,
      address: guest.address,
    });
    return {};
  },

  async rename(queries: Queries, given: { playerId: string; name: string; lock: boolean }) {
    const { playerId: id, name, lock } = given;
    const players = queries.selectFrom('players').select('name');
    const before = await players.where('id', '=', id).executeTakeFirst();
    if (!before) return;
    await renamePlayer(queries, { id, name, lock });
    await renameMirroredRuns(queries, sql`player_id = ${id}`, name);
    await giveOrder(queries, { kind: 'restrict' });
    return { oldName: before.name };
  },

  /** It takes the place of an earlier ban of the same player, or of that address alone. */
  async ban(queries: Queries, { playerId, address, reason, seconds, wipe }: NewBan) {
    const isSame = playerId
      ? sql<boolean>`player_id = ${playerId}`
      : sql<boolean>`player_id is null and address = ${address}`;
    await queries.deleteFrom('bans').where(isSame).execute();
    const ban = { id: newId(), until: seconds === undefined ? null : timeIn(seconds * 1000) };
    const whom = { player_id: playerId ?? null, address: address ?? null };
    await queries
      .insertInto('bans')
      .values({ ...ban, ...whom, reason, created_at: timeIn() })
      .execute();
    await giveOrder(queries, { kind: 'restrict' });
    return { ...ban, ...(wipe && playerId && { records: await wipePlayer(queries, playerId) }) };
  },

  /** By the id of the ban, or of its player. */
  async liftBan(queries: Queries, { id }: { id: string }) {
    const lifted = await queries
      .deleteFrom('bans')
      .where((ban) => ban('id', '=', id).or('player_id', '=', id))
      .returning(['player_id as playerId', 'address', 'reason'])
      .executeTakeFirst();
    if (lifted) await giveOrder(queries, { kind: 'restrict' });
    return lifted;
  },

  wipe: async (queries: Queries, { playerId }: { playerId: string }) => ({
    records: await wipePlayer(queries, playerId),
  }),

  async removeRecord(queries: Queries, record: { matchId: string; playerId?: string }) {
    const count = await eraseRecord(queries, record.matchId, record.playerId);
    return count > 0 ? {} : undefined;
  },

  /** For a name that anonymous players have used. */
  async hideName(queries: Queries, { name }: { name: string }) {
    await queries
      .insertInto('hidden_names')
      .values({ name })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
    const isMeant = sql<boolean>`player_id is null and standings.name = ${name}`;
    await renameMirroredRuns(queries, isMeant, DEFAULT_NAME);
    const standings = queries.updateTable('standings').where(isMeant);
    const { numUpdatedRows } = await standings
      .set({ name: DEFAULT_NAME })
      .executeTakeFirstOrThrow();
    await giveOrder(queries, { kind: 'restrict' });
    return { records: Number(numUpdatedRows) };
  },

  async announce(queries: Queries, { text }: { text: string }) {
    await giveOrder(queries, { kind: 'announce', text });
    return {};
  },

  // The fleet does these, and they are only written down here.
  moveRoom: (_queries: Queries, room: { roomId: string }) => Promise.resolve(room),
  emptyProcess: (_queries: Queries, process: { processId: string }) => Promise.resolve(process),
  refillProcess: (_queries: Queries, process: { processId: string }) => Promise.resolve(process),

  closeReport: (queries: Queries, { id }: { id: string }) =>
    queries
      .deleteFrom('reports')
      .where('id', '=', id)
      .returning(['player_id as playerId', 'match_id as matchId', 'name'])
      .executeTakeFirst(),
};

export type ActionName = keyof typeof ACTIONS;
export type ActionDetails<Name extends ActionName> = Parameters<(typeof ACTIONS)[Name]>[1];

export interface Action<Name extends ActionName = ActionName> {
  action: Name;
  details: ActionDetails<Name>;
  /** The operator's. */
  address: string;
}

/** Within `writeMatches`. Gives the details with what came of them, unless nothing was done. */
export async function carryOut(queries: Queries, { action, details, address }: Action) {
  const outcome = await ACTIONS[action](queries, details as never);
  if (!outcome) return;
  const done: { playerId?: string | null; [more: string]: unknown } = { ...details, ...outcome };
  const { playerId = null, ...rest } = done;
  await audit(queries, { action, playerId, details: rest, address });
  return done;
}
