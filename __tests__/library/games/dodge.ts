// A drop-in game with an axis: a run lasts until a stone hits.
import { axis, clamp, defineGame, dropIn, fixed, listOf, perSeat, random } from 'coinop';
import { whole, type WorldOf } from 'coinop';

export const SIZE = 40;
const HIT_WIDTH = 4;
/** Stones fall left of the start, so that chance never ends a run before a test has seen it. */
const FALL_WIDTH = SIZE / 2 - HIT_WIDTH;
const position = fixed(0, SIZE).smooth();
const state = {
  runners: perSeat({ x: position, ticks: whole(0, 1_000_000) }),
  stones: listOf({ x: position, y: position }),
};
export type World = WorldOf<typeof state>;

export default defineGame({
  name: 'dodge',
  version: 1,
  ticksPerSecond: 20,
  seats: { min: 1, max: 3 },
  flow: dropIn(),
  input: { steer: axis() },
  state,
  boards: { ticks: { better: 'higher' } },

  setup: ({ seats }): World => ({ runners: seats.map(() => null), stones: [] }),
  onEvent({ runners }, { type, seat }) {
    if (type === 'join') runners[seat] = { x: SIZE / 2, ticks: 0 };
  },
  step(world, inputs, match) {
    world.stones = world.stones.filter((stone) => ++stone.y <= SIZE);
    if (match.tick % 10 === 0)
      world.stones.push({ id: match.tick, x: random(match) * FALL_WIDTH, y: 0 });
    world.runners.forEach((runner, seat) => {
      if (!match.seats[seat]) world.runners[seat] = null;
      if (!runner || !match.seats[seat]) return;
      runner.x = clamp(runner.x + inputs[seat].steer, 0, SIZE);
      runner.ticks++;
      const isHit = world.stones.some(
        ({ x, y }) => y > SIZE - 1.5 && Math.abs(x - runner.x) < HIT_WIDTH,
      );
      if (isHit || runner.x === SIZE) match.endRun(seat, isHit ? 'hit' : 'fell');
    });
  },
  scores: ({ runners }, seat) => ({ ticks: runners[seat]?.ticks ?? 0 }),
  bot: (_world, _seat, mind) => ({ steer: random(mind) * 2 - 1 }),
});
