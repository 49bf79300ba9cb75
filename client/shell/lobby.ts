import { seriesOf } from '../../engine/flows/declare.ts';
import type { Chosen, OptionValue } from '../../engine/options.ts';
import { optionsQuery } from '../../schema/api.ts';
import type { GameEntry } from '../games/game-client.ts';
import { language, strings } from '../i18n/language.ts';
import { link } from '../ui/address.ts';
import { type BoardLook, boardTable } from '../ui/board.ts';
import { choiceRows } from '../ui/choices.ts';
import { fill, h, picture } from '../ui/dom.ts';
import { form } from '../ui/form.ts';
import { icon } from '../ui/icons.ts';
import { codeForm } from './code-form.ts';
import { allBoards, type Entries } from './entries.ts';
import { liveRooms } from './live-rooms.ts';
import { controlsHint } from './controls-hint.ts';
import { showPage } from './page.ts';
import { nameField } from './name-field.ts';
import { site } from './site.ts';
import './lobby.css';

const t = strings({
  en: {
    title: 'Multiplayer arcade',
    headline: 'No coin needed.',
    plainHeadline: 'Let’s play.',
    tagline: 'Pick a game, send a friend the link, and play together.',
    play: 'Play',
    private: 'Private room',
    seats: (least: number, most: number) =>
      `${least < most ? `${least}–` : ''}${most} ${most === 1 ? 'player' : 'players'}`,
    ranked: 'Ranked',
    party: 'Party',
    rooms: 'Live rooms',
    all: 'Top 30',
  },
  ja: {
    title: 'みんなで遊べるゲームセンター',
    headline: 'コインはいりません。',
    plainHeadline: 'さあ、遊ぼう。',
    tagline: 'ゲームを選んでリンクを送れば、すぐに友だちと遊べます。',
    play: 'プレイ',
    private: 'プライベート',
    seats: (least, most) => `${least < most ? `${least}〜` : ''}${most}人`,
    ranked: 'ランクマッチ',
    party: 'パーティー',
    rooms: 'プレイ中のルーム',
    all: 'トップ30',
  },
});

const PREVIEW_ROWS = 5;

function cabinet({ game, title, howToPlay, artwork, labelOf, optionRows }: GameEntry) {
  const { min, max, bots } = game.seats;
  const named = (action: string) => `${action}: ${title[language]}`;
  const actions = h('div', { class: 'actions' });
  const chosen: Chosen = {};
  function showActions() {
    const query = optionsQuery(chosen);
    const address = `/play/${game.name}${query}`;
    fill(
      actions,
      link(address, { class: 'button primary', 'aria-label': named(t.play) }, t.play),
      link(
        `${address}${query ? '&' : '?'}private`,
        { class: 'button', 'aria-label': named(t.private) },
        icon('lock'),
        t.private,
      ),
    );
  }
  function onChoose(name: string, value: OptionValue) {
    chosen[name] = value;
    showActions();
  }
  showActions();
  const picking = { chosen, onChoose };
  const rows = optionRows?.(picking) ?? choiceRows({ ...picking, choices: game.options, labelOf });
  // The rooms of a series change their options themselves.
  const isSeries = seriesOf(game) !== undefined;
  return h(
    'article',
    { class: 'cabinet', 'data-game': game.name },
    h('div', { class: 'marquee' }, h('h2', {}, title[language]), t.seats(bots ? 1 : min, max)),
    picture(artwork, 'screen'),
    h('p', {}, howToPlay[language]),
    ...(isSeries ? [] : rows),
    actions,
  );
}

function otherWaysToPlay(entries: Entries) {
  const hasRanked = entries.some(({ game }) => game.rated);
  return h(
    'div',
    { class: 'actions ways' },
    hasRanked && link('/ranked', { class: 'button' }, icon('fire'), t.ranked),
    link('/party', { class: 'button' }, icon('invite'), t.party),
  );
}

function boardPreview(board: BoardLook, signal: AbortSignal) {
  const { address, title } = board;
  const toAll = link(`/boards/${address}`, { 'aria-label': `${title}: ${t.all}` }, t.all);
  return h(
    'section',
    { class: 'card' },
    h('div', { class: 'card-heading' }, h('h2', {}, title), toAll),
    boardTable({ board, signal, rows: PREVIEW_ROWS }),
  );
}

export function showLobby(entries: Entries, signal: AbortSignal): void {
  const { online, rooms } = liveRooms(entries, signal);
  const cabinets = h('div', { class: 'cabinets' }, ...entries.map(cabinet));
  cabinets.style.setProperty('--count', String(entries.length));
  const toFirstGame = () => cabinets.querySelector<HTMLElement>('.primary')?.focus();
  showPage(
    t.title,
    signal,
    h(
      'div',
      { class: 'welcome' },
      h(
        'div',
        {},
        h('h1', {}, site.title ? t.plainHeadline : t.headline),
        h('p', {}, t.tagline),
        h('div', { class: 'company' }, online, otherWaysToPlay(entries)),
      ),
      form('', toFirstGame, nameField()),
      codeForm(entries, signal),
    ),
    cabinets,
    h('p', { class: 'hint keys' }, controlsHint(entries)),
    h(
      'div',
      { class: 'lobby-cards' },
      h('section', { class: 'card' }, h('h2', {}, t.rooms), rooms),
      ...allBoards(entries).map((board) => boardPreview(board, signal)),
    ),
  );
}
