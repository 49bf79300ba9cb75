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

/** The rooms of this page's games: those with people and a free seat first, and empty ones last. */
export function listRooms(rooms: RoomSummary[], entries: Entries): ListedRoom[] {
  const listed = rooms.flatMap((room) => {
    const entry = findEntry(entries, room.game);
    if (!entry) return [];
    return { ...room, entry, activity: activityOf(room), hasSeat: room.players < room.seats };
  });
  return listed.sort(
    (a, b) =>
      Math.sign(b.players) - Math.sign(a.players) ||
      +b.hasSeat - +a.hasSeat ||
      b.players - a.players ||
      a.roomId.localeCompare(b.roomId),
  );
}
