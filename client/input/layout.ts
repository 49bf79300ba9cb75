// Which key, gamepad control or touch control gives each part of a game's input.
import { ALL_BUTTONS, Button } from '../../engine/buttons.ts';
import type { InputFields, Vector } from '../../engine/input.ts';

/** The most that a keyboard and a gamepad both have. */
const STICKS = 2;
/** A pad's fire and brake take the gamepad's first two buttons. */
const SLOTS_OF_PAD = 2;

/** What one device holds, before it means anything to a game. */
export interface Held {
  /** As `Button` bits. */
  pad: number;
  /** Bit n is the button in slot n. */
  slots: number;
  sticks: readonly Vector[];
}

export const NOTHING_HELD: Held = { pad: 0, slots: 0, sticks: [] };

/** Arrows, as `Button` bits, push a stick all the way. */
export function stickOf(arrows: number): Vector {
  const way = (less: number, more: number) => Math.sign(arrows & more) - Math.sign(arrows & less);
  return { x: way(Button.LEFT, Button.RIGHT), y: way(Button.UP, Button.DOWN) };
}

export interface Controls {
  /** The `Button` bits in use. */
  pad: number;
  sticks: { label: string; index: number }[];
  buttons: { label: string; slot: number }[];
  inputOf(held: Held): Record<string, unknown>;
}

/** In the order of declaring. An axis is half of a stick: first sideways, then up and down. */
export function controlsFor(
  fields: InputFields,
  labelOf: (name: string) => string = String,
  padButtons = ALL_BUTTONS,
): Controls {
  const ofKind = (kind: string) =>
    Object.keys(fields).filter((name) => fields[name]?.kind === kind);
  const readers = new Map<string, (held: Held) => unknown>();
  const stickAt = ({ sticks }: Held, index: number) => sticks[index] ?? { x: 0, y: 0 };

  let pad = 0;
  for (const name of ofKind('pad')) {
    pad |= fields[name]?.pack(padButtons) ?? 0;
    readers.set(name, (held) => held.pad & padButtons);
  }
  const buttons = ofKind('button').map((name, index) => {
    const slot = index + (pad ? SLOTS_OF_PAD : 0);
    readers.set(name, (held) => (held.slots & (1 << slot)) !== 0);
    return { label: labelOf(name), slot };
  });

  // A pad has the arrows already.
  const stickNames: string[][] = pad ? [[]] : [];
  for (const name of ofKind('stick')) {
    const index = stickNames.push([name]) - 1;
    readers.set(name, (held) => stickAt(held, index));
  }
  ofKind('axis').forEach((name, count) => {
    const way = count % 2 === 0 ? 'x' : 'y';
    if (way === 'x') stickNames.push([]);
    const index = stickNames.length - 1;
    stickNames[index]?.push(name);
    readers.set(name, (held) => stickAt(held, index)[way]);
  });
  if (stickNames.length > STICKS) {
    throw new Error(`The page has ${STICKS} sticks, of which a pad takes one and an axis half.`);
  }

  return {
    pad,
    buttons,
    sticks: stickNames.flatMap((names, index) =>
      names.length > 0 ? { label: names.map((name) => labelOf(name)).join(' / '), index } : [],
    ),
    inputOf: (held) => Object.fromEntries([...readers].map(([name, read]) => [name, read(held)])),
  };
}

/** Several devices as one. Of their sticks, the one that is pushed furthest counts. */
export function together(devices: Held[]): Held {
  const furthest = (index: number) =>
    devices
      .flatMap(({ sticks }) => sticks[index] ?? [])
      .reduce((a, b) => (Math.hypot(b.x, b.y) > Math.hypot(a.x, a.y) ? b : a), { x: 0, y: 0 });
  return {
    pad: devices.reduce((all, { pad }) => all | pad, 0),
    slots: devices.reduce((all, { slots }) => all | slots, 0),
    sticks: Array.from({ length: STICKS }, (_, index) => furthest(index)),
  };
}
