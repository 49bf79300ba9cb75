import { fill, h } from '../../../ui/dom.ts';
import { after, childLifetime } from '../../../ui/lifetime.ts';

const SHOWN_MS = 2400;

export type Call = [headline: string, detail?: string];

export function callouts(signal: AbortSignal) {
  const element = h('div', { class: 'race-callouts', role: 'status' });
  let showing: AbortController | undefined;
  return {
    element,
    announce([headline, detail]: Call): void {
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
