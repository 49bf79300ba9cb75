import { strings } from '../i18n/language.ts';
import { h } from '../ui/dom.ts';
import { limitedLifetime } from '../ui/lifetime.ts';
import { showNotice } from '../ui/notice.ts';

const t = strings({ en: { from: 'From the operator: ' }, ja: { from: '管理者より：' } });

/** Long enough to read the longest between two corners. */
const SHOWN_MS = 20_000;

export function showAnnouncement(text: string, signal: AbortSignal): void {
  const line = h('span', { class: 'announcement' }, h('strong', {}, t.from), h('bdi', {}, text));
  showNotice(line, limitedLifetime(SHOWN_MS, signal).signal);
}
