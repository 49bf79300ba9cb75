import type { Verified } from '../../engine/replay/verify.ts';
import { h } from '../ui/dom.ts';
import { openPanel } from '../ui/panel.ts';
import type { Caption } from './look.ts';
import { t } from './strings.ts';

const row = (label: string, value: Node | string) =>
  h('div', {}, h('dt', {}, label), h('dd', {}, value));

/** What this browser worked out. Names are kept apart from it: a file's author can write any. */
export function verdict(
  verified: Verified,
  { figures, details = [] }: Caption,
  parent: HTMLElement,
  signal: AbortSignal,
): HTMLElement {
  function explain() {
    const panel = openPanel({
      parent,
      signal,
      title: t.whatWasChecked,
      body: [
        h(
          'div',
          { class: 'replay-evidence', tabindex: 0 },
          h('p', {}, t.checked),
          h(
            'dl',
            {},
            row(t.result, figures.join(' · ')),
            ...details.map(([label, value]) => row(label, value)),
            row(t.finalState, verified.stateHash),
          ),
          h('p', {}, t.notChecked),
          h('dl', {}, ...verified.standings.map(({ name }) => row(t.name, h('bdi', {}, name)))),
        ),
      ],
      actions: [{ label: t.close, run: () => panel.close(), primary: true }],
      modal: true,
      dismissible: true,
    });
  }

  return h(
    'button',
    { class: 'replay-verdict', title: t.whatWasChecked, onclick: explain },
    h('strong', {}, `✓ ${t.verified}`),
    ` ${figures.join(' · ')} `,
    h('small', {}, t.namesUnchecked),
  );
}
