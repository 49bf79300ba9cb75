import { link } from './address.ts';
import { type Child, h } from './dom.ts';
import { ignoreLatePresses } from './late-presses.ts';
import { onAbort, childLifetime } from './lifetime.ts';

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
  /** Only its actions show, in a bar at the foot of the game. The arrows stay with the game. */
  docked?: boolean;
  /** It opens by itself as play ends, so it ignores presses that were meant for the game. */
  followsPlay?: boolean;
  /** `clearForPlay` closes it. */
  closesForPlay?: boolean;
}

export interface Panel {
  element: HTMLDialogElement;
  /** Aborted once the panel has closed. */
  signal: AbortSignal;
  isDocked: boolean;
  /** Where the arrows move the focus. Nothing while they must leave it alone. */
  arrowScope: HTMLElement | undefined;
  addAction: (action: Action) => HTMLElement;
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

/** Call it as a match begins, to close what would hide it, such as an invitation. */
export function clearForPlay(): void {
  for (const { panel } of open.filter(({ options }) => options.closesForPlay)) panel.close();
}

function showTopmost() {
  for (const { panel } of open) panel.element.classList.toggle('covered', panel !== topPanel());
}

export function actionButton({ label, run, primary }: Action): HTMLElement {
  const props = { class: primary ? 'button primary' : 'button', autofocus: primary };
  return typeof run === 'string'
    ? link(run, props, label)
    : h('button', { ...props, type: 'button', onclick: run }, label);
}

export function openPanel(options: PanelOptions): Panel {
  const { parent, signal, title, body = [], actions = [], wide, modal, docked = false } = options;
  const titleId = `panel-title-${++panelsMade}`;
  const buttons = h('div', { class: 'actions', role: 'group' }, ...actions.map(actionButton));
  const element = h(
    'dialog',
    {
      class: docked ? 'panel docked' : wide ? 'panel wide' : 'panel',
      'aria-labelledby': titleId,
      oncancel: (event) => event.preventDefault(),
    },
    h('h2', { id: titleId, class: docked && 'visually-hidden' }, title),
    body.length > 0 && h('div', { class: 'panel-body' }, ...body),
    actions.length > 0 && buttons,
  );
  const life = childLifetime(signal);
  const panel: Panel = {
    element,
    signal: life.signal,
    isDocked: docked,
    arrowScope: docked || options.followsPlay ? undefined : element,
    addAction: (action) => buttons.appendChild(actionButton(action)),
    close: () => life.abort(),
  };
  const entry = { panel, options };
  if (options.followsPlay) {
    buttons.setAttribute('aria-disabled', 'true');
    ignoreLatePresses(element, life.signal, () => {
      buttons.removeAttribute('aria-disabled');
      // Not the body: one more tap of the throttle would take the focus off the first action.
      if (!docked) panel.arrowScope = buttons;
    });
  }

  parent.append(element);
  if (modal) element.showModal();
  else element.show();
  open.push(entry);
  showTopmost();
  panelEvents.dispatchEvent(new Event('change'));

  onAbort(life.signal, () => {
    open.splice(open.indexOf(entry), 1);
    showTopmost();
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
