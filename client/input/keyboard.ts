import { Button } from '../../engine/buttons.ts';
import { topPanel } from '../ui/panel.ts';
import { type Controls, type Held, stickOf } from './layout.ts';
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

const SECOND_STICK_KEYS: typeof KEY_BUTTONS = {
  KeyI: Button.UP,
  KeyK: Button.DOWN,
  KeyJ: Button.LEFT,
  KeyL: Button.RIGHT,
};

/** By slot. */
const SLOT_KEYS = [
  'Space',
  ...[...'EQRFZXC'].map((letter) => `Key${letter}`),
  ...[...'1234567890'].map((digit) => `Digit${digit}`),
];

export const keyName = (slot: number): string => SLOT_KEYS[slot]?.replace(/^(Key|Digit)/, '') ?? '';

function heldBy(codes: string[]): Held {
  const buttonsOf = (keys: typeof KEY_BUTTONS) =>
    codes.reduce((all, code) => all | (keys[code] ?? 0), 0);
  const pad = buttonsOf(KEY_BUTTONS);
  const slots = SLOT_KEYS.reduce(
    (all, code, slot) => all | (codes.includes(code) ? 1 << slot : 0),
    0,
  );
  return { pad, slots, sticks: [stickOf(pad), stickOf(buttonsOf(SECOND_STICK_KEYS))] };
}

/** Safari ends a composition before its last key, which only the old key code then gives away. */
export const isComposing = (event: KeyboardEvent): boolean =>
  event.isComposing || event.keyCode === 229;

export const isShortcut = (event: KeyboardEvent): boolean =>
  event.ctrlKey || event.metaKey || event.altKey;

export function watchKeyboard(
  { sticks, buttons }: Controls,
  signal: AbortSignal,
  report: (held: Held) => void,
): void {
  const used = [
    ...Object.keys(KEY_BUTTONS),
    ...(sticks.some(({ index }) => index === 1) ? Object.keys(SECOND_STICK_KEYS) : []),
    ...buttons.map(({ slot }) => SLOT_KEYS[slot]),
  ];
  const held = new Set<string>();
  const isFiring = mashingDetector();
  const changed = () => report(heldBy([...held]));

  function releaseAll() {
    held.clear();
    changed();
  }

  function press(event: KeyboardEvent) {
    // macOS sends no keyup for any key while Command is down.
    if (event.key === 'Meta') releaseAll();
    if (!used.includes(event.code) || isShortcut(event)) return;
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
