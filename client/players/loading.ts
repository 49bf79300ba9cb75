import { explainFailure } from '../account/failures.ts';
import { ApiFailure } from '../ui/api.ts';
import { type Child, fill, h } from '../ui/dom.ts';
import { after } from '../ui/lifetime.ts';
import { t } from './strings.ts';

const RETRY_MS = 3000;

/** Fills an element with what `load` gives. While the server is away, it says so and keeps trying. */
export function fillWhenLoaded(
  element: HTMLElement,
  signal: AbortSignal,
  load: () => Promise<Child[]>,
) {
  function attempt() {
    load().then(
      (children) => fill(element, ...children),
      (error: unknown) => {
        const isFinal = error instanceof ApiFailure && error.code < 429;
        const text = isFinal ? explainFailure(error) : t.retrying;
        fill(element, card(h('p', { class: isFinal ? 'problem' : 'busy', role: 'status' }, text)));
        if (!isFinal) after(RETRY_MS, signal, attempt);
      },
    );
  }
  if (!element.firstChild)
    fill(element, card(h('p', { class: 'busy', role: 'status' }, t.loading)));
  attempt();
}

export const card = (...children: Child[]) => h('section', { class: 'card medium' }, ...children);
