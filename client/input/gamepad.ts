import { Button } from '../../engine/buttons.ts';
import { onAbort } from '../ui/lifetime.ts';

/** A gamepad's controls as bits. The directions have the same bits as `Button`'s. */
export const Pad = { ...Button, A: 32, B: 64, START: 128, THROTTLE: 256, BRAKE: 512 } as const;

export const DIRECTIONS = Button.UP | Button.DOWN | Button.LEFT | Button.RIGHT;

/** By index in the standard layout. */
const PAD_BUTTONS: Partial<Record<number, number>> = {
  0: Pad.A,
  1: Pad.B,
  2: Pad.FIRE,
  5: Pad.FIRE,
  6: Pad.BRAKE,
  7: Pad.THROTTLE,
  9: Pad.START,
  12: Pad.UP,
  13: Pad.DOWN,
  14: Pad.LEFT,
  15: Pad.RIGHT,
};

const POLL_MS = 10;
const SIDEWAYS_DEAD_ZONE = 0.35;
/** Wider, so that steering with the stick does not brake by accident. */
const VERTICAL_DEAD_ZONE = 0.65;

type Listener = (held: number, justPressed: number) => void;

const listeners = new Set<Listener>();
let timer: ReturnType<typeof setInterval> | undefined;
let lastHeld = 0;

function read({ buttons, axes: [x = 0, y = 0] }: Gamepad) {
  let held = buttons.reduce(
    (all, { pressed }, i) => all | (pressed ? (PAD_BUTTONS[i] ?? 0) : 0),
    0,
  );
  if (Math.abs(x) > SIDEWAYS_DEAD_ZONE) held |= x < 0 ? Pad.LEFT : Pad.RIGHT;
  if (Math.abs(y) > VERTICAL_DEAD_ZONE) held |= y < 0 ? Pad.UP : Pad.DOWN;
  return held;
}

function poll() {
  const pads = navigator.getGamepads().filter((pad) => pad !== null);
  if (pads.length === 0) clearInterval(timer);
  const held = document.hasFocus() ? pads.reduce((all, pad) => all | read(pad), 0) : 0;
  if (held === lastHeld) return;
  const justPressed = held & ~lastHeld;
  lastHeld = held;
  for (const listener of [...listeners]) listener(held, justPressed);
}

addEventListener('gamepadconnected', () => {
  clearInterval(timer);
  timer = setInterval(poll, POLL_MS);
});

/** Hears every change of what all gamepads together hold, as `Pad` bits. */
export function onGamepad(signal: AbortSignal, listener: Listener): void {
  listeners.add(listener);
  onAbort(signal, () => listeners.delete(listener));
}

/** `used` is the buttons that the game has: where nothing is fired, A accelerates. */
export function padToButtons(held: number, used: number): number {
  let buttons = held & (DIRECTIONS | Button.FIRE);
  if (held & Pad.THROTTLE) buttons |= Button.UP;
  if (held & (Pad.BRAKE | Pad.B)) buttons |= Button.DOWN;
  if (held & Pad.A) buttons |= used & Button.FIRE ? Button.FIRE : Button.UP;
  return buttons;
}
