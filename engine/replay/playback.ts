import type { Outcome } from '../result.ts';
import { Simulation } from '../simulation.ts';
import { impossible } from './refusal.ts';
import type { EventSource, Replay, TimedEvent } from './replay.ts';

/** Runs a replay's events through its game's rules, a tick at a time. */
export class Playback<World = unknown> {
  /** The run or match as it really ended, once it has. */
  outcome: Outcome | undefined;

  private constructor(
    readonly replay: Replay<World>,
    readonly simulation: Simulation<World>,
    private readonly events: EventSource,
    private upcoming: TimedEvent | undefined,
  ) {}

  /** At tick 0, with the claim's players seated. */
  static from<World>(replay: Replay<World>): Playback<World> {
    const events = replay.events.copy();
    const simulation = new Simulation(replay.game, structuredClone(replay.start));
    const playback = new Playback(replay, simulation, events, events.next());
    const { seats } = simulation;
    const isSeated = () => replay.claim.standings.every(({ seat }) => seats[seat]);
    if (!isSeated()) playback.applyNextEvent();
    if (!isSeated()) throw impossible('a result for a seat without a player');
    return playback;
  }

  /** Ticks of the replay simulated so far. */
  get tick(): number {
    return this.simulation.tick - (this.replay.start.tick ?? 0);
  }

  get world(): World {
    return this.simulation.world;
  }

  get hasEventsLeft(): boolean {
    return this.upcoming !== undefined;
  }

  copy(): Playback<World> {
    const copy = new Playback(
      this.replay,
      this.simulation.copy(),
      this.events.copy(),
      this.upcoming,
    );
    copy.outcome = this.outcome;
    return copy;
  }

  /** Applies the events that are due and then, unless one of them was the end, steps. */
  advance(): void {
    while (!this.outcome && this.applyNextEvent());
    if (this.outcome) return;
    this.simulation.step();
    this.noteEnd();
  }

  /** False if none is due. */
  private applyNextEvent(): boolean {
    if (this.upcoming?.tick !== this.tick) return false;
    const { event } = this.upcoming;
    if (!this.simulation.allows(event)) {
      const seat = event.type === 'join' ? 'a taken seat' : 'a seat without a player';
      throw impossible(`a "${event.type}" event for ${seat} at tick ${this.tick}`);
    }
    this.simulation.apply(event);
    this.noteEnd();
    this.upcoming = this.events.next();
    return true;
  }

  /** Other players' runs end too, while the one that the replay is about goes on. */
  private noteEnd(): void {
    const { outcomes } = this.simulation;
    if (outcomes.length === 0) return;
    const claimedSeat = this.replay.claim.standings[0]?.seat;
    const isClaimed = ({ standings }: Outcome) =>
      standings.some(({ seat }) => seat === claimedSeat);
    this.outcome = outcomes.splice(0).find(isClaimed);
  }
}
