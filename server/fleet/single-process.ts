import { ownProcessId } from '../../rooms/colyseus/server.ts';
import type { ProcessView } from '../../schema/admin.ts';
import { detailsOf } from '../matchmaking/summaries.ts';
import { outOfReach } from '../refusal.ts';
import type { RoomHost } from '../room-host.ts';
import type { Denial, Fleet } from './fleet.ts';
import { headcountOf } from './headcount.ts';
import { topOf } from './indexes.ts';
import { NO_NEIGHBOURS } from './neighbours.ts';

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
  const status = host.isDraining ? 'draining' : host.isEmptied ? 'emptied' : 'running';
  return { processId: ownProcessId(), status, rooms };
}

/** One that is on its way to another process has not closed, so its clients must try again. */
function unlessMoving<Answer>(isMoving: boolean, answer: Answer): Promise<Answer> {
  return isMoving ? Promise.reject(outOfReach()) : Promise.resolve(answer);
}

async function ask<Name extends string>(
  calls: Record<Name, (argument: never) => unknown> | undefined,
  name: Name,
  argument: unknown,
): Promise<never> {
  if (!calls) throw outOfReach();
  return (await calls[name](argument as never)) as never;
}

/** A fleet of one, which needs no Redis and no lock. */
export function singleProcessFleet(host: RoomHost): Fleet {
  return {
    games: () => host.games,
    list: () => Promise.resolve(host.listings()),
    top: (index, count) => Promise.resolve(topOf(host.listings(), index, count)),
    headcount: () => Promise.resolve(headcountOf(host.listings())),
    async find(roomId) {
      await host.whileOpening(roomId);
      return unlessMoving(host.hasLeft(roomId), host.find(roomId)?.listing);
    },
    reserve: ({ roomId }, request) =>
      Promise.resolve(reserve(host, () => host.find(roomId)?.reserve(request))),
    reserveAll: ({ roomId }, requests) =>
      Promise.resolve(reserve(host, () => host.rooms.get(roomId)?.reserveAll(requests))),
    bookingOf: ({ roomId }) => Promise.resolve(host.bookingOf(roomId) ?? null),
    sessionForToken({ roomId }, token) {
      const room = host.find(roomId);
      const isMoving = room?.moving.isFrozen ?? host.hasLeft(roomId);
      return unlessMoving(isMoving, room?.sessionForToken(token) ?? null);
    },
    open: (request) => host.open({ ...request, mayReclaim: true }),
    describe: () => Promise.resolve([viewOf(host)]),
    choosePairer: () => Promise.resolve(ownProcessId()),
    askQueue: (_processId, name, argument) => ask(host.queue, name, argument),
    askMover: (_processId, name, argument) => ask(host.mover, name, argument),
    neighbours: NO_NEIGHBOURS,
    exclusively: (_lock, work) => work(),
  };
}
