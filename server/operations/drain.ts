// What becomes of a stopping process's rooms: they move, or are parked, or are let finish.
import type { HostedRoom } from '../../rooms/hosted-room.ts';
import { DEADLINE_MS, sleep, waitAtMost } from '../deadline.ts';
import type { Neighbours } from '../fleet/neighbours.ts';
import type { Mover } from '../moving/mover.ts';
import type { Parking } from '../moving/parking.ts';
import type { Queue } from '../queue/queue.ts';
import type { RoomHost } from '../room-host.ts';

const CHECK_MS = 50;
/** A room stays this long after its last game, so that its players can read the result. */
const RESULT_MS = 2000;
/** Rooms that can move get this long to, however short the drain. */
const LEAST_MOVING_MS = 5000;
/** After the last move: a client that knows no other address asks this process where to go. */
const DIRECTING_MS = 1000;

export interface DrainParts {
  host: RoomHost;
  neighbours: Neighbours;
  mover: Mover;
  parking: Parking;
  queue: Pick<Queue, 'close'>;
  closePort: () => void;
}

const close = async (room: HostedRoom) => room.close('stopping');

/** For about `seconds` at most, or until `hurry`. Resolves to whether it has parked. */
export async function drain(parts: DrainParts, seconds: number, hurry: AbortSignal) {
  const { host, neighbours, mover, parking } = parts;
  const startMs = performance.now();
  const endsAtMs = startMs + seconds * 1000;
  const isMoving = () =>
    mover.isBusy && performance.now() < Math.max(endsAtMs, startMs + LEAST_MOVING_MS);
  const waitWhile = async (holds: () => boolean, each = () => {}) => {
    for (; !hurry.aborted && holds(); await sleep(CHECK_MS)) each();
  };
  const direct = () => waitWhile(() => performance.now() < mover.lastMovedAtMs + DIRECTING_MS);

  host.isDraining = true;
  if (hurry.aborted) return false;
  await neighbours.refresh();
  void mover.run();
  if (parking.isWanted) {
    await waitWhile(isMoving);
    await direct();
    if (!hurry.aborted && (await parking.park(parts.closePort))) return true;
  }
  const isPlaying = () => host.roomCount > 0 && performance.now() < endsAtMs;
  await waitWhile(() => isPlaying() || isMoving(), finisher(parts, endsAtMs));
  await direct();
  return false;
}

/** Gives what to do again and again: it closes each room that cannot move, when its game is over. */
function finisher({ host, mover, queue }: DrainParts, endsAtMs: number): () => void {
  const closesAtMs = new WeakMap<HostedRoom, number>();
  return () => {
    // Another process may have started, or have found space.
    void mover.run();
    if (!mover.isBusy) queue.close();
    const nowMs = performance.now();
    for (const room of host.rooms.values()) {
      if (mover.canMove(room)) continue;
      const closingMs = closesAtMs.get(room);
      if (closingMs === undefined) room.beginDrain((endsAtMs - nowMs) / 1000);
      if (closingMs === undefined || room.isInPlay) closesAtMs.set(room, nowMs + RESULT_MS);
      else if (nowMs >= closingMs) void close(room);
    }
  };
}

/** Whatever is still here. */
export async function closeRooms({ host, mover, queue }: DrainParts): Promise<void> {
  await waitAtMost(DEADLINE_MS, mover.stop());
  queue.close();
  await Promise.allSettled(Array.from(host.rooms.values(), close));
}
