import { strings } from '../i18n/language.ts';
import { h } from '../ui/dom.ts';
import { type Action, actionButton } from '../ui/panel.ts';
import { showPage, TO_LOBBY } from './page.ts';
import { type Setback, SETBACKS } from './setbacks.ts';

const t = strings({
  en: { loading: 'Loading…', reload: 'Reload' },
  ja: { loading: '読み込み中…', reload: '再読み込み' },
});

export const RELOAD: Action = { label: t.reload, run: () => location.reload(), primary: true };

const busy = (text: string) => h('p', { class: 'busy' }, text);

export function showLoading(title: string, signal: AbortSignal): void {
  const card = h('section', { class: 'card narrow' }, h('h1', {}, title), busy(t.loading));
  showPage(title, signal, card);
}

/** Says what went wrong and what can be done. `meanwhile` is what the page does by itself. */
export function showSetback(
  setback: Setback,
  actions: Action[],
  signal: AbortSignal,
  meanwhile?: string,
): void {
  const { title, text } = SETBACKS[setback];
  const card = h(
    'section',
    { class: 'card narrow', role: 'alert', 'data-setback': setback },
    h('h1', {}, title),
    h('p', {}, text),
    meanwhile && busy(meanwhile),
    h('div', { class: 'actions' }, ...[...actions, TO_LOBBY].map(actionButton)),
  );
  showPage(title, signal, card);
  card.querySelector<HTMLElement>('.primary')?.focus();
}
