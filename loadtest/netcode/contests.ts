// What the benchmark needs to know of each race.
import { RaceModel, type RaceFrame } from '../../client/games/car-race/model.ts';
import { GrandPrixModel } from '../../client/games/grand-prix/model.ts';
import type { PredictorOptions } from '../../client/net/predictor.ts';
import type { Session } from '../../client/net/session.ts';
import type { Game } from '../../engine/game.ts';
import type { Chosen } from '../../engine/options.ts';
import { CRASH_WAIT_TICKS } from '../../games/car-race/constants.ts';
import carRace from '../../games/car-race/game.ts';
import { CONTACT_WAIT_TICKS, MAX_LAPS } from '../../games/grand-prix/constants.ts';
import grandPrix from '../../games/grand-prix/game.ts';
import type { CarRaceMessages, CarRaceState } from '../../schema/car-race.ts';
import type { GrandPrixState } from '../../schema/grand-prix.ts';

/** The Grand Prix has every field of the endless race, and more. */
export type RaceSession = Session<CarRaceState & { phase?: string }, CarRaceMessages>;

export interface Contest {
  game: Game;
  options: Chosen;
  modelOf(session: RaceSession, options: PredictorOptions): { frame(): RaceFrame; dispose(): void };
  /** How long a car waits after hitting another. */
  contactWaitTicks: number;
  /** Else only the car that caused a contact crashes. */
  doBothCrash: boolean;
}

export const ENDLESS: Contest = {
  game: carRace,
  options: {},
  modelOf: (session, options) => new RaceModel(session, options),
  contactWaitTicks: CRASH_WAIT_TICKS,
  doBothCrash: true,
};

export const GRAND_PRIX: Contest = {
  game: grandPrix,
  options: { laps: MAX_LAPS },
  modelOf: (session, options) =>
    new GrandPrixModel(session as unknown as Session<GrandPrixState>, options),
  contactWaitTicks: CONTACT_WAIT_TICKS,
  doBothCrash: false,
};
