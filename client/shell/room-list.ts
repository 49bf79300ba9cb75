import type { RoomSummary } from '../../schema/api.ts';
import type { GameEntry } from '../games/game-client.ts';
import { type Entries, findEntry } from './entries.ts';

export type Activity = 'waiting' | 'starting' | 'playing' | 'finished' | 'empty';

export interface ListedRoom extends RoomSummary {
  entry: GameEntry;
  activity: Activity;
  hasSeat: boolean;
}

const ACTIVITIES: Partial<Record<string, Activity>> = {
  waiting: 'waiting',
  countdown: 'starting',
  over: 'finished',
};

/** A game without phases is being played whenever someone is in it. */
function activityOf({ players, phase }: RoomSummary): Activity {
  return players === 0 ? 'empty' : (ACTIVITIES[phase] ?? 'playing');
}

export function listRooms(rooms: RoomSummary[], entries: Entries): ListedRoom[] {
  return rooms.flatMap((room) => {
    const entry = findEntry(entries, room.game);
    if (!entry) return [];
    return { ...room, entry, activity: activityOf(room), hasSeat: room.players < room.seats };
  });
}
