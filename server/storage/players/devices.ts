// A player's devices, each with a secret, and the codes that add one. Only their hashes come here.
import { LINK_CODE_SECONDS, type NamedPlayer } from '../../../schema/players.ts';
import { newId } from '../ids.ts';
import { giveOrder } from '../orders.ts';
import type { Queries } from '../tables.ts';
import { DAY_MS, timeIn } from '../time.ts';
import { newPlayer, UNPLAYED_KEPT_MS } from './accounts.ts';

/** One more signs out the one that was seen longest ago. */
export const MAX_DEVICES = 20;

/** A player on one device. */
export interface Bearer extends NamedPlayer {
  deviceId: string;
}

export interface DeviceRequest {
  secretHash: string;
  label: string;
  address: string;
}

async function addDevice(queries: Queries, player: NamedPlayer, request: DeviceRequest) {
  const [id, now] = [newId(), timeIn()];
  const { secretHash: secret_hash, label } = request;
  await queries
    .insertInto('devices')
    .values({ id, player_id: player.id, secret_hash, label, created_at: now, seen_at: now })
    .execute();
  return { id: player.id, name: player.name, deviceId: id };
}

export async function createPlayer(
  queries: Queries,
  request: DeviceRequest & { name: string },
): Promise<Bearer> {
  const player = { ...newPlayer({ id: newId(), name: request.name }), address: request.address };
  await queries.insertInto('players').values(player).execute();
  return addDevice(queries, player, request);
}

/** `isNews`: whether the visit is worth a write, by `noteVisit`. */
export async function findBearer(
  queries: Queries,
  { secretHash, address }: Omit<DeviceRequest, 'label'>,
): Promise<(Bearer & { isNews: boolean }) | undefined> {
  const row = await queries
    .selectFrom('devices')
    .innerJoin('players', 'players.id', 'player_id')
    .select(['players.id', 'name', 'devices.id as deviceId', 'seen_at', 'address'])
    .where('secret_hash', '=', secretHash)
    .executeTakeFirst();
  if (!row) return;
  const isNews = row.seen_at < timeIn(-DAY_MS) || row.address !== address;
  return { id: row.id, name: row.name, deviceId: row.deviceId, isNews };
}

export async function noteVisit(queries: Queries, visit: Bearer & { address: string }) {
  const { id, deviceId, address } = visit;
  await queries
    .updateTable('devices')
    .set('seen_at', timeIn())
    .where('id', '=', deviceId)
    .execute();
  const player = queries.updateTable('players').where('id', '=', id);
  await player.set({ address }).execute();
  const unplayed = player.where('expires_at', 'is not', null);
  await unplayed.set({ expires_at: timeIn(UNPLAYED_KEPT_MS) }).execute();
}

/** Those of the player's devices that are named, or else all but `except`. Returns how many. */
export async function signOut(
  queries: Queries,
  { playerId, only, except }: { playerId: string; only?: string; except?: string },
): Promise<number> {
  const devices = await queries
    .deleteFrom('devices')
    .where('player_id', '=', playerId)
    .where('id', only ? '=' : '<>', only ?? except ?? '')
    .returning('id')
    .execute();
  // A code that such a device has made would let it back in.
  await queries.deleteFrom('link_codes').where('player_id', '=', playerId).execute();
  const deviceIds = devices.map(({ id }) => id);
  if (deviceIds.length > 0) await giveOrder(queries, { kind: 'signOut', deviceIds });
  return deviceIds.length;
}

/** It takes the place of the player's last one. */
export async function keepLinkCode(queries: Queries, code: { playerId: string; codeHash: string }) {
  const fields = { code_hash: code.codeHash, expires_at: timeIn(LINK_CODE_SECONDS * 1000) };
  await queries
    .insertInto('link_codes')
    .values({ player_id: code.playerId, ...fields })
    .onConflict((conflict) => conflict.column('player_id').doUpdateSet(fields))
    .execute();
}

export function findLinkCode(queries: Queries, codeHash: string): Promise<NamedPlayer | undefined> {
  return queries
    .selectFrom('link_codes')
    .innerJoin('players', 'id', 'player_id')
    .select(['id', 'name'])
    .where('code_hash', '=', codeHash)
    .where('link_codes.expires_at', '>', timeIn())
    .executeTakeFirst();
}

export async function useLinkCode(
  queries: Queries,
  request: DeviceRequest & { codeHash: string },
): Promise<Bearer | undefined> {
  const player = await findLinkCode(queries, request.codeHash);
  if (!player) return;
  await queries.deleteFrom('link_codes').where('player_id', '=', player.id).execute();
  const devices = await queries
    .selectFrom('devices')
    .select('id')
    .where('player_id', '=', player.id)
    .orderBy('seen_at', 'desc')
    .execute();
  for (const { id } of devices.slice(MAX_DEVICES - 1)) {
    await signOut(queries, { playerId: player.id, only: id });
  }
  return addDevice(queries, player, request);
}
