import type { RoomDetails, RoomSummary } from '../../schema/api.ts';
import { isRoomCode } from '../../schema/room-code.ts';
import type { SavedResult } from '../net/saved-result.ts';
import type { SessionError } from '../net/session.ts';
import { ApiFailure, fetchJson } from '../ui/api.ts';
import type { Entries } from './entries.ts';
import { playerName } from './player-name.ts';
import { problemOfRefusal } from './problems.ts';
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

/** The server that this page came from. */
export function ownServer(entries: Entries): VisitServer {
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
      const options = { name: playerName(), spectate };
      const request = { endpoint: location.origin, games, destination, options };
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
