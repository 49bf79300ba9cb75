import type { Lobby } from '../../schema/api.ts';
import type { Fleet } from '../fleet/fleet.ts';
import { appealOf } from '../fleet/indexes.ts';
import { recentRead } from '../recent-read.ts';
import { summaryOf } from './summaries.ts';

const SHARED_MS = 500;

/** The most inviting public rooms of these games, named in lower case, or else of all. */
export function lobbyRoomsOf(fleet: Pick<Fleet, 'games' | 'top'>) {
  const topOfGame = recentRead(SHARED_MS, (game: string, count: number) =>
    fleet.top({ of: 'lobby', game }, count),
  );
  return async (
    games: string[] | undefined,
    limit: number,
  ): Promise<Pick<Lobby, 'rooms' | 'roomCount'>> => {
    const offered = new Set(fleet.games().map(({ name }) => name));
    const wanted = [...offered].filter((name) => games?.includes(name.toLowerCase()) ?? true);
    const tops = await Promise.all(wanted.map((game) => topOfGame(game, limit)));
    const rooms = tops.flatMap((top) => top.rooms).map(summaryOf);
    rooms.sort((a, b) => appealOf(b) - appealOf(a) || a.roomId.localeCompare(b.roomId));
    return {
      rooms: rooms.slice(0, limit),
      roomCount: tops.reduce((sum, top) => sum + top.total, 0),
    };
  };
}
