import type { Online, RoomSummary } from '../../schema/api.ts';
import { formatNumber } from '../i18n/format.ts';
import { language, strings } from '../i18n/language.ts';
import { fetchJson } from '../ui/api.ts';
import { fill, h, setText } from '../ui/dom.ts';
import { after } from '../ui/lifetime.ts';
import { type Entries, findEntry } from './entries.ts';
import { roomPath } from './routes.ts';

const t = strings({
  en: {
    online: (count: number) =>
      `${formatNumber(count)} ${count === 1 ? 'player' : 'players'} online`,
    away: 'The server is away. Trying again…',
    none: 'Nobody is playing in public right now. Start a game, and others can drop in.',
    seats: (players: number, seats: number) => `${players}/${seats} playing`,
    spectators: (count: number) => ` · ${count} watching`,
    more: (count: number) => `And ${formatNumber(count)} more.`,
    join: 'Join',
    watch: 'Watch',
  },
  ja: {
    online: (count) => `${formatNumber(count)}人がプレイ中`,
    away: 'サーバーにつながりません。再試行しています…',
    none: '公開中のルームはありません。ゲームを始めると、ほかの人も参加できます。',
    seats: (players, seats) => `${players}/${seats}人`,
    spectators: (count) => `・観戦${count}人`,
    more: (count) => `ほか${formatNumber(count)}ルーム`,
    join: '参加',
    watch: '観戦',
  },
});

const REFRESH_MS = 3000;
const ROOMS_SHOWN = 6;

const hasSeat = ({ players, seats }: RoomSummary) => players < seats;

function row(room: RoomSummary, entries: Entries) {
  const { game, roomId, players, seats, spectators } = room;
  const title = findEntry(entries, game)?.title[language];
  const people = t.seats(players, seats) + (spectators > 0 ? t.spectators(spectators) : '');
  const link = (label: string, href: string) =>
    h('a', { class: 'button', href, 'aria-label': `${label}: ${title} ${roomId}` }, label);
  return h(
    'li',
    {},
    h('div', {}, h('strong', {}, title), h('p', { class: 'hint' }, people)),
    hasSeat(room) && link(t.join, roomPath(room)),
    link(t.watch, roomPath(room, true)),
  );
}

function roomList(all: RoomSummary[], entries: Entries) {
  const rooms = all
    .filter(({ game }) => findEntry(entries, game))
    .sort(
      (a, b) =>
        +hasSeat(b) - +hasSeat(a) || b.players - a.players || a.roomId.localeCompare(b.roomId),
    );
  return h(
    'div',
    { class: 'rooms' },
    rooms.length === 0 && h('p', { class: 'empty' }, t.none),
    h('ul', {}, ...rooms.slice(0, ROOMS_SHOWN).map((room) => row(room, entries))),
    rooms.length > ROOMS_SHOWN && h('p', { class: 'hint' }, t.more(rooms.length - ROOMS_SHOWN)),
  );
}

/** The number of players and the list of public rooms, both kept up to date. */
export function liveRooms(
  entries: Entries,
  signal: AbortSignal,
): { online: HTMLElement; rooms: HTMLElement } {
  const online = h('p', { class: 'online' });
  const rooms = h('div');

  function showRooms(list: HTMLElement) {
    if (list.isEqualNode(rooms.firstChild)) return;
    const focusedAddress = rooms.querySelector('a:focus')?.getAttribute('href');
    fill(rooms, list);
    const links = [...list.querySelectorAll('a')];
    links.find((link) => link.pathname === focusedAddress)?.focus({ preventScroll: true });
  }

  async function refresh() {
    const answers = await Promise.all([
      fetchJson<Online>('/api/online', signal),
      fetchJson<RoomSummary[]>('/api/rooms', signal),
    ]).catch(() => undefined);
    online.classList.toggle('away', !answers);
    setText(online, answers ? t.online(answers[0].players) : t.away);
    showRooms(answers ? roomList(answers[1], entries) : h('div'));
  }

  async function poll() {
    if (!document.hidden) await refresh();
    after(REFRESH_MS, signal, () => void poll());
  }

  void poll();
  return { online, rooms };
}
