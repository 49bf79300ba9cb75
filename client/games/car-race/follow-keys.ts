import { Button } from '../../../engine/buttons.ts';
import { onGamepad, Pad } from '../../input/gamepad.ts';
import { isShortcut, KEY_BUTTONS } from '../../input/keyboard.ts';
import { topPanel } from '../../ui/panel.ts';

/** Left and right, which someone without a car has no other use for, go from car to car. */
export function onSideways(signal: AbortSignal, step: (by: number) => void): void {
  function press(isLeft: boolean, isRight: boolean) {
    if (topPanel()?.isDocked ?? true) step(Number(isRight) - Number(isLeft));
  }
  function onKey(event: KeyboardEvent) {
    const button = event.repeat || isShortcut(event) ? undefined : KEY_BUTTONS[event.code];
    press(button === Button.LEFT, button === Button.RIGHT);
  }
  addEventListener('keydown', onKey, { signal });
  onGamepad(signal, (_held, pressed) => press(pressed === Pad.LEFT, pressed === Pad.RIGHT));
}
