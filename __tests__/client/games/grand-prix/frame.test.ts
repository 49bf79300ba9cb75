import { momentsOfRacer, redLightsAt } from '../../../../client/games/grand-prix/frame.ts';
import { DEFAULT_TRACK } from '../../../../games/car-race/tracks/index.ts';
import { racerOnGrid } from '../../../../games/grand-prix/racer.ts';

function frameAt(tick, car = {}) {
  const cars = [{ ...racerOnGrid(DEFAULT_TRACK, 0, 0), ...car }];
  return { tick, cars, followSeat: 0, laps: 2, redLights: redLightsAt(tick) };
}
const typesBetween = (before, now) => momentsOfRacer(before, now).map(({ type }) => type);

test('the lights come on one by one within the countdown, and go out as the cars may move', () => {
  const ticks = [-Infinity, -96, -75, -60, -45, -30, -15, -0.1, 0];
  expect(ticks.map(redLightsAt)).toEqual([0, 0, 1, 2, 3, 4, 5, 5, undefined]);
  expect(typesBetween(frameAt(-16), frameAt(-15))).toEqual(['light']);
  expect(typesBetween(frameAt(-15), frameAt(-14))).toEqual([]);
  expect(typesBetween(frameAt(-0.5), frameAt(0.2))).toEqual(['start']);
});

test('the last crossing of the line is the finish, and no lap', () => {
  expect(typesBetween(frameAt(500), frameAt(501, { laps: 1 }))).toEqual(['lap']);
  const finished = frameAt(901, { laps: 2, finishMs: 37_500 });
  expect(typesBetween(frameAt(900, { laps: 1 }), finished)).toEqual(['finish']);
  expect(typesBetween(finished, { ...finished, tick: 902 })).toEqual([]);
});
