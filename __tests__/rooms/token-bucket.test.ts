import { MESSAGE_BURST, MESSAGES_PER_SECOND } from '../../rooms/limits.ts';
import { TokenBucket } from '../../rooms/token-bucket.ts';

beforeEach(() => jest.useFakeTimers());
afterEach(() => jest.useRealTimers());

/** For how many seconds a client can keep up this rate, of 60 at most. */
function secondsAllowedAt(perSecond) {
  const allowance = new TokenBucket(MESSAGES_PER_SECOND, MESSAGE_BURST);
  let sent = 0;
  for (; sent < 60 * perSecond && allowance.take(); sent++)
    jest.advanceTimersByTime(1000 / perSecond);
  return Math.round(sent / perSecond);
}

test('mashing keys at 100 changes a second is allowed for good, and 250 only until the burst is used', () => {
  expect([secondsAllowedAt(100), secondsAllowedAt(250)]).toEqual([60, 5]);
});

test('it says how long the wait for the next is', () => {
  const bucket = new TokenBucket(2, 1);
  expect([bucket.msUntilNext, bucket.take(), bucket.msUntilNext]).toEqual([0, true, 500]);
  jest.advanceTimersByTime(375);
  expect([bucket.take(), bucket.msUntilNext]).toEqual([false, 125]);
  jest.advanceTimersByTime(125);
  expect(bucket.take()).toBe(true);
});
