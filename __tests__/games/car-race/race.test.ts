import fc from 'fast-check';
import { raceBotButtons } from '../../../games/car-race/bot.ts';
import { carOnStartLine, isCrashed, isNpc, isShielded } from '../../../games/car-race/car.ts';
import { driveCar } from '../../../games/car-race/driving.ts';
import { applyEvent, createRace, nextFreeSeat, stepRace } from '../../../games/car-race/race.ts';
import { DEFAULT_TRACK as track } from '../../../games/car-race/tracks/index.ts';
import { shownKmh } from '../../../games/car-race/units.ts';
import { Button } from '../../../engine/buttons.ts';
import { random, randomInt } from '../../../engine/random.ts';

const MINUTE_TICKS = 60 * 24;

function join(race) {
  const seat = nextFreeSeat(race);
  applyEvent(race, track, { type: 'join', seat, name: 'Ada' });
  return race.cars[seat];
}

/** Puts a car somewhere on the road with no shield. */
function place(car, along, offset = 0, more = {}) {
  return Object.assign(car, track.poseAt(along, offset), { along, shieldTicks: 0 }, more);
}

function run(race, ticks) {
  return Array.from({ length: ticks }, () => stepRace(race, track)).flat();
}

/** Ten minutes of people who come, go, drop out and drive, well or badly. */
function playAtRandom(seed, afterTick = (race) => void race) {
  const [race, dice] = [createRace(track, seed), { seed }];
  while (race.tick < 10 * MINUTE_TICKS) {
    if (random(dice) < 0.004 && nextFreeSeat(race) !== undefined) join(race);
    for (const car of race.cars.filter((each) => !isNpc(each))) {
      const [roll, { seat }] = [random(dice), car];
      const buttons = roll > 0.9 + seat / 50 ? randomInt(dice, 0, 15) : raceBotButtons(car, track);
      applyEvent(race, track, { type: 'buttons', seat, buttons });
      if (roll < 0.0005) applyEvent(race, track, { type: 'leave', seat });
      else if (roll < 0.002) applyEvent(race, track, { type: car.away ? 'back' : 'away', seat });
    }
    stepRace(race, track);
    afterTick(race);
  }
  return race;
}

const forSeeds = (numRuns, check) => fc.assert(fc.property(fc.nat(), check), { seed: 2, numRuns });

describe('over ten random minutes', () => {
  test('there are always 7 cars, and no NPC leaves the road, stays stuck or shares a name', () => {
    forSeeds(6, (seed) => {
      const [stoppedTicks, owners] = [new Map(), new Map()];
      const faults = [];
      playAtRandom(seed, ({ cars, tick }) => {
        if (cars.length !== 7) faults.push(`${cars.length} cars at ${tick}`);
        for (const npc of cars.filter(isNpc)) {
          stoppedTicks.set(npc, npc.speed > 0 ? 0 : (stoppedTicks.get(npc) ?? 0) + 1);
          if (stoppedTicks.get(npc) > 94) faults.push(`${npc.name} stuck at ${tick}`);
          if (!track.isOnRoad(track.locate(npc.x, npc.z)))
            faults.push(`${npc.name} off at ${tick}`);
          if ((owners.get(npc.name) ?? npc) !== npc) faults.push(`${npc.name} twice`);
          owners.set(npc.name, npc);
        }
      });
      expect(faults).toEqual([]);
      expect(owners.size).toBeGreaterThan(7);
    });
  });

  test('no lap counts without going all the way round', () => {
    const sectorsByLap = [];
    forSeeds(6, (seed) => {
      const seen = new Map();
      playAtRandom(seed, ({ cars }) => {
        for (const car of cars) {
          const lap = seen.get(car) ?? { laps: 0, sectors: new Set() };
          lap.sectors.add(Math.floor((track.locate(car.x, car.z).along / track.length) * 100));
          if (car.laps > lap.laps) sectorsByLap.push(lap.sectors.size);
          seen.set(car, car.laps > lap.laps ? { laps: car.laps, sectors: new Set() } : lap);
        }
      });
    });
    expect(sectorsByLap.length).toBeGreaterThan(10);
    expect(new Set(sectorsByLap)).toEqual(new Set([100]));
  });

  test('the same seed and inputs give the same state', () => {
    forSeeds(2, (seed) => expect(playAtRandom(seed)).toEqual(playAtRandom(seed)));
    expect(playAtRandom(1)).not.toEqual(playAtRandom(2));
  });
});

