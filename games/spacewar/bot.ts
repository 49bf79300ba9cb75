import { Button, length, random, type Seeded, wrapAngle } from '../../engine/index.ts';
import { BULLET_MOVES, type Side, TURN_RADIANS_PER_TICK } from './constants.ts';
import { type Match, rivalOf } from './match.ts';
import { escapeButtons, intercept, turnButtons } from './piloting.ts';

/** It holds its buttons for this long, which is about the time between two patches. */
export const BOT_THINKS_EVERY_TICKS = 6;

const AIM_TOLERANCE_RADIANS = 0.6 * BOT_THINKS_EVERY_TICKS * TURN_RADIANS_PER_TICK;
const FIRING_CONE_RADIANS = 0.35;
const CHASE_UNITS_PER_TICK = 0.8;
/** Its handicap, besides never dodging a bullet. */
const SHARE_OF_SHOTS_TAKEN = 0.5;
/** Without some whim every round would be the same, and two bots would draw for ever. */
const SHARE_OF_STRAY_THRUSTS = 0.05;

/** The bot's next buttons. It remembers nothing, so a match read from the wire serves as well. */
export function spacewarBotButtons(match: Match, side: Side, source: Seeded): number {
  const ship = match.ships[side];
  if (match.deathAt !== 0) return 0;
  const { angle, moves } = intercept(ship, match.ships[rivalOf(side)]);
  const isAimed = Math.abs(wrapAngle(angle - ship.angle)) < FIRING_CONE_RADIANS;
  const isInRange = moves < BULLET_MOVES;
  const fire = isAimed && isInRange && random(source) < SHARE_OF_SHOTS_TAKEN ? Button.FIRE : 0;
  const escape = escapeButtons(ship);
  if (escape !== undefined) return escape | fire;
  const isSlow = length(ship.vx, ship.vy) < CHASE_UNITS_PER_TICK;
  const chases = isAimed && !isInRange && isSlow;
  const thrust = chases || random(source) < SHARE_OF_STRAY_THRUSTS ? Button.UP : 0;
  return turnButtons(ship, angle, AIM_TOLERANCE_RADIANS) | thrust | fire;
}
