import type { BanNotice } from '../../schema/players.ts';
import { formatDateTime } from '../i18n/format.ts';
import { strings } from '../i18n/language.ts';
import { h } from '../ui/dom.ts';

const t = strings({
  en: {
    reason: 'The reason given',
    term: 'For how long',
    until: (time: string) => `Until ${time}`,
    forGood: 'For good',
  },
  ja: { reason: '理由', term: '期間', until: (time) => `${time}まで`, forGood: '無期限' },
});

const MINUTE_MS = 60_000;

export function banBox({ reason, until }: BanNotice): HTMLElement {
  // Rounded up, so that coming back at the time that is shown works.
  const end = until && new Date(Math.ceil(Date.parse(until) / MINUTE_MS) * MINUTE_MS);
  return h(
    'div',
    { class: 'last-result' },
    reason && h('h2', {}, t.reason),
    reason && h('p', { dir: 'auto' }, reason),
    h('h2', {}, t.term),
    h('p', {}, end ? t.until(formatDateTime(end)) : t.forGood),
  );
}
