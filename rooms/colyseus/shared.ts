// What Colyseus shares with the other processes of a fleet. Its own Redis classes will not do: it
// awaits their commands while it opens a room and leaves others unhandled, so an outage would hang
// the one and end the process with the other.
import { LocalDriver, LocalPresence, type MatchMakerDriver, type RoomCache } from 'colyseus';
import type { Listing } from '../listing.ts';

/** Messages between processes. No call hangs or rejects. */
export interface Channels {
  subscribe(channel: string, listener: (message: unknown) => void): Promise<void>;
  unsubscribe(channel: string): Promise<void>;
  publish(channel: string, message: unknown): Promise<void>;
}

/** The listings of every process. No call hangs or rejects. */
export interface Directory {
  save(listing: Listing): Promise<void>;
  remove(listing: Listing): Promise<void>;
  all(): Promise<Listing[]>;
}

export interface Shared {
  channels: Channels;
  directory: Directory;
}

/** Only channels are shared. What Colyseus counts stays here: the fleet has its own roster. */
export class SharedPresence extends LocalPresence {
  constructor(private readonly shared: Channels) {
    super();
  }

  override async subscribe(
    channel: string,
    listener: (message: unknown) => void,
  ): Promise<Awaited<this>> {
    await this.shared.subscribe(channel, listener);
    return this as Awaited<this>;
  }

  override unsubscribe(channel: string): this {
    void this.shared.unsubscribe(channel);
    return this;
  }

  override publish(channel: string, message: unknown): this {
    void this.shared.publish(channel, message);
    return this;
  }
}

/** Typed as the interface, whose `query` may answer later. */
const Driver: new () => MatchMakerDriver = LocalDriver;

export class SharedDriver extends Driver {
  constructor(private readonly directory: Directory) {
    super();
  }

  override createInstance(fields: Partial<Listing>): RoomCache {
    const listing = super.createInstance(fields) as RoomCache & Listing;
    // A room that is closing may still save, which must not list it again.
    let isRemoved = false;
    return Object.assign(listing, {
      save: () => (isRemoved ? undefined : this.directory.save(listing)),
      remove: () => {
        isRemoved = true;
        return this.directory.remove(listing);
      },
    });
  }

  /** Only the monitor asks, and it asks for every room. */
  override async query(): Promise<RoomCache[]> {
    return (await this.directory.all()) as unknown as RoomCache[];
  }
}
