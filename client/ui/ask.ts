import { type Child, h, type Props, setText } from './dom.ts';
import { form } from './form.ts';
import { openPanel } from './panel.ts';

export interface Question {
  title: string;
  body: Child[];
  yes: string;
  no: string;
  /** The panel closes once this resolves. */
  act: () => Promise<unknown>;
  /** Puts into words why `act` has rejected. */
  explain: (error: unknown) => string;
  signal: AbortSignal;
}

/** A modal panel that does something once it is confirmed. If that fails, what was typed stays. */
export function ask({ title, body, yes, no, act, explain, signal }: Question): void {
  const problem = h('p', { class: 'problem', role: 'alert' });
  let isActing = false;
  function confirm() {
    if (isActing) return;
    isActing = true;
    setText(problem, '');
    void act()
      .then(panel.close, (error: unknown) => setText(problem, explain(error)))
      .finally(() => (isActing = false));
  }
  const panel = openPanel({
    parent: document.body,
    signal,
    title,
    body: [form('stack', confirm, ...body, problem)],
    // Neither is primary, so that a stray Enter does nothing that cannot be undone.
    actions: [
      { label: no, run: () => panel.close() },
      { label: yes, run: confirm },
    ],
    modal: true,
    dismissible: true,
  });
}

export function textField(label: string, props: Props = {}) {
  const input = h('input', { autocomplete: 'off', ...props });
  return { input, element: h('label', { class: 'field' }, label, input) };
}
