import type { SchemaType } from '@colyseus/schema';
import { itemAt } from '../engine/item-at.ts';
import { checksumOf } from '../games/paddle-duel/checksum.ts';
import {
  type Match,
  type MatchButtons,
  PADDLE_BUTTONS,
  SIDES,
} from '../games/paddle-duel/match.ts';
import { DuellistState, DuelState, LAST_DUEL_FIELDS, writeDuel, writeDuellist } from './duel.ts';
import type { ServerMessages } from './messages.ts';
import type { Message, StateWriter, Wire } from './wire.ts';

/** `players` is keyed by side. `checksum` is that of the match after `tick`. */
export const PaddleDuelState = DuelState.extends(
  { players: { map: DuellistState }, checksum: 'uint32', ...LAST_DUEL_FIELDS },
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

/** Sends what was pressed, and leaves each client to work out the match from that. */
function createWriter(): StateWriter<Match, PaddleDuelState> {
  const state = new PaddleDuelState();
  const duellists = { left: new DuellistState(), right: new DuellistState() };
  for (const side of SIDES) state.players.set(side, duellists[side]);
  let announced = { controls: MATCH_HELD, world: undefined as Match | undefined };
  const snapshot = (tick: number, match: Match): Message => {
    return ['snapshot', { tick, controls: announced.controls, match } satisfies MatchSnapshot];
  };
  return {
    state,
    write(match) {
      writeDuel(state, match, SIDES);
      SIDES.forEach((side, seat) => {
        writeDuellist(duellists[side], match, seat);
        duellists[side].score = match.world[side].score;
      });
      state.checksum = checksumOf(match.world);
    },
    hasNews: ({ world }) => SIDES.some((side) => world[side].score !== duellists[side].score),
    // Controls go out as they are applied, not as they arrive. So a bot's buttons, a pause and the
    // release of a dropped player's keys all reach clients in one way, and at most once a tick.
    announce({ tick, movedOnTick, world, live }) {
      const { held } = live.simulation;
      const buttons = { left: itemAt(held, 0), right: itemAt(held, 1) };
      const controls = movedOnTick === tick ? toControls(buttons) : MATCH_HELD;
      const before = announced;
      announced = { controls, world };
      if (world !== before.world) return [snapshot(tick, world)];
      return controls === before.controls ? [] : [['in', encodeControls({ tick, controls })]];
    },
    greet: ({ tick, world }) => [snapshot(tick, world)],
  };
}

export const paddleDuelWire: Wire<Match, PaddleDuelState> = {
  State: PaddleDuelState,
  createWriter,
  isLockstep: true,
};
