import type { GameEntry } from '../games/game-client.ts';
import { language, strings } from '../i18n/language.ts';
import { type BoardLook, boardTable } from '../ui/board.ts';
import { h, picture } from '../ui/dom.ts';
import { form } from '../ui/form.ts';
import { icon } from '../ui/icons.ts';
import { codeForm } from './code-form.ts';
import { allBoards, type Entries } from './entries.ts';
import { liveRooms } from './live-rooms.ts';
import { CONTROLS_HINT } from './name-page.ts';
import { showPage } from './page.ts';
import { nameField } from './player-name.ts';
import './lobby.css';

const t = strings({
  en: {
    title: 'Multiplayer arcade',
    headline: 'No coin needed.',
    tagline: 'Pick a game, send a friend the link, and play together.',
    play: 'Play',
    private: 'Private room',
    seats: (seats: number) => `1–${seats} players`,
    rooms: 'Live rooms',
    all: 'Top 30',
  },
  ja: {
    title: 'みんなで遊べるゲームセンター',
    headline: 'コインはいりません。',
    tagline: 'ゲームを選んでリンクを送れば、すぐに友だちと遊べます。',
    play: 'プレイ',
    private: 'プライベート',
    seats: (seats) => `1〜${seats}人`,
    rooms: 'プレイ中のルーム',
    all: 'トップ30',
  },
});

const PREVIEW_ROWS = 5;

function cabinet({ game, title, howToPlay, artwork }: GameEntry) {
  const named = (action: string) => `${action}: ${title[language]}`;
  return h(
    'article',
    { class: 'cabinet', 'data-game': game.name },
    h('div', { class: 'marquee' }, h('h2', {}, title[language]), t.seats(game.seats.max)),
    picture(artwork, 'screen'),
    h('p', {}, howToPlay[language]),
    h(
      'div',
      { class: 'actions' },
      h(
        'a',
        { class: 'button primary', href: `/play/${game.name}`, 'aria-label': named(t.play) },
        t.play,
      ),
      h(
        'a',
        { class: 'button', href: `/play/${game.name}?private`, 'aria-label': named(t.private) },
        icon('lock'),
        t.private,
      ),
    ),
  );
}

function boardPreview(board: BoardLook, signal: AbortSignal) {
  const { name, title } = board;
  const link = h('a', { href: `/boards/${name}`, 'aria-label': `${title}: ${t.all}` }, t.all);
  return h(
    'section',
    { class: 'card' },
    h('div', { class: 'card-heading' }, h('h2', {}, title), link),
    boardTable({ board, signal, rows: PREVIEW_ROWS }),
  );
}

export function showLobby(entries: Entries, signal: AbortSignal): void {
  const { online, rooms } = liveRooms(entries, signal);
  const cabinets = h('div', { class: 'cabinets' }, ...entries.map(cabinet));
  const toFirstGame = () => cabinets.querySelector<HTMLElement>('.primary')?.focus();
  showPage(
    t.title,
    signal,
    h(
      'div',
      { class: 'welcome' },
      h('div', {}, h('h1', {}, t.headline), h('p', {}, t.tagline), online),
      form('', toFirstGame, nameField()),
      codeForm(entries, signal),
    ),
    cabinets,
    h('p', { class: 'hint keys' }, CONTROLS_HINT),
    h(
      'div',
      { class: 'lobby-cards' },
      h('section', { class: 'card' }, h('h2', {}, t.rooms), rooms),
      ...allBoards(entries).map((board) => boardPreview(board, signal)),
    ),
  );
}
