import { ReplayClock } from '../../../client/replay/clock.ts';

test('it runs at its speed, waits for a hidden tab, stops at the end and starts again', () => {
  const clock = new ReplayClock(100, 1000 / 24);
  const at = (ms) => (clock.advance(ms), Math.round(clock.tick));
  expect([at(5000), at(5500)]).toEqual([0, 12]);
  clock.toggle();
  expect(at(6000)).toBe(12);
  clock.toggle();
  expect(at(60_000)).toBe(36);
  clock.speed = 4;
  expect([at(60_500), at(61_000), clock.isPlaying]).toEqual([84, 100, false]);
  clock.toggle();
  expect(at(61_250)).toBe(24);
});
