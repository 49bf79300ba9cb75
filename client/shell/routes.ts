import { codeAtStart, unescapeAddress } from './invitation.ts';

export interface RoomRoute {
  page: 'room';
  game: string;
  /** Without it: any public room. */
  roomId?: string;
  spectate: boolean;
}

export type PlayerRoute = { page: 'me' } | { page: 'link' } | { page: 'profile'; playerId: string };

export type QueueRoute = { page: 'ranked'; game?: string } | { page: 'party'; code?: string };

export type Route =
  | QueueRoute
  | RoomRoute
  | PlayerRoute
  | { page: 'lobby' | 'unknown' }
  | { page: 'board'; board?: string }
  | { page: 'replay'; replayId?: string };

const UNKNOWN: Route = { page: 'unknown' };

/** What a chat program takes for a part of a link that ends a sentence. Ids may end in - or _. */
const TRAILING_PUNCTUATION = /[^\p{L}\p{N}_-]+$/u;

export function parseRoute(pathname: string): Route {
  const path = unescapeAddress(pathname).replace(TRAILING_PUNCTUATION, '');
  const [page, subject, code, ...rest] = path.split('/').filter(Boolean);
  if (page === undefined) return { page: 'lobby' };
  if (rest.length > 0) return UNKNOWN;
  if (page === 'play' || (page === 'watch' && code)) {
    if (!subject) return UNKNOWN;
    const roomId = code && codeAtStart(code);
    return { page: 'room', game: subject, roomId, spectate: page === 'watch' };
  }
  if (page === 'boards') return { page: 'board', board: code ? `${subject}/${code}` : subject };
  if (page === 'ranked' && !code) return { page, game: subject };
  if (page === 'party' && !code) return { page, code: subject && codeAtStart(subject) };
  if (page === 'players' && subject && !code) return { page: 'profile', playerId: subject };
  if ((page === 'me' || page === 'link') && !subject) return { page };
  return page === 'replay' && !code ? { page, replayId: subject } : UNKNOWN;
}

export function parseQuery(search: string): URLSearchParams {
  // A browser escapes some punctuation, and all of Japanese.
  return new URLSearchParams(search.replace(/(?:[^\w-]|%[\da-f]{2})+$/i, ''));
}

export function roomPath(room: { game: string; roomId: string }, spectate = false): string {
  return `/${spectate ? 'watch' : 'play'}/${room.game}/${encodeURIComponent(room.roomId)}`;
}
