import { findKind } from '../games.ts';
import type { RoomRequest } from '../room-host.ts';
import type { Peer } from './roster.ts';

export type Candidate = Omit<Peer, 'signedAtMs' | 'silentMs'>;

function canHost({ games, isFirstRelease }: Candidate, request: RoomRequest): boolean {
  // The first release would open the room under a new code, and seats people one by one.
  if (isFirstRelease && (request.code !== undefined || request.isForGroup)) return false;
  return findKind(games, request.game, request.options) !== undefined;
}

/**
 * The processes to ask for a room, in turn. First come those with capacity, the least loaded first;
 * then those that would close an idle room, the longest idle first. The earlier one wins a tie.
 */
export function placesFor(request: RoomRequest, processes: Candidate[]) {
  const able = processes.filter((process) => canHost(process, request));
  // The first release keeps no codes, so a private room goes there only if it must.
  const losesCode = (process: Candidate) =>
    Number(process.isFirstRelease && request.privateFor !== undefined);
  const free = able
    .filter((process) => process.hasCapacity)
    .sort((a, b) => losesCode(a) - losesCode(b) || a.rooms - b.rooms);
  const idle = able
    .filter((process) => process.idleSeconds !== undefined)
    .sort((a, b) => (b.idleSeconds ?? 0) - (a.idleSeconds ?? 0));
  // With none of either, the first that has the game is asked anyway, and says why not.
  const last = free.length + idle.length === 0 ? able.slice(0, 1) : [];
  return [
    ...free.map(({ processId }) => ({ processId, mayReclaim: false })),
    ...[...idle, ...last].map(({ processId }) => ({ processId, mayReclaim: true })),
  ];
}
