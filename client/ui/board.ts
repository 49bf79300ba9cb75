import { BOARD_SIZE, type BoardEntry, type BoardName } from '../../schema/api.ts';
import { formatDateTime, formatLapTime, formatMetres } from '../i18n/format.ts';
import { strings } from '../i18n/language.ts';
import { fetchJson } from './api.ts';
import { fill, h } from './dom.ts';
import { icon, type IconName } from './icons.ts';

const t = strings({
  en: {
    titles: { distance: 'Longest runs', lap: 'Fastest laps' },
    scores: { distance: 'Distance', lap: 'Lap time' },
    rank: 'Rank',
    name: 'Name',
    date: 'Date',
    replay: 'Replay',
    you: 'You',
    watch: (name: string) => `Watch the replay of ${name}`,
    ghost: (name: string) => `Race the ghost of ${name}`,
    loading: 'Loading…',
    empty: 'No records yet. The first one is yours for the taking.',
    failed: 'The board could not be loaded.',
    retry: 'Try again',
  },
  ja: {
    titles: { distance: '走行距離', lap: 'ベストラップ' },
    scores: { distance: '距離', lap: 'タイム' },
    rank: '順位',
    name: '名前',
    date: '日時',
    replay: 'リプレイ',
    you: 'あなた',
    watch: (name) => `${name}のリプレイを見る`,
    ghost: (name) => `${name}のゴーストと走る`,
    loading: '読み込み中…',
    empty: 'まだ記録がありません。一番乗りのチャンスです。',
    failed: 'ランキングを読み込めませんでした。',
    retry: '再読み込み',
  },
});

export const BOARD_TITLES: Record<BoardName, string> = t.titles;

const FORMATS = { distance: formatMetres, lap: formatLapTime };

export interface BoardOptions {
  board: BoardName;
  signal: AbortSignal;
  /** Marks the row with this replay as the player's own. */
  ownReplayId?: string | null;
  rows?: number;
}

const iconLink = (name: IconName, label: string, href: string) =>
  h('a', { class: 'icon-button', href, title: label, 'aria-label': label }, icon(name));

function row({ rank, name, score, at, replayId }: BoardEntry, options: BoardOptions) {
  const isOwn = replayId !== null && replayId === options.ownReplayId;
  const id = replayId && encodeURIComponent(replayId);
  return h(
    'tr',
    { class: isOwn && 'own' },
    h('td', { class: 'rank' }, String(rank)),
    h('th', { scope: 'row' }, h('bdi', {}, name), isOwn && h('span', { class: 'tag' }, t.you)),
    h('td', { class: 'score' }, FORMATS[options.board](score)),
    h('td', { class: 'date' }, h('time', { datetime: at }, formatDateTime(new Date(at)))),
    h(
      'td',
      { class: 'links' },
      id && iconLink('play', t.watch(name), `/replay/${id}`),
      id &&
        options.board === 'lap' &&
        iconLink('ghost', t.ghost(name), `/play/car_race?ghost=${id}`),
    ),
  );
}

function table(entries: BoardEntry[], options: BoardOptions) {
  const { board, rows = BOARD_SIZE } = options;
  const columns = {
    rank: t.rank,
    name: t.name,
    score: t.scores[board],
    date: t.date,
    links: t.replay,
  };
  const headings = Object.entries(columns).map(([column, label]) =>
    h('th', { scope: 'col', class: column }, label),
  );
  return h(
    'table',
    { 'aria-label': t.titles[board] },
    h('thead', {}, h('tr', {}, ...headings)),
    h('tbody', {}, ...entries.slice(0, rows).map((entry) => row(entry, options))),
  );
}

/** A board that fetches itself. */
export function boardTable(options: BoardOptions): HTMLElement {
  const element = h('div', { class: 'board' });
  const note = (text: string) => h('p', { class: 'empty' }, text);

  function load() {
    fill(element, note(t.loading));
    fetchJson<BoardEntry[]>(`/api/leaderboards/${options.board}`, options.signal).then(
      (entries) => {
        fill(element, entries.length > 0 ? table(entries, options) : note(t.empty));
        element.querySelector('.own')?.scrollIntoView({ block: 'nearest' });
      },
      () => fill(element, note(t.failed), h('button', { class: 'button', onclick: load }, t.retry)),
    );
  }

  load();
  return element;
}
