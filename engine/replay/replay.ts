import type { ByteReader, ByteWriter } from '../bytes.ts';
import type { Game } from '../game.ts';
import type { Outcome } from '../result.ts';
import type { MatchEvent } from '../seats.ts';
import type { Simulation, SimulationData, Start } from '../simulation.ts';

/** An event, and how many ticks of the replay had been simulated when it happened. */
export interface TimedEvent {
  tick: number;
  event: MatchEvent;
}

/** Decodes one event at a time, so that memory does not grow with their number. */
export interface EventSource {
  next(): TimedEvent | undefined;
  copy(): EventSource;
}

/** An opened replay file, of any format. */
export interface Replay<World = unknown> {
  game: Game<World>;
  /** What the file says happened. Only `verifyReplay` makes it true. */
  claim: Outcome;
  /** A match of rounds starts from its seed. A run starts in a world that was under way. */
  start: Start & Partial<SimulationData<World>>;
  /** In format 1, a run starts just after its player has joined, and its reader checks that. */
  isPlayerSeated?: boolean;
  events: EventSource;
  /** Of the simulation once the claim's run or match had ended. */
  finalHash: number;
  hashOf(simulation: Simulation<World>): number;
}

/** The name to show in place of one in a replay. Without a seat, it is from somewhere in a world. */
export type Rename = (name: string, seat?: number) => string;

/** What `coinop verify` says of a valid replay. */
export interface ReplaySummary {
  sentence: string;
  /** Added to its JSON. */
  facts: Record<string, unknown>;
}

/** What a game may add to the checks and the reports that every game gets. */
export interface ReplayHooks<World> {
  /**
   * For a drop-in game, whose replays hold a world: throws unless the rules could have made this
   * one. It may have any shape at all.
   */
  checkStart?(start: SimulationData<World>): void;
  /** Is shown the world on each tick, and then sums the replay up. */
  summarise?(replay: Replay<World>): {
    watch(world: World): void;
    finish(variant: string): ReplaySummary;
  };
  /** Reads the body of a file in format 1, which named no game. At most one game has this. */
  readFormat1?(body: ByteReader, version: number): Omit<Replay<World>, 'game'>;
  /** Copies such a body, with other names, as far as its events. */
  renameInFormat1?(body: ByteReader, out: ByteWriter, rename: Rename): void;
}
