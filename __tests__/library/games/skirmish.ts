// Unlike the template: two teams, shots that come and go, a weapon chosen before the round, a room
// option, two sticks, and a board on which lower is better. It uses only the public entry.
import { clamp, defineGame, fixed, length, listOf, oneOf, perSeat, random } from 'coinop';
import { button, flag, rounds, stick, whole, type WorldOf } from 'coinop';

export const HALF_WIDTH = 48;
export const HALF_HEIGHT = 30;
export const TANK_RADIUS = 3;
export const FULL_HEALTH = 6;
const WEAPONS = {
  rifle: { reloadTicks: 8, speed: 2.5, damage: 1 },
  cannon: { reloadTicks: 30, speed: 1.5, damage: 3 },
};
const ROUND_TICKS = 20 * 30;

const weapon = oneOf('rifle', 'cannon');
const place = { x: fixed(-64, 64).smooth(), y: fixed(-64, 64).smooth() };
const state = {
  ticksLeft: whole(0, ROUND_TICKS),
  nextId: whole(0, 100_000),
  isMuddy: flag(),
  tanks: perSeat({
    ...place,
    weapon,
    health: whole(0, FULL_HEALTH),
    reloadTicks: whole(0, 30),
    fired: whole(0, 100_000),
  }),
  shots: listOf({ ...place, vx: fixed(-4, 4), vy: fixed(-4, 4), team: whole(0, 1), weapon }),
};
export type World = WorldOf<typeof state>;

export const teamOf = (seat: number) => seat % 2;

const healthOf = ({ tanks }: World, team: number) =>
  tanks.reduce((sum, tank, seat) => sum + (tank && teamOf(seat) === team ? tank.health : 0), 0);

export default defineGame({
  name: 'skirmish',
  version: 1,
  ticksPerSecond: 30,
  ticksPerPatch: 2,
  ticksPerBotLook: 6,
  seats: { min: 2, max: 4, bots: true },
  flow: rounds({ firstTo: 2, pauses: 1 }),
  input: { drive: stick(), aim: stick(), boost: button() },
  commands: { weapon },
  options: { ground: oneOf('grass', 'mud') },
  state,
  boards: { fired: { better: 'lower' } },

  setup: (match, lastRound?: World): World => ({
    ticksLeft: ROUND_TICKS,
    nextId: 0,
    isMuddy: match.options.ground === 'mud',
    shots: [],
    tanks: match.seats.map(
      (player, seat) =>
        player && {
          x: teamOf(seat) === 0 ? -30 : 30,
          y: seat < 2 ? -12 : 12,
          weapon: player.commands.weapon ?? 'rifle',
          health: FULL_HEALTH,
          reloadTicks: 0,
          fired: lastRound?.tanks[seat]?.fired ?? 0,
        },
    ),
  }),

  step(world, inputs, match) {
    world.tanks.forEach((tank, seat) => {
      if (!tank?.health) return;
      const { drive, aim, boost } = inputs[seat];
      const pace = (world.isMuddy ? 0.3 : 0.6) * (boost ? 2 : 1);
      tank.x = clamp(tank.x + drive.x * pace, -HALF_WIDTH, HALF_WIDTH);
      tank.y = clamp(tank.y + drive.y * pace, -HALF_HEIGHT, HALF_HEIGHT);
      tank.reloadTicks = Math.max(0, tank.reloadTicks - 1);
      const push = length(aim.x, aim.y);
      if (boost || push < 0.5 || tank.reloadTicks > 0) return;
      const { reloadTicks, speed } = WEAPONS[tank.weapon];
      const { x, y, weapon } = tank;
      const [vx, vy] = [(aim.x / push) * speed, (aim.y / push) * speed];
      world.shots.push({ id: world.nextId++, x, y, vx, vy, team: teamOf(seat), weapon });
      tank.reloadTicks = reloadTicks;
      tank.fired++;
    });

    world.shots = world.shots.filter((shot) => {
      shot.x += shot.vx;
      shot.y += shot.vy;
      const hit = world.tanks.find(
        (tank, seat) =>
          tank?.health &&
          teamOf(seat) !== shot.team &&
          length(tank.x - shot.x, tank.y - shot.y) < TANK_RADIUS,
      );
      if (hit) hit.health = Math.max(0, hit.health - WEAPONS[shot.weapon].damage);
      return !hit && Math.abs(shot.x) < HALF_WIDTH && Math.abs(shot.y) < HALF_HEIGHT;
    });

    const health = [healthOf(world, 0), healthOf(world, 1)];
    if (--world.ticksLeft > 0 && !health.includes(0)) return;
    const isBehind = (team: number) => health[team] < health[1 - team];
    match.endRound({ places: world.tanks.map((_, seat) => (isBehind(teamOf(seat)) ? 2 : 1)) });
  },

  scores: (world, seat) => ({ fired: world.tanks[seat]?.fired ?? 0 }),

  // In mud they stay put, which gives a test a match that lasts.
  bot({ tanks, isMuddy }, seat, mind) {
    const own = tanks[seat];
    const foe = tanks.find((tank, other) => tank?.health && teamOf(other) !== teamOf(seat));
    if (!own || !foe || isMuddy) return {};
    const gap = length(foe.x - own.x, foe.y - own.y) || 1;
    const aim = { x: (foe.x - own.x) / gap, y: (foe.y - own.y) / gap };
    return { aim, drive: { x: aim.x / 2 + random(mind) - 0.5, y: aim.y / 2 + random(mind) - 0.5 } };
  },
});
