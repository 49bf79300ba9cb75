import type { Phase } from '../../engine/flows/flow.ts';
import type { Chosen } from '../../engine/options.ts';

/** Whoever plays a seat. */
export interface Seat {
  name: string;
  isBot: boolean;
  /** Their connection is down. */
  away: boolean;
  /** The last value that they gave each command. */
  commands: Partial<Chosen>;
  /** The rounds that they have won. */
  wins: number;
  /** From 1, if the match ended now. */
  place: number;
}

/** One moment of a game, live or replayed: all that a drawing needs. Do not change it. */
export interface Frame<World> {
  /** Its smooth fields are for this very moment, and may lie a little outside their ranges. */
  world: World;
  /** By seat; null for a vacant one. */
  seats: readonly (Seat | null)[];
  /** Undefined for someone who only watches. In the replay of a run, the seat that ran it. */
  ownSeat: number | undefined;
  options: Partial<Chosen>;
  /** A drop-in game is always `playing`. */
  phase: Phase;
  /** The match is held for a player who is away. */
  isPaused: boolean;
  /** Until the world moves, in a countdown or after a pause. Else 0. */
  countdownSeconds: number;
  /** With its fraction. It never stands still in a room, so it can time an animation. */
  tick: number;
}
