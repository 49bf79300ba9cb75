import type { RedisLink } from './redis-link.ts';
import { parkedKeyOf } from './redis-names.ts';
import type { Peer, Roster } from './roster.ts';

/** The rest of the fleet, as far as moving rooms goes. No call rejects. */
export interface Neighbours {
  /** Those that answer, as they last described themselves. */
  readonly all: Peer[];
  /** Every process has had the time to list its rooms, so this one knows which are its own. */
  readonly isSettled: boolean;
  /** Tells the others how this process stands, and reads how they do. */
  refresh(): Promise<unknown>;
  /** Whether it has stopped or been cut off, while this one has not. */
  hasGone(processId: string): Promise<boolean>;
  /** For this long, nobody is told that these rooms have closed. 0 ends that. */
  markParked(roomIds: string[], seconds: number): Promise<unknown>;
}

const nothing = () => Promise.resolve();

export const NO_NEIGHBOURS: Neighbours = {
  all: [],
  isSettled: true,
  refresh: nothing,
  hasGone: () => Promise.resolve(true),
  markParked: nothing,
};

export class RedisNeighbours implements Neighbours {
  constructor(
    private readonly link: RedisLink,
    private readonly roster: Roster,
  ) {}

  get all(): Peer[] {
    return this.roster.answeringPeers;
  }

  get isSettled(): boolean {
    return this.link.isSettled;
  }

  refresh(): Promise<unknown> {
    return this.roster.sign();
  }

  async hasGone(processId: string): Promise<boolean> {
    const isSilent = this.roster.silentPeers.some((peer) => peer.processId === processId);
    return (isSilent || (await this.roster.hasHungUp(processId))) && this.link.isSettled;
  }

  markParked(roomIds: string[], seconds: number): Promise<unknown> {
    const { commands } = this.link;
    const mark = (key: string): Promise<unknown> =>
      seconds > 0 ? commands.set(key, '1', 'EX', seconds) : commands.del(key);
    return this.link.attempt(Promise.all(roomIds.map(parkedKeyOf).map(mark)));
  }

  async isParked(roomId: string): Promise<boolean> {
    return Boolean(await this.link.attempt(this.link.commands.get(parkedKeyOf(roomId))));
  }
}
