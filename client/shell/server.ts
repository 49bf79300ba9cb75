import { type Lobby, lobbyPath, MAX_LOBBY_ROOMS, type RoomDetails } from '../../schema/api.ts';
import type { BanNotice } from '../../schema/players.ts';
import { isRoomCode } from '../../schema/room-code.ts';
import { playerToken, replaceToken } from '../account/account.ts';
import { playerName } from '../account/name.ts';
import type { SavedResult } from '../net/saved-result.ts';
import type { Destination, SessionError } from '../net/session.ts';
import { SERVER } from '../ui/address.ts';
import { ApiFailure, failedWith, fetchJson } from '../ui/api.ts';
import { type Entries, findEntry, optionsIn } from './entries.ts';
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

export interface JoinNews {
  /** The server keeps this player out, or is about to remove them. */
  banned(ban: BanNotice): void;
  /** They have a seat, but the server could not make them a player. */
  anonymous(): void;
}

/** The server that this page came from. `query` may hold a game's options. */
export function ownServer(entries: Entries, query: URLSearchParams, news: JoinNews): VisitServer {
  const games = entries.map(({ game }) => game);

  async function enter(destination: Destination, spectate: boolean) {
    const { openSession } = await loadNetcode();
    // A seat that is kept or given knows its player already.
    const hasSeat = destination.kind === 'resume' || destination.kind === 'seat';
    const token = hasSeat ? undefined : await playerToken({ mayCreate: !spectate });
    const entry = 'game' in destination ? findEntry(entries, destination.game) : undefined;
    const options = { ...(entry && optionsIn(query, entry)), name: playerName(), spectate };
    try {
      const request = { endpoint: SERVER, games, destination, options, token, isSparse: true };
      const session = await openSession(request);
      session.onMessage('banned', (ban) => news.banned(ban));
      if (!token && !spectate && !hasSeat) news.anonymous();
      return session;
    } catch (error) {
      const refusal = error as SessionError;
      if (refusal.ban) news.banned(refusal.ban);
      // It is held for seconds, so there is no trying again.
      return destination.kind === 'seat' ? 'called_off' : problemOfRefusal(refusal);
    }
  }

  return {
    findRoom,

    load: (entry) =>
      Promise.all([entry.load(), loadNetcode()]).then(
        ([{ mount }]) => mount,
        () => undefined,
      ),

    async connect(destination, spectate) {
      const entered = await enter(destination, spectate);
      if (entered !== 'not_signed_in') return entered;
      await replaceToken();
      return enter(destination, spectate);
    },

    publicRooms: (game, signal) =>
      fetchJson<Lobby>(lobbyPath([game], MAX_LOBBY_ROOMS), signal).then(
        ({ rooms }) => rooms,
        () => [],
      ),

    storedResult: (sessionId, signal) =>
      fetchJson<SavedResult>(`/api/sessions/${encodeURIComponent(sessionId)}/result`, signal).catch(
        (error: unknown) => (failedWith(error, 404) ? 'none' : 'unreachable'),
      ),
  };
}
