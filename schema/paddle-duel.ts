import type { SchemaType } from '@colyseus/schema';
import { type Match, type MatchButtons, PADDLE_BUTTONS } from '../games/paddle-duel/match.ts';
import { DuellistState, DuelState } from './duel.ts';
import type { ServerMessages } from './messages.ts';

/** `players` is keyed by side. `checksum` is that of the match after `tick`. */
export const PaddleDuelState = DuelState.extends(
  { players: { map: DuellistState }, checksum: 'uint32' },
  'PaddleDuelState',
);
export type PaddleDuelState = SchemaType<typeof PaddleDuelState>;

/** The match after `tick`, and the controls that were in force on that tick. */
export interface MatchSnapshot {
  tick: number;
  controls: number;
  match: Match;
}

export interface PaddleDuelMessages extends ServerMessages {
  /** A `StampedControls`. Its name is short because it is most of what a player receives. */
  in: Uint8Array;
  snapshot: MatchSnapshot;
}

/** From `tick` on, these controls are in force. */
export interface StampedControls {
  tick: number;
  controls: number;
}

// The controls are one byte: up and down for the left paddle, the same for the right, and a bit
// that says whether the match moves at all.
export const MATCH_HELD = 0;
const RIGHT_SHIFT = 2;
const MATCH_MOVES = 16;
const TICK_MASK = 0xffff;

export function toControls({ left, right }: MatchButtons): number {
  return MATCH_MOVES | (left & PADDLE_BUTTONS) | ((right & PADDLE_BUTTONS) << RIGHT_SHIFT);
}

/** Nothing, if the match is held. */
export function fromControls(controls: number): MatchButtons | undefined {
  if (!(controls & MATCH_MOVES)) return;
  return { left: controls & PADDLE_BUTTONS, right: (controls >> RIGHT_SHIFT) & PADDLE_BUTTONS };
}

/** Only the low 16 bits of the tick travel. */
export function encodeControls({ tick, controls }: StampedControls): Uint8Array {
  return Uint8Array.of(controls, tick, tick >>> 8);
}

/** `earlierTick` is any tick that was heard of before, such as the state's. */
export function decodeControls(bytes: Uint8Array, earlierTick: number): StampedControls {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const tick = earlierTick + ((view.getUint16(1, true) - earlierTick) & TICK_MASK);
  return { tick, controls: view.getUint8(0) };
}
