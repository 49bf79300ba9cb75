import { InputHistory } from '../../../client/net/input-history.ts';
import { ALL_BUTTONS, Button } from '../../../engine/buttons.ts';

const { UP, FIRE } = Button;

test('replays a tap within one tick as a press, and only until the server has seen it', () => {
  const history = new InputHistory();
  history.record(5, UP);
  history.record(10, UP | FIRE);
  history.record(10, UP);
  history.confirm(8);
  const queue = history.after(8, ALL_BUTTONS);
  expect([9, 10, 11].map((tick) => queue.take(tick))).toEqual([UP, UP | FIRE, UP]);
  history.confirm(10);
  expect(history.after(10, ALL_BUTTONS).take(11)).toBe(UP);
});

test('a release is not stamped before its press when the clock jumps back', () => {
  const history = new InputHistory();
  history.record(40, UP);
  expect(history.record(20, 0).tick).toBe(40);
  expect(history.after(40, ALL_BUTTONS).take(41)).toBe(0);
});
