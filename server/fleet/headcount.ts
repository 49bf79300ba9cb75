import type { Listing } from '../../rooms/listing.ts';

export interface Headcount {
  players: number;
  spectators: number;
}

export function addUp(counts: Partial<Headcount>[]): Headcount {
  const sumOf = (key: keyof Headcount) => counts.reduce((sum, each) => sum + (each[key] ?? 0), 0);
  return { players: sumOf('players'), spectators: sumOf('spectators') };
}

export const headcountOf = (rooms: Listing[]): Headcount =>
  addUp(rooms.map((room) => room.metadata));
