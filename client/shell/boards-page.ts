import { strings } from '../i18n/language.ts';
import { boardTable } from '../ui/board.ts';
import { h } from '../ui/dom.ts';
import { actionButton } from '../ui/panel.ts';
import { allBoards, type Entries } from './entries.ts';
import { RANKINGS_TITLE, showPage, showUnknownPage } from './page.ts';

const t = strings({
  en: {
    proof: 'Every record comes with its replay. Open one, and your browser checks the score.',
    open: 'Open a replay file',
  },
  ja: {
    proof: 'すべての記録にリプレイが付いています。開くと、ブラウザがスコアを検証します。',
    open: 'リプレイファイルを開く',
  },
});

/** Without a name: the first board. */
export function showBoard(entries: Entries, name: string | undefined, signal: AbortSignal): void {
  const boards = allBoards(entries);
  const board = name === undefined ? boards[0] : boards.find((each) => each.name === name);
  if (!board) return showUnknownPage(signal);
  const tabs = boards.map((each) =>
    h(
      'a',
      { class: 'button', href: `/boards/${each.name}`, 'aria-current': each === board && 'page' },
      each.title,
    ),
  );
  showPage(
    board.title,
    signal,
    h(
      'section',
      { class: 'card medium' },
      h('h1', {}, RANKINGS_TITLE),
      h('p', { class: 'hint' }, t.proof),
      h('div', { class: 'actions tabs' }, ...tabs),
      boardTable({ board, signal }),
      h('div', { class: 'actions' }, actionButton({ label: t.open, run: '/replay' })),
    ),
  );
}
