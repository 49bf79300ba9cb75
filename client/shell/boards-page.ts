import type { Chosen, OptionValue } from '../../engine/options.ts';
import type { GameEntry } from '../games/game-client.ts';
import { strings } from '../i18n/language.ts';
import { link } from '../ui/address.ts';
import { type BoardLook, boardTable } from '../ui/board.ts';
import { choiceRows } from '../ui/choices.ts';
import { fill, h } from '../ui/dom.ts';
import { childLifetime } from '../ui/lifetime.ts';
import { actionButton } from '../ui/panel.ts';
import { allBoards, type Entries } from './entries.ts';
import { RANKINGS_TITLE, showPage, showUnknownPage } from './page.ts';

const t = strings({
  en: {
    proof: 'Every record comes with its replay. Open one, and your browser checks the score.',
    none: 'The games here keep no rankings.',
    open: 'Open a replay file',
  },
  ja: {
    proof: 'すべての記録にリプレイが付いています。開くと、ブラウザがスコアを検証します。',
    none: 'ここのゲームにはランキングがありません。',
    open: 'リプレイファイルを開く',
  },
});

/** A board's table, under the choice of a variant if its game has options. */
function variants(
  { game, labelOf }: GameEntry,
  board: BoardLook,
  signal: AbortSignal,
): HTMLElement[] {
  const holder = h('div');
  const variant: Chosen = {};
  let shown: AbortController | undefined;
  function showTable() {
    shown?.abort();
    shown = childLifetime(signal);
    fill(holder, boardTable({ board, variant: { ...variant }, signal: shown.signal }));
  }
  function onChoose(name: string, value: OptionValue) {
    variant[name] = value;
    showTable();
  }
  showTable();
  return [...choiceRows({ choices: game.options, chosen: variant, labelOf, onChoose }), holder];
}

/** Without an address: the first board. */
export function showBoard(
  entries: Entries,
  address: string | undefined,
  signal: AbortSignal,
): void {
  const boards = allBoards(entries);
  const board = address === undefined ? boards[0] : boards.find((each) => each.address === address);
  if (address !== undefined && !board) return showUnknownPage(signal);
  const entry = entries.find((each) => board && each.boards?.includes(board));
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
      h('p', { class: 'hint' }, board ? t.proof : t.none),
      h('div', { class: 'actions tabs' }, ...tabs),
      ...(entry && board ? variants(entry, board, signal) : []),
      h('div', { class: 'actions' }, actionButton({ label: t.open, run: '/replay' })),
    ),
  );
}
