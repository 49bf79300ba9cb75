import type { RoomDetails, RoomSummary } from '../../schema/api.ts';
import { isRoomCode } from '../../schema/room-code.ts';
import type { SavedResult } from '../net/saved-result.ts';
import type { SessionError } from '../net/session.ts';
import { SERVER } from '../ui/address.ts';
import { ApiFailure, fetchJson } from '../ui/api.ts';
import { type Entries, findEntry, optionsIn } from './entries.ts';
import { playerName } from './player-name.ts';
import { problemOfRefusal } from './problems.ts';
import { site } from './site.ts';
import type { VisitServer } from './visit/ports.ts';

/** Loaded on demand: the lobby needs no Colyseus. */
const loadNetcode = () => import('../net/open-session.ts');

export const findRoom: VisitServer['findRoom'] = async (code, signal) => {
  if (!isRoomCode(code)) return 'unknown_room';
  try {
    return await fetchJson<RoomDetails>(`/api/rooms/${code}`, signal);
  } catch (error) {
    if (!(error instanceof ApiFailure)) return 'unreachable';
    const lacksRoute = error.code === 404 && !error.reason;
    return lacksRoute ? undefined : problemOfRefusal(error);
  }
};

/** The server that this page came from. `query` may hold a game's options. */
export function ownServer(entries: Entries, query: URLSearchParams): VisitServer {
  const games = entries.map(({ game }) => game);
  return {
    findRoom,

    load: (entry) =>
      Promise.all([entry.load(), loadNetcode()]).then(
        ([{ mount }]) => mount,
        () => undefined,
      ),

    async connect(destination, spectate) {
      const { openSession } = await loadNetcode();
      const token = await Promise.resolve().then(site.token).catch(reportError);
      const entry = 'game' in destination ? findEntry(entries, destination.game) : undefined;
      const options = { ...(entry && optionsIn(query, entry)), name: playerName(), spectate };
      const request = { endpoint: SERVER, games, destination, options, token: token ?? undefined };
      return openSession(request).catch((error: SessionError) => problemOfRefusal(error));
    },

    publicRooms: (signal) => fetchJson<RoomSummary[]>('/api/rooms', signal).catch(() => []),

    storedResult: (sessionId, signal) =>
      fetchJson<SavedResult>(`/api/sessions/${encodeURIComponent(sessionId)}/result`, signal).catch(
        (error: unknown) =>
          error instanceof ApiFailure && error.code === 404 ? 'none' : 'unreachable',
      ),
  };
}
