import type { HostedRoom } from '../../rooms/hosted-room.ts';
import { sleep } from '../deadline.ts';
import type { RoomHost } from '../room-host.ts';

const CHECK_MS = 50;
/** A room stays this long after its last game, so that its players can read the result. */
const RESULT_MS = 2000;

const close = async (room: HostedRoom) => room.close('stopping');

/** For at most `seconds`, or until `hurry`. It closes each room when its game is over. */
export async function letGamesFinish(host: RoomHost, seconds: number, hurry: AbortSignal) {
  const endsAtMs = performance.now() + seconds * 1000;
  const closesAtMs = new WeakMap<HostedRoom, number>();
  const isOver = () => hurry.aborted || performance.now() >= endsAtMs || host.roomCount === 0;

  for (; !isOver(); await sleep(CHECK_MS)) {
    const nowMs = performance.now();
    for (const room of host.rooms.values()) {
      const closingMs = closesAtMs.get(room);
      if (closingMs === undefined) room.beginDrain((endsAtMs - nowMs) / 1000);
      if (closingMs === undefined || room.isInPlay) closesAtMs.set(room, nowMs + RESULT_MS);
      else if (nowMs >= closingMs) void close(room);
    }
  }
}

export function closeRooms(host: RoomHost): Promise<unknown> {
  return Promise.allSettled(Array.from(host.rooms.values(), close));
}
