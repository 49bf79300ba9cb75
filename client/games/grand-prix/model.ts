import { trackOf } from '../../../games/car-race/circuit.ts';
import type { Track } from '../../../games/car-race/track.ts';
import { botButtons } from '../../../games/grand-prix/bot/driver.ts';
import type { GrandPrix } from '../../../games/grand-prix/race.ts';
import { driveRacer } from '../../../games/grand-prix/racer.ts';
import { type GrandPrixState, readRacers, type ShownRacer } from '../../../schema/grand-prix.ts';
import {
  type PredictedSession,
  type PredictionRules,
  Predictor,
  type PredictorOptions,
} from '../../net/predictor.ts';
import { CAR_MOTION, type PoseField } from '../car-race/model.ts';
import { driveOnGuess, withoutCrash } from '../car-race/model/rival.ts';

interface Prediction {
  track: Track;
  cars: ShownRacer[];
  /** Undefined for someone who only watches this race. */
  ownSeat: number | undefined;
  /** The room's tick on which the lights go out. Undefined while there is no race. */
  startsAt: number | undefined;
  bots: GrandPrix['bots'];
  /** Of the patch that it was stepped on from. */
  patchTick: number;
}

/** The car of this session, if it is in the race. */
export function seatOf({ cars }: GrandPrixState, sessionId: string): number | undefined {
  for (const [key, car] of cars) if (car.sessionId === sessionId) return Number(key);
}

function rulesFor(sessionId: string): PredictionRules<GrandPrixState, Prediction, PoseField> {
  return {
    ...CAR_MOTION,
    bodies: ({ cars }) => new Map(cars.map((car) => [String(car.seat), car])),
    ownKey: ({ ownSeat }) => ownSeat?.toString(),
    copy: (world) => ({ ...world, cars: world.cars.map((car) => ({ ...car })) }),
    read(state) {
      const track = trackOf(state);
      const isRacing = state.phase === 'countdown' || state.phase === 'playing';
      return {
        track,
        cars: readRacers(state, track),
        ownSeat: seatOf(state, sessionId),
        startsAt: isRacing ? state.startsAt : undefined,
        bots: state.bots as GrandPrix['bots'],
        patchTick: state.tick,
      };
    },
    step({ track, cars, ownSeat, startsAt = Infinity, bots, patchTick }, tick, buttons) {
      if (tick <= startsAt) return;
      // As on the server, every driver chooses before any car moves.
      for (const car of cars) {
        if (car.seat === ownSeat) car.buttons = buttons;
        else if (car.isBot) car.buttons = botButtons(car, cars, track, bots);
      }
      for (const car of cars) {
        const drive = () => driveRacer(car, track, tick - startsAt);
        if (car.seat === ownSeat) drive();
        else if (car.isBot) withoutCrash(car, drive);
        else driveOnGuess(car, track, tick - patchTick, drive);
      }
    },
  };
}

/** The Grand Prix as this player should see it now. */
export class GrandPrixModel {
  private readonly predictor: Predictor<GrandPrixState, Prediction, PoseField>;

  constructor(
    session: PredictedSession<GrandPrixState> & { sessionId: string },
    options?: PredictorOptions,
  ) {
    this.predictor = new Predictor(session, rulesFor(session.sessionId), options);
  }

  /** `tick` is the room's, with its fraction. */
  frame() {
    const { tick, world } = this.predictor.frame();
    const { track, cars, ownSeat, startsAt } = world;
    return { tick, track, cars, ownSeat, startsAt };
  }

  dispose(): void {
    this.predictor.dispose();
  }
}
