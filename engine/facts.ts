import type { FlowChoice } from './flows/declare.ts';
import type { InputFormat } from './input.ts';
import type { Choices } from './options.ts';

/** Every rated game has this board, besides those that it declares. */
export const RATING_BOARD = 'rating';

export interface Board {
  readonly better: 'higher' | 'lower';
}

/** What the matchmaker, the store and the netcode know of a game: everything but its rules. */
export interface GameFacts {
  /** The room name that clients join. */
  readonly name: string;
  /** Of the rules. Raise it when the same inputs would give another match. */
  readonly version: number;
  readonly tickMs: number;
  /** Clients step the game forward themselves, so they do not need a patch for every tick. */
  readonly ticksPerPatch: number;
  readonly seats: { readonly min: number; readonly max: number; readonly bots?: boolean };
  readonly flow: FlowChoice;
  readonly input: InputFormat;
  readonly commands: Choices;
  readonly options: Choices;
  readonly boards: Readonly<Record<string, Board>>;
  readonly rated: boolean;
}