describe('seats', () => {
  test('NPCs start spread round the lap at their set speeds, and alone they never crash', () => {
    const race = createRace(track, 1);
    expect(race.cars.map((car) => car.name)).toEqual(
      [1, 2, 3, 4, 5, 6, 7].map((n) => `NPC 00${n}`),
    );
    run(race, 10 * MINUTE_TICKS);
    const speeds = race.cars.map((car) => car.odometer / race.tick);
    expect(speeds).toEqual([60, 90, 70, 90, 100, 70, 80]);
  });

  test('seven who arrive together start at rest on the line, 2.5 units apart', () => {
    const race = createRace(track, 1);
    const cars = Array.from({ length: 7 }, () => join(race));
    expect(nextFreeSeat(race)).toBeUndefined();
    expect(run(race, 200)).toEqual([]);
    const offsets = cars.map(({ x, z }) => track.locate(x, z).offset).sort((a, b) => a - b);
    offsets.forEach((offset, index) => expect(offset).toBeCloseTo(-7.5 + 2.5 * index));
    expect(cars.map(({ lives, speed, along }) => [lives, speed, along])).toEqual(
      Array(7).fill([5, 0, 0]),
    );
  });

  test('a leaver drives on as a new NPC, which is the last to be replaced', () => {
    const race = createRace(track, 1);
    const { seat, x, z } = place(join(race), 500, 4, { odometer: 100_000 });
    expect(applyEvent(race, track, { type: 'leave', seat })).toMatchObject({
      reason: 'left',
      score: 656,
    });
    expect(race.cars[seat]).toMatchObject({ name: 'NPC 008', x, z });
    expect([70, 80, 90, 100]).toContain(race.cars[seat].speed);
    expect(Array.from({ length: 7 }, () => join(race).seat)).toEqual([1, 2, 3, 4, 5, 6, 0]);
  });
});

describe('contact', () => {
  function livesAfterMeeting(...changes) {
    const race = createRace(track, 1);
    const cars = changes.map(({ offset, ...more }) => place(join(race), 50, offset, more));
    run(race, 1);
    return cars.map((car) => car.lives);
  }

  test.each([
    ['closer than 2 units, both crash', [{ offset: 0 }, { offset: 1.99 }], [4, 4]],
    ['at 2 units, neither does', [{ offset: 0 }, { offset: 2 }], [5, 5]],
    ['a shielded car is passed through', [{ offset: 0, shieldTicks: 2 }, { offset: 1 }], [5, 5]],
    ['so is a crashed one', [{ offset: 0, waitTicks: 9 }, { offset: 1 }], [5, 5]],
    [
      'three in a row lose one life each',
      [{ offset: -1.5 }, { offset: 0 }, { offset: 1.5 }],
      [4, 4, 4],
    ],
    ['one that has left the road takes no part', [{ offset: 10.5 }, { offset: 9.5 }], [4, 5]],
  ])('%s', (_name, cars, lives) => expect(livesAfterMeeting(...cars)).toEqual(lives));

  test('a crashed NPC keeps its lives, waits 47 to 94 ticks and restarts shielded', () => {
    const waits = Array.from({ length: 400 }, (_, seed) => {
      const race = createRace(track, seed);
      place(join(race), 50);
      const npc = place(race.cars[1], 49);
      run(race, 1);
      while (isCrashed(npc)) run(race, 1);
      expect([npc.lives, npc.speed, isShielded(npc)]).toEqual([5, 90, true]);
      return race.tick - 1;
    });
    expect([Math.min(...waits), Math.max(...waits)]).toEqual([47, 94]);
  });
});

describe('the end of a run', () => {
  test('standing still for 60 s', () => {
    const race = createRace(track, 1);
    join(race);
    expect(run(race, MINUTE_TICKS - 1)).toEqual([]);
    expect(run(race, 1)).toMatchObject([{ reason: 'still', score: 0 }]);
  });

  test('reaching 60 minutes', () => {
    const race = createRace(track, 1);
    join(race).startTick = 2 - 60 * MINUTE_TICKS;
    expect(run(race, 1)).toEqual([]);
    expect(run(race, 1)).toMatchObject([{ reason: 'time', ticks: 60 * MINUTE_TICKS }]);
  });
});

