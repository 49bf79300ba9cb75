// What processes ask of each other to move rooms and parties. All of it travels as JSON.
import type { HostedRoom, PlainRoom } from '../../rooms/hosted-room.ts';
import { PARTY_ROOM, QUEUE_ROOM } from '../../schema/queue.ts';

/** A room, a party or a ticket. */
export type Traveller = Pick<HostedRoom | PlainRoom, 'listing' | 'moving'>;

export interface Parcel {
  /** The game's, or `party` or `queue`. */
  name: string;
  roomId: string;
  /** What its listing is to have. */
  version: number;
  label: string;
  packed: unknown;
}

export interface MoverCalls {
  /** Is asked first, so that nothing is frozen for a process that is full or has stopped. */
  mayTake(wanted: Pick<Parcel, 'name' | 'label'>): boolean;
  /** True once it is open and listed there. However often it is asked, the answer is the same. */
  take(parcel: Parcel): Promise<boolean>;
  /** Answers once its people have followed it there, or have had a moment to. */
  followed(roomId: string): Promise<void>;
  /** An operator's orders. They answer at once, with false if there is nowhere to go. */
  moveRoom(roomId: string): boolean;
  setEmptied(isEmptied: boolean): boolean;
}

export const isParty = ({ name }: { name: string }): boolean =>
  name === PARTY_ROOM || name === QUEUE_ROOM;

/** It freezes the traveller. Rejects if its game cannot be saved. */
export async function parcelOf({ listing, moving }: Traveller): Promise<Parcel> {
  const { name, roomId, version = 0 } = listing;
  return { name, roomId, version: version + 1, label: moving.label, packed: await moving.pack() };
}
