import { BOARD_NAMES, type BoardName } from '../../schema/api.ts';
import { strings } from '../i18n/language.ts';
import { BOARD_TITLES, boardTable } from '../ui/board.ts';
import { h } from '../ui/dom.ts';
import { actionButton } from '../ui/panel.ts';
import { RANKINGS_TITLE, showPage } from './page.ts';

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

export function showBoard(board: BoardName, signal: AbortSignal): void {
  const tabs = BOARD_NAMES.map((name) =>
    h(
      'a',
      { class: 'button', href: `/boards/${name}`, 'aria-current': name === board && 'page' },
      BOARD_TITLES[name],
    ),
  );
  showPage(
    BOARD_TITLES[board],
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