describe('a dropped player', () => {
  test('brakes to a stop without losing a life, from top speed anywhere on the lap', () => {
    for (let along = 0; along < track.length; along += 11) {
      for (const offset of [-9, 0, 9]) {
        const away = { speed: 201, buttons: Button.UP, away: true, drops: 1 };
        const car = place(carOnStartLine(track, 0, 'Ada', 0), along, offset, away);
        for (let tick = 1; tick <= 41; tick++) driveCar(car, track, tick);
        expect([car.speed, car.lives]).toEqual([0, 5]);
      }
    }
  });

  test('cannot be hit during three drops of a run, but can during the fourth', () => {
    const race = createRace(track, 1);
    const [car, other] = [join(race), join(race)];
    const livesAfterEachDrop = [1, 2, 3, 4].map(() => {
      place(car, 50);
      place(other, 50, 1);
      applyEvent(race, track, { type: 'away', seat: car.seat });
      run(race, 1);
      applyEvent(race, track, { type: 'back', seat: car.seat });
      return car.lives;
    });
    expect(livesAfterEachDrop).toEqual([5, 5, 5, 4]);
  });
});

describe('laps', () => {
  function driveAlone(ticks, buttonsFor) {
    const car = carOnStartLine(track, 0, 'Ada', 0);
    for (let tick = 1; tick <= ticks && car.lives === 5; tick++) {
      car.buttons = buttonsFor(car);
      driveCar(car, track, tick);
    }
    return car;
  }

  test('a bot that uses only buttons laps cleanly in 70 to 90 s', () => {
    const car = driveAlone(4 * MINUTE_TICKS, (each) => raceBotButtons(each, track));
    expect([car.lives, car.laps]).toEqual([5, 3]);
    expect(car.bestLapMs).toBeGreaterThanOrEqual(70_000);
    expect(car.bestLapMs).toBeLessThanOrEqual(90_000);
  });

  test.each([-7.5, 0, 7.5])('at constant full throttle it crashes, in lane %d', (lane) => {
    const steering = (car) => raceBotButtons(car, track, { lane, pace: 1 }) & ~Button.DOWN;
    const car = driveAlone(2 * MINUTE_TICKS, (each) => steering(each) | Button.UP);
    expect([car.lives, car.laps]).toEqual([4, 0]);
  });

  test('a lap time is refined by where in the tick the line was crossed', () => {
    const car = place(carOnStartLine(track, 0, 'Ada', 0), track.length - 0.5, 0, { speed: 200 });
    driveCar(car, track, 2401);
    expect(car).toMatchObject({ laps: 1, lastLapMs: 100_010, bestLapMs: 100_010 });
  });

  test('backing over the line and crossing it again is no lap', () => {
    const car = place(carOnStartLine(track, 0, 'Ada', 0), 0.5, 0, { speed: 100 });
    for (const tick of [1, 2]) {
      car.heading += Math.PI;
      driveCar(car, track, tick);
    }
    expect(car.along).toBeCloseTo(0.5);
    expect(car.laps).toBe(0);
  });
});

describe('a parked car', () => {
  /** Whether a car that drives through one which has stood for so long crashes. */
  function crashesInto(standingTicks, version?) {
    const race = createRace(track, 1);
    const [standing, passing] = [place(join(race), 100), place(join(race), 20, 5)];
    for (let tick = 0; tick < standingTicks - 1; tick++) stepRace(race, track, version);
    place(passing, 99, 0, { speed: 100, stillTicks: 0 });
    stepRace(race, track, version);
    expect(isCrashed(standing)).toBe(isCrashed(passing));
    return isCrashed(passing);
  }

  test('cannot be hit once it has stood for 5 s, except under rules 1', () => {
    expect([crashesInto(119), crashesInto(120), crashesInto(120, 1)]).toEqual([true, false, true]);
  });

  test('is solid again as soon as it moves', () => {
    const race = createRace(track, 1);
    const car = join(race);
    run(race, 120);
    expect(car.parked).toBe(true);
    car.buttons = Button.UP;
    run(race, 1);
    expect(car.parked).toBe(false);
  });

  test.each([
    [2, MINUTE_TICKS],
    [1, undefined],
  ])(
    'with one tap every 50 s, under rules %i, has its run ended after %p ticks',
    (version, ticks) => {
      const race = createRace(track, 1);
      const car = place(join(race), 0, 9.5);
      const ended = [];
      while (race.tick < 3 * MINUTE_TICKS) {
        car.buttons = race.tick % (50 * 24) === 0 ? Button.UP : Button.DOWN;
        ended.push(...stepRace(race, track, version));
      }
      expect(ended.map((each) => [each.reason, each.ticks])).toEqual(
        ticks ? [['still', ticks]] : [],
      );
    },
  );

  test('that makes 20 m in each minute goes on', () => {
    const race = createRace(track, 1);
    place(join(race), 0, 9.5, { speed: 3 });
    expect(run(race, 3 * MINUTE_TICKS)).toEqual([]);
  });
});

test('top speed shows as 284 km/h', () => expect(shownKmh(201)).toBe(284));
