import { Quality } from '../../../client/stage/quality.ts';

/** The ratio in each second on a device that takes `frameMs(ratio)` to draw a frame. */
function play(quality, seconds, screenRatio, frameMs) {
  const ratios = [];
  let ratio = quality.afterFrame(0, screenRatio);
  for (let ms = 0; ms < seconds * 1000; ms += frameMs(ratio)) {
    ratio = ratios[Math.floor(ms / 1000)] = quality.afterFrame(frameMs(ratio), screenRatio);
  }
  return ratios;
}

const SMOOTH = () => 1000 / 60;

test.each([
  [1, 1],
  [1.25, 1.25],
  [3, 2],
])('a fast device with a screen of ratio %p stays at %p', (screenRatio, expected) => {
  expect(new Set(play(new Quality(), 20, screenRatio, SMOOTH))).toEqual(new Set([expected]));
});

test('a slow device drops to half resolution, and recovers when the load has gone', () => {
  const quality = new Quality();
  expect(play(quality, 5, 1, () => 100).at(-1)).toBe(0.5);
  expect(play(quality, 30, 1, SMOOTH).at(-1)).toBe(1);
});

test('a screen capped at 30 Hz keeps one pixel for each CSS pixel', () => {
  expect(play(new Quality(), 20, 3, () => 1000 / 30).at(-1)).toBe(1);
});

test('a hidden tab costs no quality', () => {
  const quality = new Quality();
  play(quality, 2, 1, SMOOTH);
  quality.afterFrame(60_000, 1);
  expect(new Set(play(quality, 2, 1, SMOOTH))).toEqual(new Set([1]));
});

test('a device on the edge of two levels settles', () => {
  const ratios = play(new Quality(), 300, 2, (ratio) => (ratio === 2 ? 25 : SMOOTH()));
  expect(ratios.slice(150).filter((ratio) => ratio === 2).length).toBeLessThanOrEqual(2);
});
