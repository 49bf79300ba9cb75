// What a player can hold down. A whole input travels, waits and is recorded as one whole number.
import { ALL_BUTTONS } from './buttons.ts';
import { clamp, length } from './maths.ts';

/** A JavaScript number holds 53 bits, of which this many are whole bytes. */
const MAX_INPUT_BYTES = 6;
const MAX_BUTTON_BITS = 16;
/** An axis is a signed byte, with as many steps to one side as to the other. */
const AXIS_STEPS = 127;

/** One part of an input. At rest it packs to 0. */
export interface InputField<Value = unknown> {
  readonly kind: 'button' | 'pad' | 'axis' | 'stick';
  readonly bits: number;
  pack(value: Value): number;
  unpack(packed: number): Value;
}

export type InputFields = Record<string, InputField>;
export type InputOf<Fields extends InputFields> = {
  [Name in keyof Fields]: ReturnType<Fields[Name]['unpack']>;
};

/** What a stick gives. */
export interface Vector {
  x: number;
  y: number;
}

/** Held or not. A tap that is shorter than a tick still counts for one tick. */
export function button(): InputField<boolean> {
  return { kind: 'button', bits: 1, pack: (isHeld) => (isHeld ? 1 : 0), unpack: Boolean };
}

/** The arrows and fire, as a set of `Button` bits. Those that are not in `used` are never set. */
export function pad(used = ALL_BUTTONS): InputField<number> {
  const keep = (buttons: number) => buttons & used;
  return { kind: 'pad', bits: 5, pack: keep, unpack: keep };
}

const toSteps = (share: number) => Math.round(clamp(share || 0, -1, 1) * AXIS_STEPS);
const toShare = (byte: number) => Math.max(-AXIS_STEPS, (byte << 24) >> 24) / AXIS_STEPS;

/** From −1 to 1. */
export function axis(): InputField<number> {
  return { kind: 'axis', bits: 8, pack: (share) => toSteps(share) & 0xff, unpack: toShare };
}

/** A point within the unit circle, so that a diagonal is no faster. y points down. */
export function stick(): InputField<Vector> {
  return {
    kind: 'stick',
    bits: 16,
    pack(point) {
      const [x, y] = [toSteps(point.x), toSteps(point.y)];
      const share = Math.min(1, AXIS_STEPS / length(x, y));
      return (Math.trunc(x * share) & 0xff) | ((Math.trunc(y * share) & 0xff) << 8);
    },
    unpack: (packed) => ({ x: toShare(packed), y: toShare(packed >> 8) }),
  };
}

/** Packs a game's inputs: its buttons from the lowest bit up, then whole bytes for the rest. */
export class InputFormat<Input = unknown> {
  readonly bytes: number;
  /** The bits of a packed input that are buttons. */
  readonly buttonMask: number;
  /** No packed input is above this. */
  readonly largest: number;
  private readonly places: { name: string; field: InputField; scale: number }[] = [];

  constructor(readonly fields: InputFields) {
    const entries = Object.entries(fields);
    const isButtons = ({ kind }: InputField) => kind === 'button' || kind === 'pad';
    let [bits, scale] = [0, 1];
    const skip = (count: number) => {
      bits += count;
      scale *= 1 << count;
    };
    const place = ([name, field]: [string, InputField]) => {
      this.places.push({ name, field, scale });
      skip(field.bits);
    };
    entries.filter(([, field]) => isButtons(field)).forEach(place);
    if (bits > MAX_BUTTON_BITS) throw new Error(`An input has at most ${MAX_BUTTON_BITS} buttons.`);
    this.buttonMask = scale - 1;
    skip((8 - (bits % 8)) % 8);
    entries.filter(([, field]) => !isButtons(field)).forEach(place);
    this.bytes = Math.max(1, bits / 8);
    if (this.bytes > MAX_INPUT_BYTES) {
      throw new Error(`An input has at most ${MAX_INPUT_BYTES} bytes, and this has ${this.bytes}.`);
    }
    this.largest = this.clean(scale - 1);
  }

  /** A part that is left out is at rest. */
  pack(input: Partial<Input>): number {
    const values = input as Record<string, unknown>;
    let packed = 0;
    for (const { name, field, scale } of this.places) {
      if (values[name] !== undefined) packed += field.pack(values[name]) * scale;
    }
    return packed;
  }

  unpack(packed: number): Input {
    const input: Record<string, unknown> = {};
    for (const { name, field, scale } of this.places) {
      input[name] = field.unpack(Math.floor(packed / scale) % (1 << field.bits));
    }
    return input as Input;
  }

  /** The nearest input that a player could have given, whatever bytes were sent. */
  clean(packed: number): number {
    let clean = 0;
    for (const { field, scale } of this.places) {
      clean += field.pack(field.unpack(Math.floor(packed / scale) % (1 << field.bits))) * scale;
    }
    return clean;
  }
}
