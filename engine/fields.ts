// The parts of a world that clients see. schema/declared.ts makes the wire from these.
import { modulo, TURN } from './maths.ts';
import type { Choice } from './options.ts';

/** An even count, so that the middle of a range is exact. */
const FIXED_STEPS = 0xfffe;
const STEPS_PER_TURN = 0x10000;
const MAX_TEXT_LENGTH = 256;

const WHOLE_TYPES = [
  ['uint8', 0, 0xff],
  ['int8', -0x80, 0x7f],
  ['uint16', 0, 0xffff],
  ['int16', -0x8000, 0x7fff],
  ['uint32', 0, 0xffff_ffff],
  ['int32', -0x8000_0000, 0x7fff_ffff],
] as const;

export type WireValue = number | string | boolean;

/** How a number is drawn between ticks, and eased when a prediction was wrong. */
export interface Smoothing {
  /** After this much it comes round again: a full turn, or the size of a field that wraps. */
  period?: number;
  /** Not a length, so no part of a distance. */
  isAngle?: boolean;
  /** A change by more than this is a jump, and is not drawn sliding. */
  jump?: number;
}

/** One value of a world. */
export interface Field<Value = unknown> {
  readonly type: (typeof WHOLE_TYPES)[number][0] | 'boolean' | 'string';
  /** What it may hold, to follow "must be". */
  readonly range: string;
  readonly smoothing?: Smoothing;
  holds(value: unknown): boolean;
  toWire(value: Value): WireValue;
  fromWire(value: WireValue): Value;
}

export interface NumberField extends Field<number> {
  /** Moves smoothly on screen. By default, a change of over a quarter of its range is a jump. */
  smooth(how?: Smoothing): Field<number>;
}

export type Fields = Record<string, Field | Choice>;

/** An array of a world, whose items have these fields. */
export interface Collection<Item extends Fields = Fields, Key = 'seat' | 'session' | 'id'> {
  readonly keyedBy: Key;
  readonly fields: Item;
}

export type StateFields = Record<string, Field | Choice | Collection>;

/** The type of a world that holds just what this state declares. */
export type WorldOf<State> = { -readonly [Name in keyof State]: ValueOf<State[Name]> };

type ValueOf<Part> =
  Part extends Field<infer Value>
    ? Value
    : Part extends Choice<infer Value>
      ? Value
      : Part extends Collection<infer Item, infer Key>
        ? (Key extends 'id' ? WorldOf<Item> & { id: number } : WorldOf<Item> | null)[]
        : never;

const same = <Value>(value: unknown) => value as Value;

function smoothable(field: Field<number>, usual: Smoothing): NumberField {
  return { ...field, smooth: (how) => ({ ...field, smoothing: { ...usual, ...how } }) };
}

/** A whole number from `low` to `high`, in the fewest bytes that hold them. */
export function whole(low: number, high: number): NumberField {
  const [type] = WHOLE_TYPES.find(([, least, most]) => low >= least && high <= most) ?? [];
  if (!type) throw new Error(`whole(${low}, ${high}) does not fit in 32 bits.`);
  const holds = (value: number) => Number.isInteger(value) && value >= low && value <= high;
  const range = `a whole number from ${low} to ${high}`;
  return smoothable(
    { type, range, holds, toWire: same, fromWire: same },
    { jump: (high - low) / 4 },
  );
}

/** Any number from `low` to `high`. Clients get it to one part in 65,534 of that range. */
export function fixed(low: number, high: number): NumberField {
  const span = high - low;
  const field: Field<number> = {
    type: 'uint16',
    range: `a number from ${low} to ${high}`,
    holds: (value) => typeof value === 'number' && value >= low && value <= high,
    toWire: (value) => Math.round(((value - low) / span) * FIXED_STEPS),
    fromWire: (steps: number) => low + (steps / FIXED_STEPS) * span,
  };
  return smoothable(field, { jump: span / 4 });
}

/** In radians. Clients get it from 0 up to one turn. */
export function angle(): NumberField {
  const field: Field<number> = {
    type: 'uint16',
    range: 'a finite angle',
    holds: Number.isFinite,
    toWire: (radians) => modulo(Math.round((radians / TURN) * STEPS_PER_TURN), STEPS_PER_TURN),
    fromWire: (steps: number) => (steps / STEPS_PER_TURN) * TURN,
  };
  return smoothable(field, { period: TURN, isAngle: true });
}

/** True or false. */
export function flag(): Field<boolean> {
  const holds = (value: unknown) => typeof value === 'boolean';
  return { type: 'boolean', range: 'true or false', holds, toWire: same, fromWire: same };
}

/** Up to 256 characters. */
export function text(): Field<string> {
  const holds = (value: unknown) => typeof value === 'string' && value.length <= MAX_TEXT_LENGTH;
  const range = `text of at most ${MAX_TEXT_LENGTH} characters`;
  return { type: 'string', range, holds, toWire: same, fromWire: same };
}

/** An array by seat, with null for a seat that has nothing. Clients get a map. */
export function perSeat<Item extends Fields>(
  fields: Item,
  { keyedBy }: { keyedBy: 'seat' | 'session' } = { keyedBy: 'seat' },
): Collection<Item, 'seat' | 'session'> {
  return { keyedBy, fields };
}

/** An array of things that come and go, each with a whole `id` of its own. Clients get a map. */
export function listOf<Item extends Fields>(fields: Item): Collection<Item, 'id'> {
  return { keyedBy: 'id', fields };
}

/** A choice travels as its place in the list. */
export function asField(declared: Field | Choice): Field {
  if (!('values' in declared)) return declared;
  const values: readonly unknown[] = declared.values;
  return {
    type: 'uint8',
    range: `one of ${values.join(', ')}`,
    holds: (value) => values.includes(value),
    toWire: (value) => values.indexOf(value),
    fromWire: (index: number) => values[index],
  };
}

/** The error for a value that clients cannot be sent. `path` names the field. */
export function outOfRange(path: string, value: unknown, range: string): RangeError {
  const shown = typeof value === 'string' ? JSON.stringify(value.slice(0, 20)) : String(value);
  return new RangeError(`The state's field ${path} is ${shown}, and must be ${range}.`);
}
