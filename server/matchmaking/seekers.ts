import type { RoomServices } from '../../rooms/services.ts';
import type { Fleet } from '../fleet/fleet.ts';
import { recentRead } from '../recent-read.ts';

/** Each waiting room asks once a second. */
const SHARED_MS = 500;

/** `fleet` is a function because a fleet is made from its rooms' host, which needs this. */
export function seekingRoomsOf(fleet: () => Pick<Fleet, 'top'>): RoomServices['seekingRooms'] {
  return recentRead(SHARED_MS, async (game: string, variant: string) => {
    const { rooms } = await fleet().top({ of: 'seeking', game, variant }, Infinity);
    return rooms;
  });
}
