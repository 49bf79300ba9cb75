import { axis, Button, button, pad, stick } from 'coinop';
import { controlsFor, NOTHING_HELD, stickOf, together } from '../../../client/input/layout.ts';

const [LEFT, RIGHT] = [
  { x: -1, y: 0.5 },
  { x: 0.25, y: -0.75 },
];
const held = { pad: Button.UP | Button.FIRE, slots: 0b110, sticks: [LEFT, RIGHT] };

test.each([
  [
    { move: stick(), jump: button(), duck: button() },
    { move: LEFT, jump: false, duck: true },
  ],
  [
    { steer: axis(), pitch: axis(), roll: axis() },
    { steer: -1, pitch: 0.5, roll: 0.25 },
  ],
  [
    { lean: axis(), move: stick() },
    { move: LEFT, lean: 0.25 },
  ],
  [
    { keys: pad(), aim: stick(), jump: button() },
    { keys: held.pad, aim: RIGHT, jump: true },
  ],
])('each part of an input has a control of its own (%#)', (fields, input) => {
  expect(controlsFor(fields).inputOf(held)).toEqual(input);
});

test('more sticks than the page has are refused', () => {
  expect(() => controlsFor({ a: stick(), b: stick(), c: axis() })).toThrow('has 2 sticks');
});

test('devices add up, and a resting stick does not hide a pushed one', () => {
  const keys = { pad: Button.LEFT, slots: 1, sticks: [stickOf(Button.LEFT | Button.RIGHT)] };
  expect(together([keys, held, NOTHING_HELD])).toEqual({
    pad: held.pad | Button.LEFT,
    slots: 0b111,
    sticks: [LEFT, RIGHT],
  });
});
