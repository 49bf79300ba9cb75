import type { InputQueue } from './input-queue.ts';
import type { Chosen } from './options.ts';

/** A person who takes a seat. */
export interface Arrival {
  sessionId: string;
  /** Who they are from one visit to the next, if the arcade knows. */
  playerId?: string;
  /** The operator's own id for them. */
  userId?: string;
  name: string;
  /** Whether their results may be stored. Only then are they recorded. */
  isRanked: boolean;
}

/** A person in a seat. In a game of rounds, they may be waiting for the next match. */
export interface Player extends Arrival {
  /** 0 while they are connected. Else the tick on which they lose the seat. */
  awayUntil: number;
  /** The last value that they gave each command. It lasts from match to match. */
  commands: Partial<Chosen>;
  inputs: InputQueue;
  /** Their packed input for the current tick. */
  input: number;
}
