import type { Message, SetField } from '../../schema/wire.ts';
import type { RoomMetadata } from '../listing.ts';
import type { Member } from './member.ts';

/** One socket of one client. */
export interface Peer {
  readonly sessionId: string;
  /** With this, the client can take its seat up again on another socket. */
  readonly token: string;
  /** The client is a page that has just been reloaded, and can neither see nor steer yet. */
  readonly isLoading: boolean;
  /** The client predicts the game, and has asked for fewer packets. */
  readonly isSparse: boolean;
  /** Its patches then wait for `Outlet.sendBatches`, or for whatever else it is sent. */
  isBatched: boolean;
  /** Whose it is, once a game's room has taken it. */
  member?: Member;
  /** It has acknowledged its join and been sent the whole state. Only then do messages reach it. */
  readonly isSynced: boolean;
  send(message: Message): void;
  /** `withPatch` saves a packet: the ping goes out with the patch that is about to be sent. */
  ping(withPatch: boolean): void;
  close(code: number, reason: string): void;
  /** Ends the socket without a close code, as a lost network does. */
  cut(): void;
}

/** All that a room needs of the framework round it. */
export interface Outlet {
  /** Sends what `write` changes in the state to every synced peer. `mayWait`: with the next packet. */
  sendPatch(write: (set: SetField) => void, mayWait: boolean): void;
  sendBatches(): void;
  broadcast(message: Message): void;
  /** Tells this process's matchmaker at once. */
  list(metadata: RoomMetadata, clients: number): void;
  /** Tells the rest of the fleet what was last listed. A room never waits for that. */
  saveListing(): void;
  /** The same, under a new version: see `Listing`. */
  relist(version: number): void;
  dispose(): Promise<unknown>;
}
