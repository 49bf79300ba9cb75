import { Button } from '../../engine/buttons.ts';
import { onAbort } from '../ui/lifetime.ts';
import { type Controls, type Held, stickOf, together } from './layout.ts';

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

/** By slot, the indexes in the standard layout: A or the right trigger, B or the left, and so on. */
const SLOT_BUTTONS = [[0, 7], [1, 6], [3, 4], [2, 5], [10], [11]];

const POLL_MS = 10;
const SIDEWAYS_DEAD_ZONE = 0.35;
/** Wider, so that steering with the stick does not brake by accident. */
const VERTICAL_DEAD_ZONE = 0.65;
/** An analog stick at rest is seldom quite in the middle. */
const ANALOG_DEAD_ZONE = 0.15;

type Listener = (held: number, justPressed: number) => void;

const listeners = new Set<Listener>();
const pollListeners = new Set<(pads: Gamepad[]) => void>();
let timer: ReturnType<typeof setInterval> | undefined;
let lastHeld = 0;

const pressedOn = ({ buttons }: Gamepad) =>
  buttons.reduce((all, { pressed }, i) => all | (pressed ? (PAD_BUTTONS[i] ?? 0) : 0), 0);

function read(pad: Gamepad) {
  const [x = 0, y = 0] = pad.axes;
  let held = pressedOn(pad);
  if (Math.abs(x) > SIDEWAYS_DEAD_ZONE) held |= x < 0 ? Pad.LEFT : Pad.RIGHT;
  if (Math.abs(y) > VERTICAL_DEAD_ZONE) held |= y < 0 ? Pad.UP : Pad.DOWN;
  return held;
}

function poll() {
  const pads = navigator.getGamepads().filter((pad) => pad !== null);
  if (pads.length === 0) clearInterval(timer);
  const heard = document.hasFocus() ? pads : [];
  const held = heard.reduce((all, pad) => all | read(pad), 0);
  if (held !== lastHeld) {
    const justPressed = held & ~lastHeld;
    lastHeld = held;
    for (const listener of [...listeners]) listener(held, justPressed);
  }
  for (const listener of pollListeners) listener(heard);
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

/** Reports what all gamepads together hold, on every look at them. */
export function watchGamepad(
  { pad: used }: Controls,
  signal: AbortSignal,
  report: (held: Held) => void,
): void {
  const listener = (pads: Gamepad[]) => report(together(pads.flatMap((pad) => heldOn(pad, used))));
  pollListeners.add(listener);
  onAbort(signal, () => pollListeners.delete(listener));
}

/** The directional pad counts as a second device, which also pushes the first stick. */
function heldOn(pad: Gamepad, used: number): Held[] {
  const isPressed = (index: number) => pad.buttons[index]?.pressed;
  const slots = SLOT_BUTTONS.reduce(
    (all, indexes, slot) => all | (indexes.some(isPressed) ? 1 << slot : 0),
    0,
  );
  const sticks = [0, 2].map((first) => {
    const [x = 0, y = 0] = pad.axes.slice(first);
    const push = Math.hypot(x, y);
    const share =
      push > ANALOG_DEAD_ZONE ? (push - ANALOG_DEAD_ZONE) / (1 - ANALOG_DEAD_ZONE) / push : 0;
    return { x: x * share, y: y * share };
  });
  return [
    { pad: padToButtons(read(pad), used), slots, sticks },
    { pad: 0, slots: 0, sticks: [stickOf(pressedOn(pad))] },
  ];
}

/** `used` is the buttons that the game has: where nothing is fired, A accelerates. */
function padToButtons(held: number, used: number): number {
  let buttons = held & (DIRECTIONS | Button.FIRE);
  if (held & Pad.THROTTLE) buttons |= Button.UP;
  if (held & (Pad.BRAKE | Pad.B)) buttons |= Button.DOWN;
  if (held & Pad.A) buttons |= used & Button.FIRE ? Button.FIRE : Button.UP;
  return buttons;
}
