import { JoinPacer, MAX_WAITING_JOINS } from '../../../server/guards/join-pacer.ts';

test('a burst of joins goes in order, one on each turn of the event loop', async () => {
  const pacer = new JoinPacer();
  const joined = [];
  for (const name of 'ABCD') void pacer.turn().then(() => joined.push(name));
  const afterEachTurn = [];
  while (joined.length < 4) {
    await new Promise(setImmediate);
    afterEachTurn.push(joined.join(''));
  }
  expect(afterEachTurn).toEqual(['A', 'AB', 'ABC', 'ABCD']);
});

test('past the limit on waiting joins, the next is refused at once', async () => {
  const pacer = new JoinPacer();
  const waiting = Array.from({ length: MAX_WAITING_JOINS }, () => pacer.turn());
  await expect(pacer.turn()).rejects.toMatchObject({ code: 503, reason: 'overloaded' });
  await Promise.all(waiting);
  await expect(pacer.turn()).resolves.toBeUndefined();
});
