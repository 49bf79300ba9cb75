import type { Logger } from 'pino';
import { sleep } from '../deadline.ts';
import type { Fleet } from '../fleet/fleet.ts';
import type { RoomHost } from '../room-host.ts';
import { isParty, type MoverCalls, type Traveller } from './calls.ts';
import { handOver } from './hand-over.ts';

/** A move lasts until its people have followed, so a busy taker is sent rooms more slowly. */
const MOVES_AT_ONCE = 3;
const LOOK_MS = 5;
const NOT_NOW_MS = 50;
/** After this many, it is left to drain. */
const MAX_FAILURES = 3;

/** Sends this process's rooms and parties to others, a few at a time. */
export class Mover implements Pick<MoverCalls, 'moveRoom' | 'setEmptied'> {
  lastMovedAtMs = -Infinity;
  /** With the process that each is going to. */
  private readonly underWay = new Map<Traveller, string>();
  /** The rooms that an operator wants moved. */
  private readonly picked = new WeakSet<Traveller>();
  private failures = new WeakMap<Traveller, number>();
  private running: Promise<void> | undefined;
  private isStopped = false;

  constructor(
    private readonly host: RoomHost,
    private readonly fleet: Pick<Fleet, 'askMover' | 'neighbours'>,
    private readonly log: Logger,
  ) {}

  /** Some process would take it, or is taking it. */
  canMove(traveller: Traveller): boolean {
    return this.underWay.has(traveller) || this.takerFor(traveller) !== undefined;
  }

  get isBusy(): boolean {
    return this.running !== undefined;
  }

  /** Moves all that should go, and resolves once the rest has nowhere to. */
  run(): Promise<void> {
    if (this.hasWork) this.running ??= this.moveAll().finally(() => (this.running = undefined));
    return this.running ?? Promise.resolve();
  }

  /** Resolves once the moves that have begun have ended. */
  async stop(): Promise<void> {
    this.isStopped = true;
    await this.running;
  }

  readonly moveRoom: MoverCalls['moveRoom'] = (roomId) => {
    const room = this.host.find(roomId);
    if (room) this.failures.delete(room);
    if (!room || !this.canMove(room)) return false;
    this.picked.add(room);
    void this.run();
    return true;
  };

  readonly setEmptied: MoverCalls['setEmptied'] = (isEmptied) => {
    const { host, fleet } = this;
    if (isEmptied && !fleet.neighbours.all.some((peer) => peer.hasCapacity)) return false;
    host.isEmptied = isEmptied;
    this.failures = new WeakMap();
    void fleet.neighbours.refresh();
    void this.run();
    return true;
  };

  private get hasWork(): boolean {
    return this.underWay.size > 0 || this.firstToGo(() => true) !== undefined;
  }

  private async moveAll(): Promise<void> {
    const isReady = (each: Traveller) => !this.underWay.has(each) && each.moving.isSettled;
    while (this.hasWork) {
      const next = this.underWay.size < MOVES_AT_ONCE && this.firstToGo(isReady);
      if (next) void this.move(next.traveller, next.takerId);
      else await sleep(LOOK_MS);
    }
  }

  private firstToGo(isReady: (traveller: Traveller) => boolean) {
    const { rooms, parties, isDraining, isEmptied } = this.host;
    for (const group of [rooms, parties]) {
      for (const traveller of group.values()) {
        const shouldGo = isDraining || isEmptied || this.picked.has(traveller);
        const takerId = shouldGo && isReady(traveller) && this.takerFor(traveller);
        if (takerId) return { traveller, takerId };
      }
    }
  }

  /** The one with the fewest rooms, counting those that are on their way to it. */
  private takerFor(traveller: Traveller): string | undefined {
    if (this.isStopped || (this.failures.get(traveller) ?? 0) >= MAX_FAILURES) return;
    const coming = [...this.underWay.values()];
    return this.fleet.neighbours.all
      .filter(({ labels }) => labels?.includes(traveller.moving.label))
      .filter((peer) => (isParty(traveller.listing) ? !peer.isLeaving : peer.hasCapacity))
      .map(({ processId, rooms }) => {
        return { processId, rooms: rooms + coming.filter((id) => id === processId).length };
      })
      .sort((a, b) => a.rooms - b.rooms)[0]?.processId;
  }

  private async move(traveller: Traveller, takerId: string): Promise<void> {
    const { host, fleet, log } = this;
    const { roomId } = traveller.listing;
    const isHere = () => host.find(roomId) === traveller;
    this.underWay.set(traveller, takerId);
    const outcome = await handOver({ fleet, traveller, takerId, isHere }).catch(
      (error: unknown) => void log.error({ err: error, roomId }, 'A room could not be packed'),
    );
    if (outcome === 'moved') {
      this.lastMovedAtMs = performance.now();
      await fleet.askMover(takerId, 'followed', roomId).catch(() => {});
    } else if (outcome === 'not_now') {
      await Promise.all([fleet.neighbours.refresh(), sleep(NOT_NOW_MS)]);
    } else {
      log.warn({ roomId, takerId }, 'A move failed. The room stays here.');
      this.failures.set(traveller, (this.failures.get(traveller) ?? 0) + 1);
    }
    this.underWay.delete(traveller);
  }
}
