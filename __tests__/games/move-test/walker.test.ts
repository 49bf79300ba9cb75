import { walkerBotButtons } from '../../../games/move-test/bot.ts';
import { createWalker, stepWalker } from '../../../games/move-test/walker.ts';
import vectors from '../../fixtures/vectors/move-test.json';
import { buttonsAt } from '../../support/vectors.ts';

test.each(vectors.cases)('matches the original: $name', ({ inputs, rows }) => {
  const walker = createWalker();
  const trace = rows.map(([tick]) => {
    stepWalker(walker, buttonsAt(inputs, tick));
    return [tick, walker.x, walker.y];
  });
  expect(trace).toEqual(rows);
});

test('the bot reaches every crossing and never leaves the paths', () => {
  const [walker, source, crossings] = [createWalker(), { seed: 1 }, new Set()];
  for (let tick = 0, held = 0; tick < 10_000; tick++) {
    held = walkerBotButtons(held, source);
    stepWalker(walker, held);
    const onPaths = [walker.x, walker.y].filter((value) => value % 20 === 0).length;
    expect(onPaths).toBeGreaterThan(0);
    if (onPaths === 2) crossings.add(`${walker.x},${walker.y}`);
  }
  expect(crossings.size).toBe(25);
});
