import { isNpc } from '../../../../games/car-race/car.ts';
import { formatLapTime } from '../../../i18n/format.ts';
import { fill, h } from '../../../ui/dom.ts';
import { after, childLifetime } from '../../../ui/lifetime.ts';
import type { Moment } from '../moments.ts';
import { t } from '../strings.ts';

const SHOWN_MS = 2400;

function wordsFor(moment: Moment): [headline: string, detail?: string] | undefined {
  const { car } = moment;
  switch (moment.type) {
    case 'start':
      return [t.go];
    case 'longest-run':
      return [t.longestRun];
    case 'crash':
      return moment.isFollowed && !isNpc(car) ? [t.crash, t.livesLeft(car.lives)] : undefined;
    case 'lap': {
      const headlines = { plain: t.lap(car.laps + 1), best: t.bestLap, record: t.recordLap };
      return [headlines[moment.merit], formatLapTime(car.lastLapMs)];
    }
  }
}

export function callouts(signal: AbortSignal) {
  const element = h('div', { class: 'hud centre race-callouts', role: 'status' });
  let showing: AbortController | undefined;
  return {
    element,
    announce(moment: Moment): void {
      const [headline, detail] = wordsFor(moment) ?? [];
      if (!headline) return;
      fill(
        element,
        h('p', { class: 'callout' }, headline),
        detail && h('b', { class: 'hud-box' }, detail),
      );
      showing?.abort();
      showing = childLifetime(signal);
      after(SHOWN_MS, showing.signal, () => fill(element));
    },
  };
}
