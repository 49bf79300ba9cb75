import type { Schema } from '@colyseus/schema';
import type { Match } from '../engine/match.ts';
import type { MatchResult, Standing } from '../engine/result.ts';
import type { BoardStanding, RatingChange } from './players.ts';

export type TickedState = Schema & { tick: number };

/** A `Uint8Array` goes as it is, and anything else as MessagePack. */
export type Message = readonly [type: string, content: unknown];

/** Sets a number, flag or text in the state. A room's own is much quicker than a schema's setter. */
export type SetField = <Target extends object, Field extends keyof Target & string>(
  target: Target,
  field: Field,
  value: Target[Field],
) => void;

/** For a state that is sent nowhere. */
export const setField: SetField = (target, field, value) => void (target[field] = value);

export function setFields<Target extends object>(
  set: SetField,
  target: Target,
  values: Partial<Target>,
): void {
  for (const field in values) set(target, field, values[field] as Target[typeof field]);
}

/** Shows one room's match to its clients. */
export interface StateWriter<World, State extends TickedState = TickedState> {
  readonly state: State;
  /** Brings all but `tick` up to date, just before a patch. */
  write(match: Match<World>, set: SetField): void;
  /** Whether this tick brought something that should not wait for the next patch. */
  hasNews?(match: Match<World>): boolean;
  /** In how many ticks there may be news that even a resting room must not keep waiting. */
  ticksUntilNews?(match: Match<World>): number;
  /** A player who is alone can predict all that `hasNews` does not report. */
  readonly isForeseeableAlone?: boolean;
  /** Messages for everyone about what has changed since the last call. */
  announce?(match: Match<World>): Message[];
  /** What someone who arrives, returns or sends `resync` needs besides the state. */
  greet?(match: Match<World>): Message[];
}

/** What has become of one player's result. */
export interface ResultReport {
  result: MatchResult;
  standing: Standing;
  /** `late` follows `pending`, once the result is stored after all. */
  storage: 'none' | 'pending' | 'saved' | 'late';
  /** Null for a result that is not kept. */
  matchId: string | null;
  replayId: string | null;
  /** By board. */
  ranks: Record<string, number>;
  /** By board, among players. Only for a known one. */
  boards?: Record<string, BoardStanding>;
  rating?: RatingChange;
}

/** How a game travels. A declared state gives one: see declared.ts. */
export interface Wire<World = unknown, State extends TickedState = TickedState> {
  readonly State: new () => State;
  createWriter(): StateWriter<World, State>;
  /** Clients predict nothing, so in a rated match all are given the same delay of input. */
  readonly isLockstep?: boolean;
  /** In place of `match_over`. */
  resultMessage?(report: ResultReport): Message;
}
