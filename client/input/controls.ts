import { panelEvents, topPanel } from '../ui/panel.ts';
import { watchGamepad } from './gamepad.ts';
import { watchKeyboard } from './keyboard.ts';
import { type Controls, type Held, NOTHING_HELD, together } from './layout.ts';
import { watchTouch } from './touch.ts';

/**
 * Reports the input of all devices together, straight from their events, so that a slow frame
 * delays none of it. While a panel is open, nothing is held.
 */
export function watchControls(
  stage: HTMLElement,
  controls: Controls,
  signal: AbortSignal,
  report: (input: object) => void,
): void {
  const devices = new Map<string, Held>();
  const update = () =>
    report(controls.inputOf(topPanel() ? NOTHING_HELD : together([...devices.values()])));
  const from = (device: string) => (held: Held) => {
    devices.set(device, held);
    update();
  };

  watchKeyboard(controls, signal, from('keyboard'));
  watchTouch(stage, controls, signal, from('touch'));
  watchGamepad(controls, signal, from('gamepad'));
  panelEvents.addEventListener('change', update, { signal });
}
