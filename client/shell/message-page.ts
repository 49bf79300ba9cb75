import { strings } from '../i18n/language.ts';
import { h } from '../ui/dom.ts';
import { after } from '../ui/lifetime.ts';
import { type Action, actionButton } from '../ui/panel.ts';
import { showPage, TO_LOBBY } from './page.ts';
import { PROBLEM_TEXTS } from './problem-texts/index.ts';
import { type Problem, REMEDIES } from './problems.ts';

const t = strings({
  en: {
    loading: 'Loading…',
    slow: 'The server is not answering, or your connection is slow. Still trying…',
    retrying: 'Trying again automatically…',
    reload: 'Reload',
  },
  ja: {
    loading: '読み込み中…',
    slow: 'サーバーが応答していないか、通信が遅くなっています。引き続き試しています…',
    retrying: '自動で再試行しています…',
    reload: '再読み込み',
  },
});

/** A download from a frozen server never fails, so the page must notice by itself. */
const SLOW_LOADING_MS = 6000;

const RELOAD: Action = { label: t.reload, run: () => location.reload(), primary: true };

const busy = (text: string) => h('p', { class: 'busy', role: 'status' }, text);
const buttons = (...actions: Action[]) =>
  h('div', { class: 'actions' }, ...actions.map(actionButton));

export function showLoading(title: string, signal: AbortSignal): void {
  const progress = busy(t.loading);
  const card = h('section', { class: 'card narrow' }, h('h1', {}, title), progress);
  showPage(title, signal, card);
  after(SLOW_LOADING_MS, signal, () => {
    progress.textContent = t.slow;
    card.append(buttons(TO_LOBBY));
  });
}

interface ProblemOptions {
  actions?: Action[];
  /** The page is trying again by itself. */
  isRetrying?: boolean;
  /** Shown under the explanation. */
  detail?: HTMLElement;
}

/** Says what went wrong and what can be done. */
export function showProblem(
  problem: Problem,
  signal: AbortSignal,
  { actions = [], isRetrying, detail }: ProblemOptions = {},
): void {
  const { title, text } = PROBLEM_TEXTS[problem];
  const card = h(
    'section',
    { class: 'card narrow', role: 'alert', 'data-problem': problem },
    h('h1', {}, title),
    h('p', {}, text),
    detail,
    isRetrying && busy(t.retrying),
    buttons(...(REMEDIES[problem] === 'reload' ? [RELOAD] : actions), TO_LOBBY),
  );
  showPage(title, signal, card);
  card.querySelector<HTMLElement>('.primary')?.focus();
}
