// A game that uses all that the built-in ones do not: four seats, several rounds, a stick and an
// axis, commands, options, things that come and go, chance, and a declared state.
import {
  angle,
  atan2,
  axis,
  button,
  clamp,
  defineGame,
  fixed,
  flag,
  length,
  listOf,
  oneOf,
  perSeat,
  random,
  rounds,
  stick,
  whole,
} from '../../engine/index.ts';

const RADIUS = { small: 20, large: 40 };
const position = fixed(-64, 64).smooth();

export const arena = defineGame({
  name: 'arena',
  version: 1,
  ticksPerSecond: 30,
  ticksPerPatch: 2,
  seats: { min: 2, max: 4, bots: true },
  flow: rounds({ firstTo: 2 }),
  input: { move: stick(), lean: axis(), drop: button() },
  commands: { hat: oneOf('none', 'crown'), emote: oneOf(1, 2, 3) },
  options: { ring: oneOf('small', 'large') },
  boards: { mines: { better: 'higher' } },
  state: {
    radius: position,
    nextId: whole(0, 1_000_000),
    discs: perSeat({
      x: position,
      y: position,
      facing: angle().smooth(),
      isOut: flag(),
      hat: oneOf('none', 'crown'),
      mines: whole(0, 10_000),
    }),
    mines: listOf({ x: position, y: position, fuse: whole(0, 30) }),
  },

  setup: (match) => ({
    radius: RADIUS[match.options.ring],
    nextId: 1,
    discs: match.seats.map((holder, seat) => {
      const hat = holder?.commands.hat ?? 'none';
      return (
        holder && { x: 4 * seat - 6, y: random(match), facing: 0, isOut: false, hat, mines: 0 }
      );
    }),
    mines: [],
  }),
  onEvent({ discs }, event) {
    if (event.type === 'command' && event.command === 'hat') discs[event.seat].hat = event.value;
  },
  step(world, inputs, match) {
    world.radius = Math.max(0, world.radius - 0.1);
    world.mines = world.mines.filter((mine) => mine.fuse-- > 0);
    world.discs.forEach((disc, seat) => {
      if (!disc || disc.isOut) return;
      const { move, lean, drop } = inputs[seat];
      disc.x = clamp(disc.x + move.x + lean / 10, -64, 64);
      disc.y = clamp(disc.y + move.y, -64, 64);
      disc.facing = atan2(move.y, move.x);
      disc.isOut = length(disc.x, disc.y) > world.radius;
      if (!drop) return;
      disc.mines++;
      world.mines.push({ id: world.nextId++, x: disc.x, y: disc.y, fuse: 30 });
    });
    if (world.discs.filter((disc) => disc && !disc.isOut).length > 1) return;
    match.endRound({ places: world.discs.map((disc) => (disc?.isOut ? 2 : 1)) });
  },
  scores: (world, seat, { wins }) => ({ mines: world.discs[seat].mines, rounds: wins[seat] }),
  bot: ({ discs }, seat, mind) => ({
    move: {
      x: random(mind) - 0.5 - discs[seat].x / 20,
      y: random(mind) - 0.5 - discs[seat].y / 20,
    },
    drop: random(mind) < 0.02,
  }),
});
