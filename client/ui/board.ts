import { RATING_BOARD } from '../../engine/facts.ts';
import type { Chosen } from '../../engine/options.ts';
import { BOARD_SIZE, optionsQuery } from '../../schema/api.ts';
import { type BoardRow, type Period, tagOf } from '../../schema/players.ts';
import { ownPlayerId } from '../account/account.ts';
import { formatDateTime, formatNumber } from '../i18n/format.ts';
import { strings } from '../i18n/language.ts';
import { link } from './address.ts';
import { fetchJson } from './api.ts';
import { type Child, fill, h } from './dom.ts';
import { type IconLink, iconLink } from './icons.ts';
import { after } from './lifetime.ts';

const t = strings({
  en: {
    rank: 'Rank',
    name: 'Name',
    date: 'Date',
    replay: 'Replay',
    report: 'Report',
    you: 'You',
    watch: (name: string) => `Watch the replay of ${name}`,
    loading: 'Loading…',
    empty: 'No records yet. The first one is yours for the taking.',
    notOnIt: 'You are not on this board yet.',
    failed: 'The board could not be loaded. Trying again…',
  },
  ja: {
    rank: '順位',
    name: '名前',
    date: '日時',
    replay: 'リプレイ',
    report: '報告',
    you: 'あなた',
    watch: (name) => `${name}のリプレイを見る`,
    loading: '読み込み中…',
    empty: 'まだ記録がありません。一番乗りのチャンスです。',
    notOnIt: 'このランキングには、まだあなたの記録がありません。',
    failed: 'ランキングを読み込めませんでした。再試行しています…',
  },
});

const RETRY_MS = 3000;

/** How a game shows one of its boards, in the reader's language. */
export interface BoardLook {
  /** The game's name. */
  game: string;
  /** Its key in the game's `boards`. */
  name: string;
  /** Its page is `/boards/` and this. */
  address: string;
  title: string;
  /** The heading over the scores. */
  scoreLabel: string;
  format: (score: number) => string;
  /** Shown beside the link to a row's replay. */
  extraLink?: (replayId: string, holder: string, variant: Partial<Chosen>) => IconLink;
}

/** Which rows of a board. */
export interface BoardChoice {
  /** By default, the game's defaults. */
  variant?: Partial<Chosen>;
  period?: Period;
  /** Those round the player's own, in place of the top. */
  isAroundMe?: boolean;
  rows?: number;
}

export interface BoardOptions extends BoardChoice {
  board: BoardLook;
  signal: AbortSignal;
  /** One more button for another player's row. */
  buttonFor?: (row: BoardRow) => HTMLElement;
  /** What to say if it has no rows. */
  emptyText?: string;
}

export const replayPath = (replayId: string): string => `/replay/${encodeURIComponent(replayId)}`;

export const replayLink = (replayId: string, holder: string): HTMLElement =>
  iconLink({ icon: 'play', label: t.watch(holder), href: replayPath(replayId) });

export const timeCell = (at: string): HTMLElement =>
  h('td', { class: 'date' }, h('time', { datetime: at }, formatDateTime(new Date(at))));

/** A name with the tag that tells it from the same name of another player. */
export const taggedName = (playerId: string, name: string): Child[] => [
  h('bdi', {}, name),
  ' ',
  h('span', { class: 'player-tag' }, tagOf(playerId)),
];

/** Rejects as `fetchJson` does. */
export async function fetchBoard(
  { game, name }: Pick<BoardLook, 'game' | 'name'>,
  { variant, period = 'all', isAroundMe, rows: limit = BOARD_SIZE }: BoardChoice,
  signal: AbortSignal,
): Promise<BoardRow[]> {
  const around = isAroundMe ? await ownPlayerId() : undefined;
  if (isAroundMe && !around) return [];
  const query = optionsQuery({ ...variant, period, limit, ...(around && { around }) });
  return fetchJson<BoardRow[]>(`/api/boards/${game}/${name}${query}`, signal);
}

function row(entry: BoardRow, isOwn: boolean, { board, variant = {}, buttonFor }: BoardOptions) {
  const { rank, playerId, name, score, at, replayId } = entry;
  const holder = playerId
    ? link(`/players/${playerId}`, {}, ...taggedName(playerId, name))
    : h('bdi', {}, name);
  return h(
    'tr',
    { class: isOwn && 'own', 'data-rank': rank },
    h('td', { class: 'rank' }, formatNumber(rank)),
    h('th', { scope: 'row' }, holder, isOwn && h('span', { class: 'tag' }, t.you)),
    h('td', { class: 'score' }, board.format(score)),
    timeCell(at),
    h(
      'td',
      { class: 'links' },
      replayId && replayLink(replayId, name),
      replayId && board.extraLink && iconLink(board.extraLink(replayId, name, variant)),
      !isOwn && buttonFor?.(entry),
    ),
  );
}

/** `columns` are headings by class. */
export function table(label: string, columns: Record<string, string>, rows: HTMLElement[]) {
  const headings = Object.entries(columns).map(([column, heading]) =>
    h('th', { scope: 'col', class: column }, heading),
  );
  return h(
    'table',
    { 'aria-label': label },
    h('thead', {}, h('tr', {}, ...headings)),
    h('tbody', {}, ...rows),
  );
}

/** A board that fetches itself, and keeps trying if that fails. */
export function boardTable(options: BoardOptions): HTMLElement {
  const { board, signal, isAroundMe, emptyText = isAroundMe ? t.notOnIt : t.empty } = options;
  const element = h('div', { class: 'board' });
  const note = (text: string) => h('p', { class: 'empty' }, text);
  const columns = {
    rank: t.rank,
    name: t.name,
    score: board.scoreLabel,
    date: t.date,
    links: board.name === RATING_BOARD ? t.report : t.replay,
  };

  function load() {
    Promise.all([fetchBoard(board, options, signal), ownPlayerId()]).then(
      ([entries, ownId]) => {
        const rows = entries.map((entry) => row(entry, entry.playerId === ownId, options));
        fill(element, rows.length > 0 ? table(board.title, columns, rows) : note(emptyText));
        if (isAroundMe) element.querySelector('.own')?.scrollIntoView({ block: 'nearest' });
      },
      () => {
        fill(element, note(t.failed));
        after(RETRY_MS, signal, load);
      },
    );
  }

  fill(element, note(t.loading));
  load();
  return element;
}
