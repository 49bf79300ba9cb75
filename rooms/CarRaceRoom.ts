import carRace from '../games/car-race/game.ts';
import { randomInt } from 'node:crypto';
import { isCrashed, isNpc } from '../games/car-race/car.ts';
import { TICKS_PER_SECOND } from '../games/car-race/constants.ts';
import {
  applyEvent,
  createRace,
  type FinishedRun,
  nextFreeSeat,
  type RaceEvent,
  stepRace,
} from '../games/car-race/race.ts';
import { DEFAULT_TRACK } from '../games/car-race/tracks/index.ts';
import { wholeMetres } from '../games/car-race/units.ts';
import { DRIVING_BUTTONS } from '../games/replay/events.ts';
import { RaceRecorder } from '../games/replay/recorder.ts';
import { itemAt } from '../engine/item-at.ts';
import { CarRaceState, CarState, writeCar, type WrittenCar } from '../schema/car-race.ts';
import type { RunResult } from '../schema/messages.ts';
import { GameRoom } from './base/GameRoom.ts';
import type { GameStatus } from './listing.ts';
import type { Member } from './base/member.ts';
import { reportRun } from './run-reporter.ts';

const SEED_VALUES = 2 ** 32;

export class CarRaceRoom extends GameRoom<CarRaceState> {
  static readonly game = carRace;
  private readonly track = DEFAULT_TRACK;
  private readonly race = createRace(this.track, randomInt(SEED_VALUES));
  private readonly recorder = new RaceRecorder(this.race, this.track);
  private readonly wireCars = this.race.cars.map(() => new CarState());
  /** By seat. */
  private readonly drivers: (Member | undefined)[] = [];
  /** By seat: what is in the state. Nothing for a seat that has changed hands since. */
  private readonly written: (WrittenCar | undefined)[] = [];
  private readonly reports = new Set<Promise<void>>();
  /** Results that came while their player was away. */
  private readonly unheard = new WeakMap<Member, ['run_over' | 'run_saved', RunResult][]>();

  override state = new CarRaceState({ track: this.track.id });

  constructor() {
    super();
    this.wireCars.forEach((car, seat) => this.state.cars.set(String(seat), car));
  }

  protected override onSit(member: Member): void {
    const seat = nextFreeSeat(this.race);
    if (seat === undefined) throw new Error('A seat was given while every car has a driver.');
    this.setDriver(seat, member);
    this.apply({ type: 'join', seat, name: member.name });
  }

  protected override onStand(member: Member): void {
    this.apply({ type: 'leave', seat: this.drivers.indexOf(member) });
  }

  protected override onPresence(member: Member): void {
    const type = member.presence === 'away' ? 'away' : 'back';
    this.apply({ type, seat: this.drivers.indexOf(member) });
  }

  protected override onRename(member: Member): void {
    this.apply({ type: 'rename', seat: this.drivers.indexOf(member), name: member.name });
  }

  protected override onReady(member: Member): void {
    if (!member.hasSeat && !this.takeSeat(member)) this.tell(member, 'no_seat', undefined);
  }

  protected override onResync(member: Member): void {
    for (const [type, result] of this.unheard.get(member) ?? []) this.tell(member, type, result);
    this.unheard.delete(member);
  }

  protected override step(): void {
    for (const { seat, buttons: before } of this.race.cars) {
      const buttons = (this.drivers[seat]?.buttons ?? 0) & DRIVING_BUTTONS;
      if (buttons !== before) this.apply({ type: 'buttons', seat, buttons });
    }
    for (const run of stepRace(this.race, this.track)) this.finish(run);
    // Clients drive on until they hear of a crash, and are then pulled back.
    for (const car of this.race.cars) {
      if (isCrashed(car) && !this.written[car.seat]?.crashed) this.patchSoon();
    }
  }

  protected override publish(): void {
    for (const car of this.race.cars) {
      const wire = itemAt(this.wireCars, car.seat);
      const last = this.written[car.seat];
      if (!last) wire.sessionId = this.drivers[car.seat]?.sessionId ?? '';
      // It changes on every tick, and once a second is enough to read.
      if (!last || car.speed === 0 || this.tick % TICKS_PER_SECOND === 0) {
        wire.distance = wholeMetres(car.odometer);
      }
      this.written[car.seat] = writeCar(wire, car, this.tick, last);
    }
  }

  protected override status(): GameStatus {
    return { bots: this.race.cars.filter(isNpc).length, phase: 'playing' };
  }

  protected override beforeClose(): Promise<unknown> {
    return Promise.all(this.reports);
  }

  private setDriver(seat: number, member: Member | undefined): void {
    this.drivers[seat] = member;
    this.written[seat] = undefined;
  }

  private apply(event: RaceEvent): void {
    this.recorder.record(event);
    const run = applyEvent(this.race, this.track, event);
    if (run) this.finish(run);
  }

  private finish(run: FinishedRun): void {
    const member = this.drivers[run.seat];
    if (!member) throw new Error(`The run in seat ${run.seat} had no driver.`);
    this.setDriver(run.seat, undefined);

    let saving;
    if (member.ranked && run.score > 0) {
      const replay = this.recorder.finish(run);
      const { seat, name, score, laps, bestLapMs, reason: ending, ticks } = run;
      const scores = { distance: score, laps, ...(bestLapMs > 0 && { lap: bestLapMs }) };
      const standings = [{ seat, sessionId: member.sessionId, name, place: 1, scores }];
      const result = { game: this.game, variant: this.track.id, ending, ticks, standings, replay };
      saving = this.services.results.save(result).stored;
    } else {
      this.recorder.discard(run.seat);
    }
    const report = reportRun(run, saving, (type, result) => {
      if (member.presence === 'present') this.tell(member, type, result);
      else this.unheard.set(member, [...(this.unheard.get(member) ?? []), [type, result]]);
    }).finally(() => this.reports.delete(report));
    this.reports.add(report);
    this.freeSeat(member);
  }
}
