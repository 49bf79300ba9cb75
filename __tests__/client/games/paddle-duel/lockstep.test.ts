import fc from 'fast-check';
import { Lockstep } from '../../../../client/games/paddle-duel/model/lockstep.ts';
import { momentBetween } from '../../../../client/games/paddle-duel/moments.ts';
import { createMatch } from '../../../../games/paddle-duel/match.ts';
import { Button } from '../../../../engine/buttons.ts';
import {
  decodeControls,
  encodeControls,
  MATCH_HELD,
  toControls,
} from '../../../../schema/paddle-duel.ts';

const STILL = toControls({ left: 0, right: 0 });
const start = (controls = STILL) => new Lockstep({ tick: 0, controls, match: createMatch(1) });

test('controls count from their tick, and not before', () => {
  const lockstep = start();
  lockstep.add({ tick: 5, controls: toControls({ left: Button.UP, right: Button.DOWN }) });
  lockstep.add({ tick: 7, controls: MATCH_HELD });
  const heights = (tick) => [lockstep.after(tick).match.left.y, lockstep.after(tick).match.right.y];
  expect([4, 5, 6].map(heights)).toEqual([
    [180, 180],
    [177, 183],
    [174, 186],
  ]);
  expect(lockstep.after(50).match).toEqual(lockstep.after(6).match);
});

test('controls that come after their tick was drawn give the same match as punctual ones', () => {
  const change = fc.record({
    gap: fc.integer({ min: 1, max: 40 }),
    lateness: fc.nat(30),
    controls: fc.nat(31),
  });
  const property = fc.property(fc.array(change, { maxLength: 30, size: 'max' }), (changes) => {
    const [punctual, late] = [start(), start()];
    let tick = 0;
    for (const { gap, lateness, controls } of changes) {
      tick += gap;
      punctual.add({ tick, controls });
      late.after(tick + lateness);
      late.add({ tick, controls });
      late.forgetBefore(tick - 10);
    }
    expect(late.after(tick + 40)).toEqual(punctual.after(tick + 40));
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});

test.each([1, 65_535, 65_536, 65_540, 4_000_000_000])('tick %d survives the wire', (tick) => {
  const stamped = { tick, controls: 21 };
  expect(decodeControls(encodeControls(stamped), Math.max(0, tick - 60))).toEqual(stamped);
});

test('each serve, bounce, return and miss is one moment, and a new match is none', () => {
  const { vx, vy } = createMatch(1).ball;
  const [receiver, other] = vx < 0 ? ['left', 'right'] : ['right', 'left'];
  const lockstep = start(toControls({ [other]: 0, [receiver]: vy < 0 ? Button.UP : Button.DOWN }));
  const moments = Array.from({ length: 520 }, (_, tick) =>
    momentBetween(lockstep.after(tick).match, lockstep.after(tick + 1).match),
  );
  expect(moments.filter(Boolean)).toEqual([
    { kind: 'return', side: receiver },
    { kind: 'miss', side: other },
    { kind: 'serve' },
    { kind: 'bounce' },
  ]);
  for (const seed of [2, 3, 4, 5]) {
    expect(momentBetween(createMatch(1), createMatch(seed))).toBeUndefined();
  }
});
