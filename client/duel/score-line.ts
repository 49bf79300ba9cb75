import { formatNumber } from '../i18n/format.ts';
import { h, picture } from '../ui/dom.ts';
import type { Scorer } from './duel.ts';
import { t } from './strings.ts';

export function scoreRow(side: Scorer & { waits?: boolean }): HTMLElement {
  const { name, score, emblem, colour, isBot, isAway, isVacant } = side;
  const isOwn = side.isOwn && !side.waits;
  const tag = isAway ? t.away : isOwn ? t.you : isBot && t.bot;
  const kind = isOwn ? 'tag' : isBot && name === t.botName ? 'tag plain obvious' : 'tag plain';
  const row = h(
    'p',
    { class: isVacant ? 'duel-side vacant' : 'duel-side' },
    picture(emblem, 'duel-emblem'),
    h('bdi', { class: 'duel-name' }, name),
    tag && h('span', { class: kind }, tag),
    h('strong', { class: 'duel-points' }, formatNumber(score)),
  );
  row.style.setProperty('--side', colour);
  return row;
}
