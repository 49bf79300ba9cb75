import type { Chosen } from '../../engine/options.ts';
import { BOARD_SIZE, type BoardEntry } from '../../schema/api.ts';
import { formatDateTime } from '../i18n/format.ts';
import { strings } from '../i18n/language.ts';
import { link } from './address.ts';
import { fetchJson } from './api.ts';
import { fill, h } from './dom.ts';
import { icon, type IconName } from './icons.ts';
import { after } from './lifetime.ts';

const t = strings({
  en: {
    rank: 'Rank',
    name: 'Name',
    date: 'Date',
    replay: 'Replay',
    you: 'You',
    watch: (name: string) => `Watch the replay of ${name}`,
    loading: 'Loading…',
    empty: 'No records yet. The first one is yours for the taking.',
    failed: 'The board could not be loaded. Trying again…',
  },
  ja: {
    rank: '順位',
    name: '名前',
    date: '日時',
    replay: 'リプレイ',
    you: 'あなた',
    watch: (name) => `${name}のリプレイを見る`,
    loading: '読み込み中…',
    empty: 'まだ記録がありません。一番乗りのチャンスです。',
    failed: 'ランキングを読み込めませんでした。再試行しています…',
  },
});

const RETRY_MS = 3000;

interface RowLink {
  icon: IconName;
  label: string;
  href: string;
}

/** How a game shows one of its boards, in the reader's language. */
export interface BoardLook {
  /** Its key in the game's `boards`. */
  name: string;
  /** Its page is `/boards/` and this. */
  address: string;
  /** Where the API has it, for rooms with these options. */
  source: (options: Partial<Chosen>) => string;
  title: string;
  /** The heading over the scores. */
  scoreLabel: string;
  format: (score: number) => string;
  /** Shown beside the link to a row's replay. */
  extraLink?: (replayId: string, holder: string) => RowLink;
}

export interface BoardOptions {
  board: BoardLook;
  signal: AbortSignal;
  /** Marks the row with this replay as the player's own. */
  ownReplayId?: string | null;
  rows?: number;
  /** By default, the game's defaults. */
  variant?: Partial<Chosen>;
}

export const replayPath = (replayId: string): string => `/replay/${encodeURIComponent(replayId)}`;

const iconLink = ({ icon: name, label, href }: RowLink) =>
  link(href, { class: 'icon-button', title: label, 'aria-label': label }, icon(name));

function row({ rank, name, score, at, replayId }: BoardEntry, options: BoardOptions) {
  const isOwn = replayId !== null && replayId === options.ownReplayId;
  const { format, extraLink } = options.board;
  return h(
    'tr',
    { class: isOwn && 'own' },
    h('td', { class: 'rank' }, String(rank)),
    h('th', { scope: 'row' }, h('bdi', {}, name), isOwn && h('span', { class: 'tag' }, t.you)),
    h('td', { class: 'score' }, format(score)),
    h('td', { class: 'date' }, h('time', { datetime: at }, formatDateTime(new Date(at)))),
    h(
      'td',
      { class: 'links' },
      replayId && iconLink({ icon: 'play', label: t.watch(name), href: replayPath(replayId) }),
      replayId && extraLink && iconLink(extraLink(replayId, name)),
    ),
  );
}

function table(entries: BoardEntry[], options: BoardOptions) {
  const { board, rows = BOARD_SIZE } = options;
  const columns = {
    rank: t.rank,
    name: t.name,
    score: board.scoreLabel,
    date: t.date,
    links: t.replay,
  };
  const headings = Object.entries(columns).map(([column, label]) =>
    h('th', { scope: 'col', class: column }, label),
  );
  return h(
    'table',
    { 'aria-label': board.title },
    h('thead', {}, h('tr', {}, ...headings)),
    h('tbody', {}, ...entries.slice(0, rows).map((entry) => row(entry, options))),
  );
}

/** A board that fetches itself, and keeps trying if that fails. */
export function boardTable(options: BoardOptions): HTMLElement {
  const element = h('div', { class: 'board' });
  const note = (text: string) => h('p', { class: 'empty' }, text);

  function load() {
    fetchJson<BoardEntry[]>(options.board.source(options.variant ?? {}), options.signal).then(
      (entries) => {
        fill(element, entries.length > 0 ? table(entries, options) : note(t.empty));
        element.querySelector('.own')?.scrollIntoView({ block: 'nearest' });
      },
      () => {
        fill(element, note(t.failed));
        after(RETRY_MS, options.signal, load);
      },
    );
  }

  fill(element, note(t.loading));
  load();
  return element;
}
