import { type Car, isNpc } from '../car-race/car.ts';
import { applyEvent, copyRace, type FinishedRun, type Race, stepRace } from '../car-race/race.ts';
import { itemAt } from '../../engine/item-at.ts';
import { EventReader, type TimedEvent } from './events.ts';
import type { Replay } from './format.ts';
import { impossible } from './refusal.ts';

/** Runs a replay's events through the race's own rules, a tick at a time. */
export class Playback {
  /** The run as it really ended, once it has. */
  result: FinishedRun | undefined;

  private constructor(
    private readonly replay: Replay,
    readonly race: Race,
    private readonly events: EventReader,
    private upcoming: TimedEvent | undefined,
  ) {}

  static from(replay: Replay): Playback {
    const events = new EventReader(replay.events);
    return new Playback(replay, copyRace(replay.start), events, events.next());
  }

  /** Ticks of the run simulated so far. */
  get tick(): number {
    return this.race.tick - this.replay.start.tick;
  }

  /** The car in the player's seat: an NPC once the run has ended. */
  get car(): Car {
    return itemAt(this.race.cars, this.replay.claim.seat);
  }

  get hasEventsLeft(): boolean {
    return this.upcoming !== undefined;
  }

  copy(): Playback {
    const copy = new Playback(this.replay, copyRace(this.race), this.events.copy(), this.upcoming);
    copy.result = this.result;
    return copy;
  }

  /** Applies the events that are due and then, unless one of them ended the run, steps. */
  advance(): void {
    const { track } = this.replay;
    while (!this.result && this.upcoming?.tick === this.tick) {
      const { event } = this.upcoming;
      if (isNpc(itemAt(this.race.cars, event.seat)) !== (event.type === 'join')) {
        const seat = event.type === 'join' ? 'a taken seat' : 'a seat without a player';
        throw impossible(`a "${event.type}" event for ${seat} at tick ${this.tick}`);
      }
      this.noteEnd(applyEvent(this.race, track, event));
      this.upcoming = this.events.next();
    }
    if (!this.result) for (const run of stepRace(this.race, track)) this.noteEnd(run);
  }

  private noteEnd(run: FinishedRun | undefined): void {
    if (run?.seat === this.replay.claim.seat) this.result = run;
  }
}
