import type { RaceFrame } from '../../client/games/car-race/model.ts';
import { FULL_PACE, raceBotButtons } from '../../games/car-race/bot.ts';
import { type Car, isCrashed } from '../../games/car-race/car.ts';
import { STEER_RADIANS } from '../../games/car-race/constants.ts';
import { DEFAULT_TRACK } from '../../games/car-race/tracks/index.ts';
import { Button } from '../../engine/buttons.ts';
import { clamp, modulo, wrapAngle } from '../../engine/maths.ts';
import type { CarRaceState, CarState } from '../../schema/car-race.ts';
import type { Contest, RaceSession } from './contests.ts';
import type { Tally } from './tally.ts';

const STEERING = Button.LEFT | Button.RIGHT;
/** A press is timed only after this long without steering, when no earlier one is still showing. */
const STRAIGHT_BEFORE_PRESS_MS = 700;
const VISIBLE_TURN_RADIANS = STEER_RADIANS / 10;
const CHASE_WITHIN_UNITS = 120;
const WIDEST_LANE_UNITS = 6;

export const carOf = (state: CarRaceState, sessionId: string): CarState | undefined =>
  [...state.cars.values()].find((car) => car.sessionId === sessionId);

/** The racing bot at the controls of the real client. It knows only what is drawn. */
export class Driver {
  /** What was on screen, by the player's own tick, until the truth about that tick is known. */
  readonly screens: { tick: number; frame: RaceFrame }[] = [];
  private readonly model: ReturnType<Contest['modelOf']>;
  private buttons = 0;
  private steeredAtMs = 0;
  private press: { atMs: number; heading: number; sign: number } | undefined;
  private isCrashInSight = false;

  constructor(
    readonly session: RaceSession,
    contest: Contest,
    predict: boolean,
    private readonly tally: Tally,
  ) {
    this.model = contest.modelOf(session, { predict });
    session.onMessage('run_over', () => session.send('ready'));
    session.onInput(() => tally.inputs++);
    session.onMessage('clock', () => tally.roundTripsMs.push(session.stats.roundTripMs));
    session.onState((state) => {
      const car = carOf(state, session.sessionId);
      const isCrash = !car || car.crashed || this.isCrashInSight;
      if (predict && !isCrash) tally.corrections.push(session.stats.correction);
    });
  }

  /** One refresh of the screen, and the bot's answer to it. */
  drawAndDrive(): void {
    const frame = this.model.frame();
    this.screens.push({ tick: this.session.clock.tick, frame });
    const car = frame.cars[frame.ownSeat ?? -1];
    this.isCrashInSight = !car || isCrashed(car);
    if (!car) return;
    const style = { ...FULL_PACE, lane: this.laneToTake(car, frame.cars) };
    const buttons = raceBotButtons({ ...car, buttons: this.buttons }, DEFAULT_TRACK, style);
    this.timeResponse(car, buttons);
    this.buttons = buttons;
    this.session.setPacked(buttons);
  }

  stop(): void {
    this.tally.lateInputs += this.session.stats.lateInputs;
    this.model.dispose();
  }

  /** That of the next car ahead: a bot that kept out of the way would give no contacts to count. */
  private laneToTake(own: Car, cars: Car[]): number {
    const track = DEFAULT_TRACK;
    const lead = (car: Car) => modulo(car.along - own.along, track.length);
    const [next] = cars
      .filter((car) => car !== own && !isCrashed(car) && lead(car) < CHASE_WITHIN_UNITS)
      .sort((a, b) => lead(a) - lead(b));
    if (!next) return 0;
    return clamp(track.locate(next.x, next.z).offset, -WIDEST_LANE_UNITS, WIDEST_LANE_UNITS);
  }

  private timeResponse(car: Car, buttons: number): void {
    const nowMs = performance.now();
    if (isCrashed(car)) {
      this.press = undefined;
      this.steeredAtMs = nowMs;
    }
    if (
      this.press &&
      wrapAngle(car.heading - this.press.heading) * this.press.sign > VISIBLE_TURN_RADIANS
    ) {
      this.tally.responsesMs.push(nowMs - this.press.atMs);
      this.press = undefined;
    }
    if (!(buttons & STEERING)) return;
    if (nowMs - this.steeredAtMs > STRAIGHT_BEFORE_PRESS_MS) {
      this.press = { atMs: nowMs, heading: car.heading, sign: buttons & Button.LEFT ? 1 : -1 };
    }
    this.steeredAtMs = nowMs;
  }
}
