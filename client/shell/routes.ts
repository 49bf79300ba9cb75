import { cleanRoomCode } from '../../schema/room-code.ts';

export interface RoomRoute {
  page: 'room';
  game: string;
  /** Without it: any public room. */
  roomId?: string;
  spectate: boolean;
}

export type Route =
  | RoomRoute
  | { page: 'lobby' | 'unknown' }
  | { page: 'board'; board?: string }
  | { page: 'replay'; replayId?: string };

const UNKNOWN: Route = { page: 'unknown' };

function segmentsOf(pathname: string) {
  try {
    return pathname.split('/').filter(Boolean).map(decodeURIComponent);
  } catch {
    return [pathname];
  }
}

export function parseRoute(pathname: string): Route {
  const [page, subject, code, ...rest] = segmentsOf(pathname);
  if (page === undefined) return { page: 'lobby' };
  if (rest.length > 0) return UNKNOWN;
  if (page === 'play' || (page === 'watch' && code)) {
    if (!subject) return UNKNOWN;
    const roomId = code && cleanRoomCode(code);
    return { page: 'room', game: subject, roomId, spectate: page === 'watch' };
  }
  if (code) return UNKNOWN;
  if (page === 'replay') return { page, replayId: subject };
  return page === 'boards' ? { page: 'board', board: subject } : UNKNOWN;
}

export function roomPath(room: { game: string; roomId: string }, spectate = false): string {
  return `/${spectate ? 'watch' : 'play'}/${room.game}/${encodeURIComponent(room.roomId)}`;
}
