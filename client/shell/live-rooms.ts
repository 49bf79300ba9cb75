import {
  type Lobby,
  LOBBY_REFRESH_MS,
  LOBBY_ROOMS,
  lobbyPath,
  MAX_LOBBY_ROOMS,
} from '../../schema/api.ts';
import { formatNumber } from '../i18n/format.ts';
import { language, strings } from '../i18n/language.ts';
import { link } from '../ui/address.ts';
import { fetchJson } from '../ui/api.ts';
import { fill, h, setText } from '../ui/dom.ts';
import { after } from '../ui/lifetime.ts';
import { showAnnouncement } from './announcement.ts';
import type { Entries } from './entries.ts';
import { type ListedRoom, listRooms } from './room-list.ts';
import { roomPath } from './routes.ts';

const t = strings({
  en: {
    online: (count: number) =>
      `${formatNumber(count)} ${count === 1 ? 'player' : 'players'} online`,
    away: 'The server is away. Trying again…',
    none: 'Nobody is playing in public right now. Start a game, and others can drop in.',
    activities: {
      waiting: 'Waiting for players',
      starting: 'Starting',
      playing: 'Playing',
      finished: 'Match over',
      empty: 'No players',
    },
    seats: (players: number, seats: number) => ` · ${players}/${seats}`,
    spectators: (count: number) => ` · ${count}\u00a0watching`,
    more: (count: number) => `And ${formatNumber(count)} more`,
    join: 'Join',
    watch: 'Watch',
  },
  ja: {
    online: (count) => `${formatNumber(count)}人がオンライン`,
    away: 'サーバーにつながりません。再試行しています…',
    none: '公開中のルームはありません。ゲームを始めると、ほかの人も参加できます。',
    activities: {
      waiting: '対戦相手を募集中',
      starting: 'まもなく開始',
      playing: 'プレイ中',
      finished: '対戦終了',
      empty: 'プレイヤーなし',
    },
    seats: (players, seats) => `・${players}/${seats}人`,
    spectators: (count) => `・観戦${count}人`,
    more: (count) => `ほか${formatNumber(count)}ルーム`,
    join: '参加',
    watch: '観戦',
  },
});

const ROOMS_ADDED_BY_MORE = 50;

function row(room: ListedRoom) {
  const { entry, activity, hasSeat, roomId, players, seats, spectators } = room;
  const title = entry.title[language];
  const people =
    t.activities[activity] +
    t.seats(players, seats) +
    (spectators > 0 ? t.spectators(spectators) : '');
  const button = (label: string, path: string) =>
    link(path, { class: 'button', 'aria-label': `${label}: ${title} ${roomId}` }, label);
  return h(
    'li',
    {},
    h('div', {}, h('strong', {}, title), h('p', { class: 'hint' }, people)),
    hasSeat && button(t.join, roomPath(room)),
    activity !== 'empty' && button(t.watch, roomPath(room, true)),
  );
}

function roomList(rooms: ListedRoom[], hidden: number, showMore: () => void) {
  const more = t.more(hidden);
  return h(
    'div',
    { class: 'rooms' },
    rooms.length === 0 && h('p', { class: 'empty' }, t.none),
    h('ul', {}, ...rooms.map(row)),
    hidden > 0 &&
      (rooms.length < MAX_LOBBY_ROOMS
        ? h('button', { class: 'button', onclick: showMore }, more)
        : h('p', { class: 'hint' }, more)),
  );
}

/** The number of players and the list of public rooms, both kept up to date. */
export function liveRooms(
  entries: Entries,
  signal: AbortSignal,
): { online: HTMLElement; rooms: HTMLElement } {
  const online = h('p', { class: 'online' });
  const rooms = h('div');

  const games = entries.map(({ game }) => game.name);
  let limit = LOBBY_ROOMS;
  let announced: string | undefined;

  async function showMore() {
    const firstNew = rooms.querySelectorAll('li').length;
    limit = Math.min(limit + ROOMS_ADDED_BY_MORE, MAX_LOBBY_ROOMS);
    await refresh();
    rooms.querySelectorAll('li')[firstNew]?.querySelector('a')?.focus();
  }

  function showRooms(lobby: Lobby | undefined) {
    const hidden = lobby && lobby.rooms.length >= limit ? lobby.roomCount - limit : 0;
    const list = lobby
      ? roomList(listRooms(lobby.rooms, entries), hidden, () => void showMore())
      : h('div');
    if (list.isEqualNode(rooms.firstChild)) return;
    const focused = rooms.querySelector(':focus');
    fill(rooms, list);
    if (!focused) return;
    const controls = [...list.querySelectorAll<HTMLElement>('.button')];
    const address = focused.getAttribute('href');
    controls.find((each) => each.getAttribute('href') === address)?.focus({ preventScroll: true });
  }

  async function refresh() {
    const asked = limit;
    const lobby = await fetchJson<Lobby>(lobbyPath(games, asked), signal).catch(() => undefined);
    // A longer list has been asked for meanwhile.
    if (asked !== limit) return;
    online.classList.toggle('away', !lobby);
    setText(online, lobby ? t.online(lobby.players) : t.away);
    showRooms(lobby);
    const { announcement = announced } = lobby ?? {};
    if (announcement && announcement !== announced) showAnnouncement(announcement, signal);
    announced = announcement;
  }

  async function poll() {
    if (!document.hidden) await refresh();
    after(LOBBY_REFRESH_MS, signal, () => void poll());
  }

  void poll();
  return { online, rooms };
}
