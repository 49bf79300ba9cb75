import { panelEvents, topPanel } from '../ui/panel.ts';
import { onGamepad, padToButtons } from './gamepad.ts';
import { watchKeyboard } from './keyboard.ts';
import { watchTouch } from './touch.ts';

/**
 * Reports the buttons held on all devices together, straight from their events, so that a slow
 * frame delays no input. While a panel is open, none is held.
 */
export function watchControls(
  stage: HTMLElement,
  used: number,
  signal: AbortSignal,
  report: (buttons: number) => void,
): void {
  const held = { keyboard: 0, gamepad: 0, touch: 0 };
  const update = () => report(topPanel() ? 0 : (held.keyboard | held.gamepad | held.touch) & used);
  const from = (device: keyof typeof held) => (buttons: number) => {
    held[device] = buttons;
    update();
  };

  watchKeyboard(signal, from('keyboard'));
  watchTouch(stage, used, signal, from('touch'));
  onGamepad(signal, (pad) => from('gamepad')(padToButtons(pad, used)));
  panelEvents.addEventListener('change', update, { signal });
}
