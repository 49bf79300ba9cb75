import { ALL_BUTTONS } from '../engine/buttons.ts';

export interface Input {
  buttons: number;
  /** The first tick on which they are held. Without it: the next one. */
  tick?: number;
}

export const UNSTAMPED_INPUT_BYTES = 1;
export const STAMPED_INPUT_BYTES = 5;

/** The server brings a stamp that lies further ahead back to this. */
export const MAX_INPUT_LEAD_MS = 2000;

export function encodeInput({ buttons, tick }: Input): Uint8Array {
  if (tick === undefined) return Uint8Array.of(buttons);
  return Uint8Array.of(buttons, tick, tick >>> 8, tick >>> 16, tick >>> 24);
}

/** `bytes` has one of the two lengths above. Bits that are no button are ignored. */
export function decodeInput(bytes: Uint8Array): Input {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const buttons = view.getUint8(0) & ALL_BUTTONS;
  return { buttons, tick: bytes.length > 1 ? view.getUint32(1, true) : undefined };
}
