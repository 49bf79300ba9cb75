import { ByteReader } from '../engine/bytes.ts';
import type { Choices, OptionValue } from '../engine/options.ts';

export interface StampedInput {
  /** Packed, as the game's `InputFormat` does it. */
  input: number;
  /** The first tick on which it is held. Without it: the next one. */
  tick?: number;
}

export const STAMP_BYTES = 4;
/** Which of the game's commands, and which of its values. */
export const COMMAND_BYTES = 2;

/** The server brings a stamp that lies further ahead back to this. */
export const MAX_INPUT_LEAD_MS = 2000;

/** `inputBytes` is the game's. */
export function encodeInput({ input, tick }: StampedInput, inputBytes = 1): Uint8Array {
  const bytes = new Uint8Array(inputBytes + (tick === undefined ? 0 : STAMP_BYTES));
  for (let at = 0; at < inputBytes; at++) bytes[at] = Math.floor(input / 256 ** at) % 256;
  if (tick !== undefined) new DataView(bytes.buffer).setUint32(inputBytes, tick, true);
  return bytes;
}

/** `bytes` is as long as an input, or as an input and its stamp. */
export function decodeInput(bytes: Uint8Array, inputBytes = 1): StampedInput {
  const reader = new ByteReader(bytes);
  const input = reader.whole(inputBytes);
  return { input, tick: reader.remaining > 0 ? reader.whole(STAMP_BYTES) : undefined };
}

/** Throws unless the game declares this command with this value. */
export function encodeCommand(commands: Choices, name: string, value: OptionValue): Uint8Array {
  const valueIndex = commands[name]?.values.indexOf(value) ?? -1;
  if (valueIndex < 0)
    throw new RangeError(`There is no command "${name}" with the value ${value}.`);
  return Uint8Array.of(Object.keys(commands).indexOf(name), valueIndex);
}

/** Nothing, if the game has no such command or value. */
export function decodeCommand(commands: Choices, [nameIndex = -1, valueIndex = -1]: Uint8Array) {
  const [name, choice] = Object.entries(commands)[nameIndex] ?? [];
  const value = choice?.values[valueIndex];
  return name === undefined || value === undefined ? undefined : { name, value };
}
