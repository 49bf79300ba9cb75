import { Scrubber } from '../../../engine/replay/scrubber.ts';
import { openReplay, verifySteps } from '../../../engine/replay/verify.ts';
import carRace from '../../../games/car-race/game.ts';
import { carsBetween } from '../../../games/car-race/replay/between.ts';
import { recordedRace } from '../../support/replays.ts';

const room = recordedRace();
const seat = room.join('Ada');
const seen = [];
for (let tick = 0; tick <= 400; tick++) {
  seen.push(structuredClone(room.race.cars));
  if (tick === 200) room.join('Bob');
  if (tick < 400) room.drive(1);
}
room.leave(seat);

const scrubber = new Scrubber();
for (const playback of verifySteps(openReplay(room.finished[0]!.file, [carRace])))
  scrubber.observe(playback);

function carsAt(moment) {
  const { before, after, share } = scrubber.at(moment);
  return carsBetween(before.cars, after.cars, share);
}

const roughly = (cars) =>
  cars.map(({ name, odometer, x, z }) => [name, odometer, x.toFixed(6), z.toFixed(6)]);

test('any tick, reached in any order, is as it was in the room', () => {
  expect(scrubber.lastTick).toBe(400);
  for (const tick of [0, 1, 400, 120, 121, 119, 240, 240, 399, 0, 201]) {
    expect(roughly(carsAt(tick))).toEqual(roughly(seen[tick]));
  }
  expect(roughly(carsAt(9999))).toEqual(roughly(seen[400]));
});

test('cars glide between ticks, but one that joins does not slide to the line', () => {
  expect(carsAt(119.25)[0]!.x).toBeCloseTo(0.75 * seen[119][0].x + 0.25 * seen[120][0].x);
  expect(carsAt(200.5)[1]).toEqual(seen[201][1]);
});
