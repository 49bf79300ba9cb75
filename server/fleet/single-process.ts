import { matchMaker } from 'colyseus';
import type { HostedRoom } from '../../rooms/hosted-room.ts';
import type { Listing } from '../../rooms/listing.ts';
import type { RoomHost } from '../room-host.ts';
import type { Fleet } from './fleet.ts';

const localRoom = (roomId: string) =>
  matchMaker.getLocalRoomById(roomId) as unknown as HostedRoom | undefined;

/** A fleet of one, which needs no Redis and no lock. */
export function singleProcessFleet(host: RoomHost): Fleet {
  return {
    list: async (game) => (await matchMaker.query(game ? { name: game } : {})) as Listing[],
    find: (roomId) => Promise.resolve(localRoom(roomId)?.listing),
    reserve: ({ roomId }, request) =>
      Promise.resolve(localRoom(roomId)?.reserve(request) ?? { refused: 'full' }),
    sessionForToken: ({ roomId }, token) =>
      Promise.resolve(localRoom(roomId)?.sessionForToken(token) ?? null),
    open: (request) => host.open(request),
    exclusively: (_game, work) => work(),
  };
}
