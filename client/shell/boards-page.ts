import { RATING_BOARD } from '../../engine/facts.ts';
import { boardOptions, type Choices, type Chosen, oneOf } from '../../engine/options.ts';
import type { BoardRow, Period } from '../../schema/players.ts';
import { reportButton } from '../account/report.ts';
import type { GameEntry, OptionPicking } from '../games/game-client.ts';
import { formatNumber } from '../i18n/format.ts';
import { language, strings } from '../i18n/language.ts';
import { link } from '../ui/address.ts';
import { type BoardLook, boardTable } from '../ui/board.ts';
import { choiceRows } from '../ui/choices.ts';
import { fill, h } from '../ui/dom.ts';
import { childLifetime } from '../ui/lifetime.ts';
import { actionButton } from '../ui/panel.ts';
import { RATING_LABEL } from '../ui/rating.ts';
import { allBoards, type Entries } from './entries.ts';
import { RANKINGS_TITLE, showPage, showUnknownPage } from './page.ts';

const t = strings({
  en: {
    proof: 'Every record comes with its replay. Open one, and your browser checks the score.',
    settled: 'A rating is listed once it has settled, and until its player has long been away.',
    noRatings: 'No rating has settled yet.',
    none: 'The games here keep no rankings.',
    open: 'Open a replay file',
    views: {
      period: 'Period',
      all: 'All time',
      week: 'This week',
      rows: 'Show',
      top: 'Top',
      me: 'Around me',
    },
    weekRule: 'A week begins on Monday at 00:00 UTC.',
    winners: 'Last week’s winners',
    noWinners: 'Nobody set a record last week.',
  },
  ja: {
    proof: 'すべての記録にリプレイが付いています。開くと、ブラウザがスコアを検証します。',
    settled: 'レートは安定すると掲載され、長くプレイしないと外れます。',
    noRatings: '安定したレートはまだありません。',
    none: 'ここのゲームにはランキングがありません。',
    open: 'リプレイファイルを開く',
    views: {
      period: '期間',
      all: '歴代',
      week: '今週',
      rows: '表示',
      top: '上位',
      me: '自分の順位',
    },
    weekRule: '週は月曜日の 00:00 UTC（日本時間 9:00）に始まります。',
    winners: '先週の入賞者',
    noWinners: '先週の記録はありません。',
  },
});

const WINNERS = 3;
const VIEWS = { period: oneOf('all', 'week'), rows: oneOf('top', 'me') };

function tables(board: BoardLook, variant: Chosen, view: Chosen, signal: AbortSignal) {
  const buttonFor = ({ name, playerId, replayId: matchId }: BoardRow) =>
    reportButton({ name, playerId, matchId: matchId ?? undefined }, signal);
  const shared = { board, variant, signal, buttonFor };
  const chosen = boardTable({
    ...shared,
    period: view.period as Period,
    isAroundMe: view.rows === 'me',
    emptyText: board.name === RATING_BOARD && view.rows !== 'me' ? t.noRatings : undefined,
  });
  if (view.period !== 'week') return [chosen];
  return [
    h('p', { class: 'hint' }, t.weekRule),
    chosen,
    h('h2', {}, t.winners),
    boardTable({ ...shared, period: 'last-week', rows: WINNERS, emptyText: t.noWinners }),
  ];
}

/** A board's table, under the choice of its variant, its period and its rows. */
function boardWithChoices(
  { game, labelOf, optionRows }: GameEntry,
  board: BoardLook,
  signal: AbortSignal,
) {
  const holder = h('div', { class: 'stack' });
  const [variant, view]: [Chosen, Chosen] = [{}, { period: 'all' }];
  let shown: AbortController | undefined;
  function show() {
    shown?.abort();
    shown = childLifetime(signal);
    fill(holder, ...tables(board, { ...variant }, view, shown.signal));
  }
  const picking = (chosen: Chosen): OptionPicking => ({
    chosen,
    onChoose(name, value) {
      chosen[name] = value;
      show();
    },
  });
  const rowsFor = (choices: Choices, chosen: Chosen, labelOf?: (word: string) => string) =>
    choiceRows({ choices, labelOf, ...picking(chosen) });
  show();
  const viewLabel = (word: string) => t.views[word as keyof typeof t.views];
  // A rating has no variants and no weeks.
  if (board.name === RATING_BOARD)
    return [...rowsFor({ rows: VIEWS.rows }, view, viewLabel), holder];
  const views = rowsFor(VIEWS, view, viewLabel);
  return [
    ...(optionRows?.(picking(variant)) ?? rowsFor(boardOptions(game.options), variant, labelOf)),
    h('div', { class: 'views' }, ...views),
    holder,
  ];
}

function ratingBoard({ game, title }: GameEntry): BoardLook {
  return {
    game: game.name,
    name: RATING_BOARD,
    address: `${game.name}/${RATING_BOARD}`,
    title: `${title[language]}: ${RATING_LABEL}`,
    scoreLabel: RATING_LABEL,
    format: formatNumber,
  };
}

/** Without an address: the first board. */
export function showBoard(
  entries: Entries,
  address: string | undefined,
  signal: AbortSignal,
): void {
  const ratingBoards = entries.filter(({ game }) => game.rated).map(ratingBoard);
  const boards = [...allBoards(entries), ...ratingBoards];
  const board = address === undefined ? boards[0] : boards.find((each) => each.address === address);
  if (address !== undefined && !board) return showUnknownPage(signal);
  const entry = entries.find(({ game }) => game.name === board?.game);
  const hint = board?.name === RATING_BOARD ? t.settled : t.proof;
  const tabs = boards.map((each) =>
    link(
      `/boards/${each.address}`,
      { class: 'button', 'aria-current': each === board && 'page' },
      each.title,
    ),
  );
  showPage(
    board?.title ?? RANKINGS_TITLE,
    signal,
    h(
      'section',
      { class: 'card medium' },
      h('h1', {}, RANKINGS_TITLE),
      h('p', { class: 'hint' }, board ? hint : t.none),
      h('div', { class: 'actions tabs' }, ...tabs),
      ...(entry && board ? boardWithChoices(entry, board, signal) : []),
      h('div', { class: 'actions' }, actionButton({ label: t.open, run: '/replay' })),
    ),
  );
}
