import { button, cos, defineGame, fixed, flag, length, perSeat, random } from 'coinop';
import { rounds, sin, stick, TURN, type Vector, whole, type WorldOf } from 'coinop';

// Lengths are in the world's own units, and speeds in units a tick.
export const RING_RADIUS = 40;
export const DISC_RADIUS = 4;
export const DASH_REST_TICKS = 45;
const SHRINK_SPEED = 0.04;
const PUSH = 0.09;
const DASH_SPEED = 1.5;
const SPEED_KEPT = 0.93;
const BOUNCE = 1.2;
const NOBODY = -1;

const position = fixed(-100, 100).smooth();
const speed = fixed(-50, 50);

// What players are sent. Their browsers run `step` on it too, so it holds all that `step` reads.
const state = {
  radius: fixed(0, RING_RADIUS).smooth(),
  discs: perSeat({
    x: position,
    y: position,
    vx: speed,
    vy: speed,
    restTicks: whole(0, DASH_REST_TICKS),
    hitBy: whole(NOBODY, 3),
    isOut: flag(),
    knockouts: whole(0, 10_000),
  }),
};
export type World = WorldOf<typeof state>;
type Disc = NonNullable<World['discs'][number]>;

function roll(disc: Disc, { move, dash }: { move: Vector; dash: boolean }) {
  const isDashing = dash && disc.restTicks === 0 && length(move.x, move.y) > 0;
  const push = isDashing ? DASH_SPEED / length(move.x, move.y) : PUSH;
  disc.restTicks = isDashing ? DASH_REST_TICKS : Math.max(0, disc.restTicks - 1);
  disc.vx = disc.vx * SPEED_KEPT + move.x * push;
  disc.vy = disc.vy * SPEED_KEPT + move.y * push;
  disc.x += disc.vx;
  disc.y += disc.vy;
}

/** Returns whether they hit. */
function bounce(a: Disc, b: Disc) {
  const gap = length(b.x - a.x, b.y - a.y);
  if (gap === 0 || gap >= 2 * DISC_RADIUS) return false;
  const [x, y] = [(b.x - a.x) / gap, (b.y - a.y) / gap];
  const closing = (a.vx - b.vx) * x + (a.vy - b.vy) * y;
  const kick = Math.max(PUSH, closing * BOUNCE);
  [a.vx, a.vy, b.vx, b.vy] = [a.vx - kick * x, a.vy - kick * y, b.vx + kick * x, b.vy + kick * y];
  return true;
}

const stillIn = ({ discs }: World) =>
  discs.flatMap((disc, seat) => (disc && !disc.isOut ? [{ disc, seat }] : []));

export default defineGame({
  name: 'my_game',
  version: 1,
  ticksPerSecond: 30,
  ticksPerPatch: 2,
  ticksPerBotLook: 5,
  seats: { min: 2, max: 4, bots: true },
  flow: rounds({ firstTo: 3 }),
  input: { move: stick(), dash: button() },
  state,
  boards: { knockouts: { better: 'higher' } },
  rated: true,

  setup: (match, lastRound?: World): World => ({
    radius: RING_RADIUS,
    discs: match.seats.map((player, seat) => {
      const angle = ((seat + 0.5) / match.seats.length) * TURN;
      const [x, y] = [cos(angle), sin(angle)].map((share) => share * 0.6 * RING_RADIUS);
      const knockouts = lastRound?.discs[seat]?.knockouts ?? 0;
      return player && { x, y, vx: 0, vy: 0, restTicks: 0, hitBy: NOBODY, isOut: false, knockouts };
    }),
  }),

  step(world, inputs, match) {
    world.radius = Math.max(0, world.radius - SHRINK_SPEED);
    const playing = stillIn(world);
    for (const { disc, seat } of playing) roll(disc, inputs[seat]);
    for (const [index, a] of playing.entries()) {
      for (const b of playing.slice(index + 1)) {
        if (bounce(a.disc, b.disc)) [a.disc.hitBy, b.disc.hitBy] = [b.seat, a.seat];
      }
    }
    for (const { disc } of playing) {
      disc.isOut = length(disc.x, disc.y) > world.radius;
      const shover = world.discs[disc.hitBy];
      if (disc.isOut && shover) shover.knockouts++;
    }
    if (stillIn(world).length > 1) return;
    match.endRound({ places: world.discs.map((disc) => (disc?.isOut ? 2 : 1)) });
  },

  scores: (world, seat) => ({ knockouts: world.discs[seat]?.knockouts ?? 0 }),

  // Charges the nearest rival, unless it is itself sliding towards the edge.
  bot(world, seat, mind) {
    const own = world.discs[seat];
    if (!own) return {};
    const gapTo = (other: Disc) => length(other.x - own.x, other.y - own.y);
    const rivals = stillIn(world).flatMap(({ disc }) => (disc === own ? [] : disc));
    const [rival] = rivals.sort((a, b) => gapTo(a) - gapTo(b));
    const isSafe = rival && length(own.x + 9 * own.vx, own.y + 9 * own.vy) < world.radius * 0.8;
    const goal = isSafe ? rival : { x: 0, y: 0 };
    const aim = (offset: number) => offset / 10 + random(mind) - 0.5;
    const dash = isSafe && gapTo(rival) < 4 * DISC_RADIUS && random(mind) < 0.3;
    return { move: { x: aim(goal.x - own.x), y: aim(goal.y - own.y) }, dash };
  },
});
