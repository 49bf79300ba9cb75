import type { VerifiedRun } from '../../games/replay/verify.ts';
import { formatLapTime, formatMetres } from '../i18n/format.ts';
import { h } from '../ui/dom.ts';
import { t } from './strings.ts';

/** What this browser worked out, with the laps and the fine print a click away. */
export function verdict(run: VerifiedRun): HTMLElement {
  const facts = [formatMetres(run.score)];
  if (run.laps > 0) facts.push(t.bestLap(formatLapTime(run.bestLapMs)));
  const row = (label: string, value: string) =>
    h('div', {}, h('dt', {}, label), h('dd', {}, value));
  return h(
    'details',
    { class: 'replay-verdict' },
    h(
      'summary',
      {},
      h('strong', {}, `✓ ${t.verified}`),
      ' ',
      h('bdi', {}, run.name),
      ` · ${facts.join(' · ')}`,
    ),
    h(
      'div',
      { class: 'replay-evidence', tabindex: 0 },
      h('p', { class: 'hint' }, t.proof),
      h(
        'dl',
        {},
        ...run.lapTimesMs.map((ms, index) => row(t.lap(index + 1), formatLapTime(ms))),
        row(t.finalState, run.stateHash),
      ),
    ),
  );
}
