import { schema, type SchemaType } from '@colyseus/schema';
import { roundsStateOf } from '../engine/flows/rounds.ts';
import { SEATS } from '../games/car-race/constants.ts';
import type { Track } from '../games/car-race/track.ts';
import type { GrandPrix } from '../games/grand-prix/race.ts';
import type { Racer } from '../games/grand-prix/racer.ts';
import { CAR_FIELDS, CarWriter, readCar, ticksUntilContact } from './car-race.ts';
import { SERIES_FIELDS, writeSeries } from './series.ts';
import { setFields, type StateWriter, type Wire } from './wire.ts';

// Not an extension of `CarState`, which would put this class into the endless race's handshake.
export const RacerState = schema(
  {
    ...CAR_FIELDS,
    place: 'uint8',
    finishMs: 'uint32',
    gapMs: 'uint32',
    bot: 'boolean',
    left: 'boolean',
  },
  'RacerState',
);
export type RacerState = SchemaType<typeof RacerState>;

/** docs/grand-prix.md explains each field. */
export const GrandPrixState = schema(
  {
    tick: 'uint32',
    phase: 'string',
    track: 'string',
    trackShape: 'string',
    laps: 'uint8',
    bots: 'string',
    startsAt: 'uint32',
    closesAt: 'uint32',
    cars: { map: RacerState },
    ...SERIES_FIELDS,
  },
  'GrandPrixState',
);
export type GrandPrixState = SchemaType<typeof GrandPrixState>;

/** All of a racer that clients get. */
export type ShownRacer = Omit<Racer, 'mark' | 'leftAs' | 'crashes'> & { hasLeft: boolean };

export function readRacers({ cars, tick }: GrandPrixState, track: Track): ShownRacer[] {
  return Array.from(cars, ([key, wire]) => {
    const { place, finishMs, gapMs, bot: isBot, left: hasLeft } = wire;
    const car = readCar(wire, Number(key), tick, track);
    return Object.assign(car, { place, finishMs, gapMs, isBot, hasLeft });
  }).sort((a, b) => a.seat - b.seat);
}

function createWriter(): StateWriter<GrandPrix, GrandPrixState> {
  const state = new GrandPrixState();
  const carWriter = new CarWriter();
  return {
    state,
    write(match, set) {
      const { cars, tick, track, trackShape = '', laps, bots, closesAt } = match.world;
      const { phase, startsAt = 0 } = roundsStateOf(match) ?? {};
      const hasWinner = cars.some(({ finishMs }) => finishMs > 0);
      setFields(set, state, { phase, track, trackShape, laps, bots, startsAt });
      setFields(set, state, { closesAt: hasWinner ? startsAt + closesAt : 0 });
      writeSeries(state, match, set);

      for (let seat = 0; seat < SEATS; seat++) {
        const [key, car] = [String(seat), cars.find((each) => each.seat === seat)];
        if (!car) {
          if (state.cars.has(key)) state.cars.delete(key);
          continue;
        }
        const wire = state.cars.get(key) ?? new RacerState();
        const { place, finishMs, gapMs, isBot: bot, leftAs } = car;
        carWriter.write(wire, car, startsAt + tick, match, set);
        setFields(set, wire, { place, finishMs, gapMs, bot, left: leftAs > 0 });
        if (!state.cars.has(key)) state.cars.set(key, wire);
      }
    },
    hasNews: ({ world }) => carWriter.hasNews(world.cars),
    ticksUntilNews: ({ world }) => ticksUntilContact(world.cars),
  };
}

export const grandPrixWire: Wire<GrandPrix, GrandPrixState> = {
  State: GrandPrixState,
  createWriter,
};
