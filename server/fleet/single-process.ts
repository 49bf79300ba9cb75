import { ownProcessId } from '../../rooms/colyseus/server.ts';
import type { SeatRequest } from '../../rooms/hosted-room.ts';
import type { ProcessView } from '../../schema/admin.ts';
import { detailsOf } from '../matchmaking/summaries.ts';
import type { RoomHost } from '../room-host.ts';
import type { Fleet, SeatAnswer } from './fleet.ts';

function reserve(host: RoomHost, roomId: string, request: SeatRequest): SeatAnswer {
  if (host.isDraining) return { refused: 'draining' };
  if (!host.takesPlayers) return { refused: 'overloaded' };
  return host.rooms.get(roomId)?.reserve(request) ?? { refused: 'closing' };
}

function viewOf(host: RoomHost): ProcessView {
  const rooms = Array.from(host.rooms.values(), ({ listing, attendees }) => {
    return { ...detailsOf(listing), attendees: attendees.list() };
  });
  return { processId: ownProcessId(), status: host.isDraining ? 'draining' : 'running', rooms };
}

/** A fleet of one, which needs no Redis and no lock. */
export function singleProcessFleet(host: RoomHost): Fleet {
  return {
    games: () => host.games,
    list: (game) => Promise.resolve(host.listings().filter((room) => !game || room.name === game)),
    find: (roomId) => Promise.resolve(host.rooms.get(roomId)?.listing),
    reserve: ({ roomId }, request) => Promise.resolve(reserve(host, roomId, request)),
    sessionForToken: ({ roomId }, token) =>
      Promise.resolve(host.rooms.get(roomId)?.sessionForToken(token) ?? null),
    open: (request) => host.open({ ...request, mayReclaim: true }),
    describe: () => Promise.resolve([viewOf(host)]),
    exclusively: (_lock, work) => work(),
  };
}
