import { dismissPanel, topPanel } from '../ui/panel.ts';
import { defaultIn, focusedIn, moveFocus } from './focus.ts';
import { DIRECTIONS, onGamepad, Pad } from './gamepad.ts';
import { isComposing, isShortcut, KEY_BUTTONS } from './keyboard.ts';
import { mashingDetector } from './mashing.ts';

const SIDEWAYS = Pad.LEFT | Pad.RIGHT;
/** A gamepad has to cross a slider in a few presses, however fine its steps. */
const SLIDER_PRESSES = 20;

/** Closes the top panel, or else opens the game's menu. */
function toggleMenu() {
  if (dismissPanel() || document.querySelector(':modal')) return;
  document.querySelector<HTMLElement>('[data-opens-menu]')?.click();
}

function onKey(event: KeyboardEvent) {
  if (event.defaultPrevented || isComposing(event) || isShortcut(event)) return;
  if (event.key === 'Escape') {
    event.preventDefault();
    if (!event.repeat) toggleMenu();
    return;
  }
  const panel = topPanel();
  if (!panel) return;
  const direction = (KEY_BUTTONS[event.code] ?? 0) & DIRECTIONS;
  const isForField = !event.code.startsWith('Arrow') || direction & SIDEWAYS;
  if (direction && !(event.target instanceof HTMLInputElement && isForField)) {
    event.preventDefault();
    if (panel.arrowScope) moveFocus(panel.arrowScope, direction);
  } else if (event.key === 'Enter' || event.code === 'Space') {
    // A key that is held since before the panel opened, or since the last one, chooses nothing.
    if (event.repeat && !(event.target instanceof HTMLInputElement)) return event.preventDefault();
    const focused = focusedIn(document.body);
    // Browsers take Space for a button, but not for a link that looks like one.
    if (focused && !(focused instanceof HTMLAnchorElement && event.code === 'Space')) return;
    event.preventDefault();
    (focused ?? panel.element.querySelector<HTMLElement>('.primary'))?.click();
  }
}

function slide(slider: HTMLInputElement, direction: number) {
  const stride = (Number(slider.max) - Number(slider.min)) / SLIDER_PRESSES;
  const step = Math.max(stride, Number(slider.step) || 0);
  slider.valueAsNumber += direction & Pad.LEFT ? -step : step;
  slider.dispatchEvent(new Event('input', { bubbles: true }));
}

function confirm(control: HTMLElement | undefined) {
  if (control instanceof HTMLInputElement && control.form) control.form.requestSubmit();
  else control?.click();
}

const isFiring = mashingDetector();

function onPad(_held: number, pressed: number) {
  // Browsers show focus rings after a key, but know nothing of gamepads.
  if (pressed) document.body.classList.add('gamepad');
  if (pressed & Pad.START) return toggleMenu();
  const panel = topPanel();
  const scope = panel?.element ?? (document.querySelector('.playing') ? null : document.body);
  const isConfirming = pressed & Pad.A && !isFiring(scope !== null);
  if (!scope) return;
  const focused = focusedIn(scope);
  if (focused instanceof HTMLInputElement && focused.type === 'range' && pressed & SIDEWAYS) {
    slide(focused, pressed);
  } else if (pressed & DIRECTIONS) {
    const arrowScope = panel ? panel.arrowScope : scope;
    if (arrowScope) moveFocus(arrowScope, pressed & DIRECTIONS);
  } else if (isConfirming) confirm(focused ?? defaultIn(scope));
  else if (pressed & Pad.B) dismissPanel();
}

/** Lets arrow keys work panels, and a gamepad work every page and panel. */
export function operateMenus(signal: AbortSignal): void {
  addEventListener('keydown', onKey, { signal });
  onGamepad(signal, onPad);
}
