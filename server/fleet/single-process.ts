import { ownProcessId } from '../../rooms/colyseus/server.ts';
import type { ProcessView } from '../../schema/admin.ts';
import { detailsOf } from '../matchmaking/summaries.ts';
import { outOfReach } from '../refusal.ts';
import type { RoomHost } from '../room-host.ts';
import type { Denial, Fleet } from './fleet.ts';

/** `ask` gives nothing if the room has gone. */
function reserve<Answer>(
  host: RoomHost,
  ask: () => Answer | undefined,
): Answer | { refused: Denial } {
  if (host.isDraining) return { refused: 'draining' };
  if (!host.takesPlayers) return { refused: 'overloaded' };
  return ask() ?? { refused: 'closing' };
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
    find: (roomId) => Promise.resolve(host.find(roomId)?.listing),
    reserve: ({ roomId }, request) =>
      Promise.resolve(reserve(host, () => host.find(roomId)?.reserve(request))),
    reserveAll: ({ roomId }, requests) =>
      Promise.resolve(reserve(host, () => host.rooms.get(roomId)?.reserveAll(requests))),
    bookingOf: ({ roomId }) => Promise.resolve(host.bookingOf(roomId) ?? null),
    sessionForToken: ({ roomId }, token) =>
      Promise.resolve(host.find(roomId)?.sessionForToken(token) ?? null),
    open: (request) => host.open({ ...request, mayReclaim: true }),
    describe: () => Promise.resolve([viewOf(host)]),
    choosePairer: () => Promise.resolve(ownProcessId()),
    askQueue: (_processId, name, argument) =>
      host.queue
        ? Promise.resolve(host.queue[name](argument as never) as never)
        : Promise.reject(outOfReach()),
    exclusively: (_lock, work) => work(),
  };
}
