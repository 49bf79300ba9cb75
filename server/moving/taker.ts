import type { PackedRoom } from '../../rooms/core/packing.ts';
import type { HostedRoom } from '../../rooms/hosted-room.ts';
import { RECONNECT_SECONDS } from '../../schema/messages.ts';
import { sleep, waitAtMost } from '../deadline.ts';
import type { Neighbours } from '../fleet/neighbours.ts';
import type { Queue } from '../queue/queue.ts';
import { Refusal } from '../refusal.ts';
import type { RoomHost } from '../room-host.ts';
import { isParty, type MoverCalls, type Parcel } from './calls.ts';

/** Longer than any drain, through which a giver may keep asking. */
const ANSWERS_KEPT_MS = 10 * 60_000;
const LOOK_AGAIN_MS = 1000;
/** People who take longer are far away or are not coming, and the next room need not wait for them. */
const FOLLOWING_MS = 200;
/** A party is not held for its people, so this stands for the time that they take. */
const PARTY_FOLLOWING_MS = 10;

/** Opens here what another process, or the last one, has packed. */
export class Taker implements Pick<MoverCalls, 'mayTake' | 'take' | 'followed'> {
  private readonly answers = new Map<string, Promise<boolean>>();

  constructor(
    private readonly host: RoomHost,
    private readonly queue: Pick<Queue, 'unpack'>,
    private readonly neighbours: Neighbours,
  ) {}

  readonly mayTake: MoverCalls['mayTake'] = (wanted) => {
    const { host } = this;
    const hasSpace = isParty(wanted) ? !host.isDraining && !host.isEmptied : !host.refusal();
    return hasSpace && host.labels.includes(wanted.label);
  };

  readonly take: MoverCalls['take'] = (parcel) => {
    const key = `${parcel.roomId}/${parcel.version}`;
    const answer = this.answers.get(key) ?? this.unpack(parcel).catch(unlessRefusal);
    this.answers.set(key, answer);
    setTimeout(() => this.answers.delete(key), ANSWERS_KEPT_MS).unref();
    return answer;
  };

  readonly followed: MoverCalls['followed'] = (roomId) => {
    const room = this.host.rooms.get(roomId);
    if (!room) return sleep(PARTY_FOLLOWING_MS);
    return waitAtMost(FOLLOWING_MS, new Promise<void>((resolve) => room.moving.run(resolve)));
  };

  private async unpack(parcel: Parcel): Promise<boolean> {
    const { host } = this;
    const { name: game, roomId: code, version } = parcel;
    if (!this.mayTake(parcel) || host.has(code) || host.find(code)) return false;
    if (isParty(parcel)) {
      this.queue.unpack(parcel);
      return true;
    }
    const packed = parcel.packed as PackedRoom;
    await host.open({ ...packed.setup, game, code, version, packed });
    // Another process has it, if it is not here.
    const room = host.rooms.get(code);
    if (room) this.closeIfUnvisited(room, RECONNECT_SECONDS * 1000);
    return room !== undefined;
  }

  /**
   * Its runs are then scored, and nobody has lost its match. Not while this process is cut off,
   * since the giver may have taken the room back.
   */
  private closeIfUnvisited(room: HostedRoom, afterMs: number): void {
    setTimeout(() => {
      if (!room.moving.isUnvisited) return;
      if (this.neighbours.isSettled) void room.close('stopping');
      else this.closeIfUnvisited(room, LOOK_AGAIN_MS);
    }, afterMs).unref();
  }
}

function unlessRefusal(error: unknown): false {
  if (error instanceof Refusal) return false;
  throw error;
}
