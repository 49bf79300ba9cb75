import { type Child, h } from './dom.ts';
import { after, onAbort, childLifetime } from './lifetime.ts';
import { type Action, actionButton, panelEvents, topPanel } from './panel.ts';

const NOTICE_MS = 8000;
const NOTICE_WITH_ACTIONS_MS = 20_000;

const region = h('div', { class: 'notices', role: 'status' });

/** Notices are laid out by whatever is in front, so that they neither cover it nor are covered. */
function moveToFront() {
  const panel = topPanel();
  const front = panel && !panel.isDocked ? panel.element : document.querySelector('.stage');
  const parent = front ?? document.body;
  if (region.parentNode !== parent)
    parent.insertBefore(region, parent.querySelector(':scope > h2'));
}

moveToFront();
panelEvents.addEventListener('change', moveToFront);
new MutationObserver(moveToFront).observe(document.body, { childList: true });

/** A line that stays until the signal aborts. Its content may be changed. */
export function showNotice(text: Child, signal: AbortSignal, ...actions: Action[]): HTMLElement {
  const notice = h('p', { class: 'notice' }, text, ...actions.map(actionButton));
  region.append(notice);
  onAbort(signal, () => notice.remove());
  return notice;
}

/** A notice that goes by itself. */
export function flashNotice(text: string, signal: AbortSignal, ...actions: Action[]): void {
  const shown = childLifetime(signal);
  showNotice(text, shown.signal, ...actions);
  after(actions.length > 0 ? NOTICE_WITH_ACTIONS_MS : NOTICE_MS, shown.signal, () => shown.abort());
}
