// Every name that a fleet uses in Redis. The first release uses the same, but parks and indexes nothing.
import type { Index } from './indexes.ts';

export const LISTINGS_KEY = 'roomcaches';
export const ROSTER_KEY = 'coinop:processes';
export const lockKeyOf = (name: string) => `coinop:lock:${name}`;
export const channelOf = (processId: string) => `coinop:process:${processId}`;
export const parkedKeyOf = (roomId: string) => `coinop:parked:${roomId}`;
export const indexKeyOf = ({ of, game, variant }: Index) =>
  `coinop:rooms:${of}:${game}${variant ? `/${variant}` : ''}`;

/** Colyseus names these itself: for a room, for a process, and for the answer to one call. */
export const COLYSEUS_CHANNEL_PREFIXES = ['$', 'p:', 'ipc:'];
