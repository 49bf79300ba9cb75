import { isCrashed, isShielded } from '../../../games/car-race/car.ts';
import { applyEvent, createRace, stepRace } from '../../../games/car-race/race.ts';
import { Track } from '../../../games/car-race/track.ts';
import { wrapAngle } from '../../../engine/maths.ts';
import vectors from '../../fixtures/vectors/car-race.json';
import { buttonsAt } from '../../support/vectors.ts';

/** A loop so large that the vectors see only its first side, along +z at x 148. */
const straightRoad = (width) =>
  new Track({
    id: 'straight',
    name: 'Straight',
    width,
    centre: [
      [148, 120],
      [148, 1000],
      [1000, 1000],
      [1000, -1000],
      [148, -1000],
    ],
  });

test.each(vectors.cases)('matches the original: $name', (vector) => {
  const track = straightRoad(vector.roadWidth);
  const race = createRace(track, 1);
  applyEvent(race, track, { type: 'join', seat: 0, name: 'Ada' });
  race.cars.length = 1;
  const [car] = race.cars;
  let end = { gameOverTick: null, score: null };

  for (const [tick, x, z, heading, speed, lives, crashed, shielded, distance] of vector.rows) {
    applyEvent(race, track, { type: 'buttons', seat: 0, buttons: buttonsAt(vector.inputs, tick) });
    for (const run of stepRace(race, track)) end = { gameOverTick: race.tick, score: run.score };
    const errors = [
      car.x - x,
      car.z - z,
      wrapAngle(car.heading - heading),
      car.speed / 100 - speed,
      (car.odometer / 100) * 0.656 - distance,
    ];
    expect(Math.max(...errors.map(Math.abs))).toBeLessThan(1e-6);
    expect([tick, car.lives, +isCrashed(car), +isShielded(car)]).toEqual([
      race.tick,
      lives,
      crashed,
      shielded,
    ]);
  }
  expect(end).toEqual({ gameOverTick: vector.gameOverTick, score: vector.score });
});
