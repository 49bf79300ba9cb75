import { h } from './dom.ts';
import { after, onAbort, within } from './lifetime.ts';

const NOTICE_MS = 8000;

const region = h('div', { class: 'notices', role: 'status' });
document.body.append(region);

/** A line over the page that stays until the signal aborts. Its text may be changed. */
export function showNotice(text: string, signal: AbortSignal): HTMLElement {
  const notice = h('p', { class: 'notice' }, text);
  region.append(notice);
  onAbort(signal, () => notice.remove());
  return notice;
}

/** A notice that goes by itself. */
export function flashNotice(text: string, signal: AbortSignal): void {
  const shown = within(signal);
  showNotice(text, shown.signal);
  after(NOTICE_MS, shown.signal, () => shown.abort());
}
