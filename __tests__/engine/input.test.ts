import fc from 'fast-check';
import { GAMES } from '../../cli/games.ts';
import { axis, button, InputFormat, stick } from '../../engine/input.ts';
import { InputQueue } from '../../engine/input-queue.ts';
import { decodeInput, encodeInput } from '../../schema/input.ts';

const widest = new InputFormat({ move: stick(), dash: button(), aim: stick(), lean: axis() });

test('the built-in games keep their one byte, with up as 1 and down as 2', () => {
  for (const { input } of GAMES)
    expect([input.bytes, input.unpack(3)]).toEqual([1, { buttons: 3 }]);
});

test('buttons come first, then a signed byte for each axis', () => {
  const packed = widest.pack({ move: { x: 1, y: 0 }, dash: true, lean: -1 });
  expect([...encodeInput({ input: packed }, widest.bytes)]).toEqual([1, 127, 0, 0, 0, 129]);
  expect(widest.pack({})).toBe(0);
});

test('whatever bytes are sent, the game gets values in range, and cleaning again changes nothing', () => {
  fc.assert(
    fc.property(fc.uint8Array({ minLength: 10, maxLength: 10 }), (bytes) => {
      const sent = decodeInput(bytes, widest.bytes);
      expect(encodeInput(sent, widest.bytes)).toEqual(bytes);
      const clean = widest.clean(sent.input);
      const { move, aim, lean } = widest.unpack(clean);
      expect(
        Math.max(Math.hypot(move.x, move.y), Math.hypot(aim.x, aim.y), Math.abs(lean)),
      ).toBeLessThanOrEqual(1);
      expect(widest.clean(clean)).toBe(clean);
    }),
    { seed: 3, numRuns: 500 },
  );
});

test('a value out of range is brought into it, and NaN is at rest', () => {
  const { move, lean } = widest.unpack(widest.pack({ move: { x: NaN, y: 7 }, lean: -3 }));
  expect([move, lean]).toEqual([{ x: 0, y: 1 }, -1]);
});

test('an input of over six bytes is refused', () => {
  expect(() => new InputFormat({ ...widest.fields, more: axis() })).toThrow(/at most 6 bytes/);
});

test('within one tick a tap is kept, and a stick takes its last position', () => {
  const queue = new InputQueue(widest.buttonMask);
  queue.push(1, widest.pack({ dash: true, lean: 1, move: { x: 1, y: 0 } }));
  queue.push(1, widest.pack({ lean: -1 }));
  expect([queue.take(1), queue.take(2)]).toEqual([
    widest.pack({ dash: true, lean: -1 }),
    widest.pack({ lean: -1 }),
  ]);
});
