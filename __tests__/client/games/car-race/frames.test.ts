import { momentsBetween } from '../../../../client/games/car-race/moments.ts';
import { Odometers } from '../../../../client/games/car-race/odometers.ts';
import { wreckOf } from '../../../../client/games/car-race/scene/wreck.ts';
import { applyEvent, createRace } from '../../../../games/car-race/race.ts';
import { DEFAULT_TRACK } from '../../../../games/car-race/tracks/index.ts';

/** A frame that follows the human in seat 0, who joined on tick 0. */
function frameAt(tick, own = {}, rest = {}) {
  const race = createRace(DEFAULT_TRACK, 1);
  applyEvent(race, DEFAULT_TRACK, { type: 'join', seat: 0, name: 'Ada' });
  Object.assign(race.cars[0], own);
  return { tick, cars: race.cars, followSeat: 0, ownSeat: 0, ...rest };
}

const typesBetween = (before, now) => momentsBetween(before, now).map(({ type }) => type);

describe('moments', () => {
  test('a run starts once, and not for a viewer who comes later', () => {
    expect(typesBetween(undefined, frameAt(5))).toEqual(['start']);
    expect(typesBetween(frameAt(5), frameAt(6))).toEqual([]);
    expect(typesBetween(undefined, frameAt(500))).toEqual([]);
    expect(typesBetween(frameAt(500), frameAt(501, { startTick: 500 }))).toEqual(['start']);
  });

  test('a crash counts once', () => {
    const crashed = frameAt(101, { waitTicks: 71 });
    expect(momentsBetween(frameAt(100), crashed)).toMatchObject([
      { type: 'crash', isFollowed: true },
    ]);
    expect(typesBetween(crashed, frameAt(102, { waitTicks: 70 }))).toEqual([]);
  });

  test.each([
    ['plain', 1, 80_000, 80_000, undefined],
    ['plain', 2, 81_000, 80_000, 70_000],
    ['best', 2, 79_000, 79_000, 79_000],
    ['record', 1, 69_000, 69_000, 70_000],
    ['plain', 3, 69_500, 69_000, 70_000],
  ])(
    '%s: lap %i in %i ms, with a best of %i and a record of %p',
    (merit, laps, lastLapMs, bestLapMs, lapMs) => {
      const now = frameAt(101, { laps, lastLapMs, bestLapMs }, { records: { lapMs } });
      expect(momentsBetween(frameAt(100, { laps: laps - 1 }), now)).toMatchObject([
        { type: 'lap', merit },
      ]);
    },
  );

  test('passing the longest run counts once', () => {
    const at = (odometer) => frameAt(100, { odometer }, { records: { metres: 656 } });
    expect(typesBetween(at(99_000), at(100_000))).toEqual([]);
    expect(typesBetween(at(100_000), at(100_200))).toEqual(['longest-run']);
    expect(typesBetween(at(100_200), at(100_400))).toEqual([]);
  });

  test('skipping through a replay, or to another car, announces nothing', () => {
    const eventful = { laps: 1, waitTicks: 9 };
    expect(typesBetween(frameAt(100), frameAt(900, eventful))).toEqual([]);
    expect(typesBetween(frameAt(900), frameAt(800, eventful))).toEqual([]);
    expect(typesBetween(frameAt(100, {}, { followSeat: 1 }), frameAt(101, { laps: 1 }))).toEqual(
      [],
    );
  });
});

describe('a wreck', () => {
  const wreckAt = (tick, waitTicks, ownSeat, isCalm = false) => {
    const frame = frameAt(tick, { waitTicks }, { ownSeat });
    return wreckOf(frame.cars[0], frame, isCalm);
  };

  test('of your own tumbles 0.8 back, 0.3 up and 0.5 rad a tick, between ticks too', () => {
    expect(wreckAt(110, 61, 0)).toEqual({ back: 8, up: 3, yaw: 5, tilt: 5 });
    expect(wreckAt(109.5, 61, 0).back).toBeCloseTo(7.6);
  });

  test('of a rival spins on the spot by π/8 a tick', () => {
    expect(wreckAt(110, 61, 3)).toMatchObject({ back: 0, up: 0, tilt: 0 });
    expect(wreckAt(111, 60, 3).yaw - wreckAt(110, 61, 3).yaw).toBeCloseTo(Math.PI / 8);
  });

  test('lies still under reduced motion', () => {
    expect(wreckAt(110, 61, 0, true)).toEqual(wreckAt(120, 51, 0, true));
  });
});

describe('distance', () => {
  const shown = (odometers, tick, own) => odometers.roll(frameAt(tick, own).cars, tick)[0].odometer;

  test('rolls evenly although it is reported once a second', () => {
    const odometers = new Odometers();
    for (let tick = 0; tick < 100; tick++) {
      const odometer = 200 * (tick - (tick % 24));
      expect(shown(odometers, tick, { speed: 200, odometer })).toBe(200 * tick);
    }
  });

  test('is the server’s own once the car has stood, and for a new driver', () => {
    const odometers = new Odometers();
    shown(odometers, 0, { speed: 200 });
    expect(shown(odometers, 10, { speed: 200 })).toBe(2000);
    expect(shown(odometers, 40, { speed: 0, odometer: 1900 })).toBe(1900);
    expect(shown(odometers, 41, { speed: 3, startTick: 40 })).toBe(0);
  });
});
