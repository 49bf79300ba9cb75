import { RECONNECT_SECONDS } from '../../../schema/messages.ts';
import type { ProblemTexts } from './index.ts';

export const en: ProblemTexts = {
  bad_options: {
    title: 'Please reload',
    text: 'The server did not understand this page, or an option in its address. It may have been updated.',
  },
  address_limit: {
    title: 'Too many connections',
    text: 'Your network has reached this server’s limit. Closing other tabs may help.',
  },
  join_rate: {
    title: 'Too many joins at once',
    text: 'Your network is entering rooms faster than this server allows.',
  },
  request_rate: {
    title: 'Too many requests',
    text: 'Your network is sending requests faster than this server allows.',
  },
  private_rooms: {
    title: 'Too many private rooms',
    text: 'Your network has as many private rooms as this server allows. Public rooms are still open to you.',
  },
  wrong_guesses: {
    title: 'Too many wrong codes',
    text: 'Your network has tried too many codes that lead to no room. Wait a minute.',
  },
  spectator_share: {
    title: 'Too many watching from your network',
    text: 'Your network has its share of this room’s places for spectators.',
  },
  server_full: {
    title: 'Server full',
    text: 'The server has reached its limit of rooms, so it cannot open one for you yet.',
  },
  room_full: { title: 'Room full', text: 'Every seat in that room is taken.' },
  spectators_full: {
    title: 'No room to watch',
    text: 'This room has all the spectators it can take.',
  },
  overloaded: {
    title: 'Server busy',
    text: 'The server is taking no more players for now, so that the games in progress stay smooth.',
  },
  draining: {
    title: 'Server restarting',
    text: 'The server is about to restart, and lets nobody in until it has.',
  },
  unavailable: {
    title: 'The server is slow to answer',
    text: 'A part of the server is not answering at the moment.',
  },
  room_failed: {
    title: 'The room could not open',
    text: 'Something went wrong on the server. It was nothing you did.',
  },
  not_signed_in: { title: 'Sign in first', text: 'Only players who are signed in can play here.' },
  banned: { title: 'You cannot play here', text: 'This server’s operator is keeping you out.' },
  unknown_game: {
    title: 'No such game',
    text: 'That game cannot be played here. The lobby has those that can.',
  },
  no_open_room: { title: 'No open room', text: 'No public room of this game has a free place.' },
  unknown_room: {
    title: 'Room not found',
    text: 'That room has closed, or its code was mistyped.',
  },
  expired: {
    title: 'Connection lost',
    text: `A seat is kept for ${RECONNECT_SECONDS} seconds, and yours could not be reached in time.`,
  },
  empty: { title: 'Room closed', text: 'The last player has left.' },
  operator: { title: 'Room closed', text: 'The server’s operator closed this room.' },
  idle: { title: 'Room closed', text: 'Nobody had played in this room for a long while.' },
  reclaimed: {
    title: 'Room closed',
    text: 'Nobody was playing in this room, and the server was full, so it made way for another.',
  },
  failed: {
    title: 'The room broke down',
    text: 'Something went wrong on the server. It was nothing you did.',
  },
  stopping: { title: 'Server restarting', text: 'The room closed because its server stopped.' },
  called_off: {
    title: 'Match called off',
    text: 'A player did not come in time, or left before it began. No rating has changed.',
  },
  unreachable: {
    title: 'The server is away',
    text: 'It cannot be reached. It may be restarting, or your connection may be down.',
  },
  refused: {
    title: 'Not let in',
    text: 'The server turned the request down, for a reason that this page does not know.',
  },
  closed: { title: 'Room closed', text: 'This room has closed.' },
  room_gone: {
    title: 'Connection lost',
    text: 'The room closed while your connection to it was down.',
  },
  kicked: { title: 'Removed from the room', text: 'The server’s operator disconnected you.' },
  removed: { title: 'Removed from the room', text: 'The room’s host removed you.' },
  replaced: { title: 'Playing elsewhere', text: 'Your game carries on in another tab or window.' },
  flooded: {
    title: 'Disconnected',
    text: 'This page sent more input than the server allows. Turn off any auto-fire.',
  },
  not_loaded: {
    title: 'Could not load',
    text: 'The server is away, or has been updated since this page was opened.',
  },
  not_started: {
    title: 'Could not start',
    text: 'The game failed to start in this browser. Reload, or try a more recent browser.',
  },
};
