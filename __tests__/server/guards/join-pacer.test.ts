import {
  JOINING_MS_PER_TURN,
  JoinPacer,
  MAX_WAITING_JOINS,
} from '../../../server/guards/join-pacer.ts';

test('a burst of joins goes in order, and leaves the event loop a turn every few ms', async () => {
  let nowMs = 0;
  const pacer = new JoinPacer(() => nowMs);
  const joined = [];
  const joins = Array.from({ length: 40 }, async (_, index) => {
    await pacer.turn();
    await Promise.resolve();
    nowMs += JOINING_MS_PER_TURN / 4;
    joined.push(index);
  });
  const afterEachTurn = [];
  while (joined.length < 40) {
    await new Promise(setImmediate);
    afterEachTurn.push(joined.length);
  }
  await Promise.all(joins);
  expect(afterEachTurn).toEqual([4, 8, 12, 16, 20, 24, 28, 32, 36, 40]);
  expect(joined).toEqual([...joined.keys()]);
});

test('past the limit on waiting joins, the next is refused at once', async () => {
  const pacer = new JoinPacer(() => 0);
  const waiting = Array.from({ length: MAX_WAITING_JOINS }, () => pacer.turn());
  await expect(pacer.turn()).rejects.toMatchObject({ code: 503, reason: 'overloaded' });
  await Promise.all(waiting);
  await expect(pacer.turn()).resolves.toBeUndefined();
});
