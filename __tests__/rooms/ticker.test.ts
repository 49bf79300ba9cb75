import { Ticker } from '../../rooms/ticker.ts';

const TICK_MS = 1000 / 24;
let stalledMs;

beforeEach(() => {
  jest.useFakeTimers({ now: 0, doNotFake: ['performance'] });
  stalledMs = 0;
  jest.spyOn(performance, 'now').mockImplementation(() => Date.now() + stalledMs);
});
afterEach(() => jest.useRealTimers());

test('it holds each rate exactly on one timer, however long the ticks take', () => {
  const ticker = new Ticker();
  const [slow, fast] = [jest.fn(() => (stalledMs += 7)), jest.fn()];
  ticker.every(TICK_MS, slow);
  ticker.every(1000 / 60, fast);
  while (performance.now() < 100_010) jest.advanceTimersByTime(1);
  expect([slow.mock.calls.length, fast.mock.calls.length]).toEqual([2400, 6000]);
  expect(jest.getTimerCount()).toBe(1);
});

test('after a stall of 10 s it catches up by a quarter of a second, then keeps its rate', () => {
  const tick = jest.fn();
  new Ticker().every(TICK_MS, tick);
  stalledMs = 10_000;
  jest.advanceTimersByTime(60);
  expect(tick).toHaveBeenCalledTimes(1 + 6);
  jest.advanceTimersByTime(1000);
  expect(tick).toHaveBeenCalledTimes(1 + 6 + 24);
});

test('with no rooms there is no timer', () => {
  const ticker = new Ticker();
  const beats = [ticker.every(TICK_MS, () => beats[0].stop()), ticker.every(60, () => {})];
  jest.advanceTimersByTime(100);
  beats[1].stop();
  expect(jest.getTimerCount()).toBe(0);
});

test('a listener that rests is not called, and owes the ticks that it has missed', () => {
  const owed = [];
  const beat = new Ticker().every(TICK_MS, () => {
    owed.push(beat.take());
    beat.wakeIn(3);
  });
  jest.advanceTimersByTime(8.5 * TICK_MS);
  expect([owed, beat.take()]).toEqual([[1, 3, 3], 1]);
  jest.advanceTimersByTime(TICK_MS);
  expect(owed).toEqual([1, 3, 3, 1]);
});
