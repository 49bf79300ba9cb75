import { Button, wrapAngle } from 'coinop';
import { startMatch } from 'coinop/testing';
import { raceBotButtons } from '../../../games/car-race/bot.ts';
import { shapeFaultOf } from '../../../games/car-race/shape-faults.ts';
import { Track } from '../../../games/car-race/track.ts';
import { TRACKS } from '../../../games/car-race/tracks/index.ts';
import grandPrix from '../../../games/grand-prix/game.ts';
import { BOT_LEVELS } from '../../../games/grand-prix/race.ts';
import { progressOf } from '../../../games/grand-prix/racer.ts';
import { testDrive } from '../../../games/grand-prix/test-drive.ts';
import { botRace } from '../../support/grand-prix.ts';

const SEEDS = [1, 2, 3, 4];
const REACTION_TICKS = 4;

/** From the line to where the road has first turned by 45° and is straight again. */
function firstCornerExit(track) {
  const turned = (from, to) =>
    Math.abs(wrapAngle(track.poseAt(to).heading - track.poseAt(from).heading));
  let along = 0;
  while (turned(0, along) < Math.PI / 4) along++;
  while (turned(along, along + 20) > 0.02) along++;
  return along;
}

/** Races three laps with `drive(car)` at the wheel, and gives that car. */
function raceAs(drive, track, bots) {
  const match = startMatch(grandPrix, { options: { track: track.id, bots } });
  const [car] = match.world.cars;
  while (match.phase !== 'over') {
    match.hold(0, { buttons: drive(car) });
    match.step();
  }
  return car;
}

/** Never brakes or lifts, steers a sixth of a second late, and looks at no other car. */
function newcomer(track) {
  const seen = [];
  return (car) => {
    seen.push(raceBotButtons(car, track) & (Button.LEFT | Button.RIGHT));
    return Button.UP | (seen.at(-1 - REACTION_TICKS) ?? 0);
  };
}

describe.each(TRACKS)('on $name', (track) => {
  test('every level laps without a crash, each at least a tenth quicker than the last', () => {
    expect(shapeFaultOf(track)).toBeUndefined();
    const { easy, medium, hard } = testDrive(track);
    expect(medium).toBeLessThan(0.9 * easy);
    expect(hard).toBeLessThan(0.9 * medium);
  });

  test.each(BOT_LEVELS)(
    'of seven %s bots, under 10 %% crash before the first corner’s exit',
    (bots) => {
      const exit = firstCornerExit(track);
      const crashed = SEEDS.flatMap((seed) => {
        const match = botRace({ track: track.id, bots }, seed);
        const { cars } = match.world;
        while (cars.some((car) => progressOf(car, track) < exit)) match.step();
        return cars.map((car) => car.crashes > 0);
      });
      expect(crashed).toHaveLength(7 * SEEDS.length);
      expect(crashed.filter(Boolean).length / crashed.length).toBeLessThan(0.1);
    },
  );

  test('the quickest bot gains places, and hardly anyone crashes', () => {
    const seed = SEEDS.find((each) => botRace({}, each).world.cars[6].place >= 4);
    const match = botRace({ track: track.id, bots: 'medium', laps: 2 }, seed);
    const { cars } = match.world;
    const gridPlace = cars[6].place;
    while (match.flow.phase !== 'over') match.step();
    expect(cars[6].place).toBeLessThan(gridPlace);
    expect(cars.reduce((sum, car) => sum + car.crashes, 0)).toBeLessThanOrEqual(1);
    expect(cars.filter((car) => car.finishMs === 0)).toEqual([]);
  });
});

test.each(TRACKS)(
  'on $name a clumsy driver beats the easy bots, and a tidy one not the hard',
  (track) => {
    expect(raceAs(newcomer(track), track, 'easy').place).toBe(1);
    expect(raceAs((car) => raceBotButtons(car, track), track, 'hard').place).toBeGreaterThan(1);
  },
);

test('bots go round someone who crawls along the racing line', () => {
  const match = startMatch(grandPrix, { options: { track: 'neon', bots: 'hard' } });
  const [crawler, ...bots] = match.world.cars;
  while (match.phase !== 'over') {
    const { buttons } = grandPrix.bot(match.world, 0, { seed: 1 });
    match.hold(0, { buttons: crawler.speed > 50 ? buttons & ~Button.UP : buttons });
    match.step();
  }
  expect(bots.map(({ laps }) => laps)).toEqual([3, 3, 3, 3, 3, 3]);
  expect(bots.reduce((sum, car) => sum + car.crashes, 0)).toBeLessThanOrEqual(1);
  expect(crawler.laps).toBeLessThan(2);
});

test('a test drive finds the place that cannot be driven', () => {
  const [tsukuba] = TRACKS;
  const centre = tsukuba.centre.map(([x, z], index) => [x, index === 30 ? z + 5 : z]);
  const { problem, places } = testDrive(new Track({ ...tsukuba, centre }));
  expect(problem).toMatch(/^cannot be driven/);
  expect(Math.abs(places[0][0] - centre[30][0])).toBeLessThan(15);
});
