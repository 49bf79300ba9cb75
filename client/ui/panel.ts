import { type Child, h } from './dom.ts';
import { onAbort, within } from './lifetime.ts';

export interface Action {
  label: string;
  /** A link if it is an address. The panel stays open unless this closes it. */
  run: string | (() => void);
  /** Drawn in gold and focused first, so that Enter, Space or a gamepad's A takes it. */
  primary?: boolean;
}

export interface PanelOptions {
  parent: HTMLElement;
  /** Closes the panel when it aborts. */
  signal: AbortSignal;
  title: string;
  body?: Child[];
  actions?: Action[];
  /** Room for a board. */
  wide?: boolean;
  /** Dims and disables the rest of the page, the game's toolbar too. */
  modal?: boolean;
  /** Escape, or a gamepad's B, closes it. */
  dismissible?: boolean;
}

export interface Panel {
  element: HTMLDialogElement;
  /** Aborted once the panel has closed. */
  signal: AbortSignal;
  close: () => void;
}

const open: { panel: Panel; options: PanelOptions }[] = [];
let panelsMade = 0;

/** Fires `change` when a panel opens or closes. */
export const panelEvents = new EventTarget();

const topmost = () => open.findLast(({ options }) => options.modal) ?? open.at(-1);

/** While there is one, keys and gamepads work its buttons and do not reach the game. */
export function topPanel(): Panel | undefined {
  return topmost()?.panel;
}

/** Closes the top panel if it allows that, and says whether it did. */
export function dismissPanel(): boolean {
  const top = topmost();
  if (!top?.options.dismissible) return false;
  top.panel.close();
  return true;
}

export function actionButton({ label, run, primary }: Action): HTMLElement {
  const props = { class: primary ? 'button primary' : 'button', autofocus: primary };
  return typeof run === 'string'
    ? h('a', { ...props, href: run }, label)
    : h('button', { ...props, type: 'button', onclick: run }, label);
}

export function openPanel(options: PanelOptions): Panel {
  const { parent, signal, title, body = [], actions = [], wide, modal } = options;
  const titleId = `panel-title-${++panelsMade}`;
  const element = h(
    'dialog',
    {
      class: wide ? 'panel wide' : 'panel',
      'aria-labelledby': titleId,
      oncancel: (event) => event.preventDefault(),
    },
    h('h2', { id: titleId }, title),
    body.length > 0 && h('div', { class: 'panel-body' }, ...body),
    actions.length > 0 && h('div', { class: 'actions' }, ...actions.map(actionButton)),
  );
  const life = within(signal);
  const panel = { element, signal: life.signal, close: () => life.abort() };
  const entry = { panel, options };

  parent.append(element);
  if (modal) element.showModal();
  else element.show();
  open.push(entry);
  panelEvents.dispatchEvent(new Event('change'));

  onAbort(life.signal, () => {
    open.splice(open.indexOf(entry), 1);
    element.close();
    element.remove();
    const below = topPanel()?.element;
    if (!below?.contains(document.activeElement)) {
      below?.querySelector<HTMLElement>('[autofocus]')?.focus();
    }
    panelEvents.dispatchEvent(new Event('change'));
  });
  return panel;
}
