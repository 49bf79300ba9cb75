import { Button } from '../../engine/buttons.ts';
import { topPanel } from '../ui/panel.ts';
import { mashingDetector } from './mashing.ts';

/** By physical position, so that WASD is ZQSD on a French keyboard. */
export const KEY_BUTTONS: Partial<Record<string, number>> = {
  ArrowUp: Button.UP,
  ArrowDown: Button.DOWN,
  ArrowLeft: Button.LEFT,
  ArrowRight: Button.RIGHT,
  KeyW: Button.UP,
  KeyS: Button.DOWN,
  KeyA: Button.LEFT,
  KeyD: Button.RIGHT,
  Space: Button.FIRE,
};

/** Safari ends a composition before its last key, which only the old key code then gives away. */
export const isComposing = (event: KeyboardEvent): boolean =>
  event.isComposing || event.keyCode === 229;

export const isShortcut = (event: KeyboardEvent): boolean =>
  event.ctrlKey || event.metaKey || event.altKey;

export function watchKeyboard(signal: AbortSignal, report: (buttons: number) => void): void {
  const held = new Set<string>();
  const isFiring = mashingDetector();
  const changed = () => report([...held].reduce((all, code) => all | (KEY_BUTTONS[code] ?? 0), 0));

  function releaseAll() {
    held.clear();
    changed();
  }

  function press(event: KeyboardEvent) {
    // macOS sends no keyup for any key while Command is down.
    if (event.key === 'Meta') releaseAll();
    if (!KEY_BUTTONS[event.code] || isShortcut(event)) return;
    if (event.target instanceof HTMLInputElement) return;
    const inMenu = topPanel() !== undefined;
    if (event.code === 'Space' && !isFiring(inMenu) && !held.has('Space')) return;
    if (!inMenu || event.code === 'Space' || held.has(event.code)) event.preventDefault();
    held.add(event.code);
    changed();
  }

  function release(event: KeyboardEvent) {
    if (!held.delete(event.code)) return;
    // A focused button would take the release of Space as a click.
    event.preventDefault();
    changed();
  }

  addEventListener('keydown', press, { signal, capture: true });
  addEventListener('keyup', release, { signal, capture: true });
  addEventListener('blur', releaseAll, { signal });
  document.addEventListener('visibilitychange', releaseAll, { signal });
}
