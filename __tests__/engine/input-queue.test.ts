import { ALL_BUTTONS } from '../../engine/buttons.ts';
import { InputQueue } from '../../engine/input-queue.ts';

function buttonsOnTicks1To5(...inputs) {
  const queue = new InputQueue(ALL_BUTTONS);
  for (const [tick, buttons] of inputs) queue.push(tick, buttons);
  return [1, 2, 3, 4, 5].map((tick) => queue.take(tick));
}

test('buttons are held from their tick until the next change', () => {
  expect(buttonsOnTicks1To5([2, 1], [4, 8])).toEqual([0, 1, 1, 8, 8]);
});

test('a press and a release within one tick count as a press', () => {
  expect(buttonsOnTicks1To5([1, 1], [3, 17], [3, 1])).toEqual([1, 1, 17, 1, 1]);
});

test('a release is not delayed by another change in the same tick', () => {
  expect(buttonsOnTicks1To5([1, 1], [3, 5], [3, 4])).toEqual([1, 1, 4, 4, 4]);
});

test('an input for a near tick is not held up by one for a far tick', () => {
  expect(buttonsOnTicks1To5([4, 8], [2, 1])).toEqual([0, 1, 1, 8, 8]);
});
