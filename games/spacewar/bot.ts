import { Button } from '../shared/buttons.ts';
import { wrapAngle } from '../shared/maths.ts';
import { random, type Seeded } from '../shared/random.ts';
import { BULLET_MOVES, type Side, TURN_RADIANS_PER_TICK } from './constants.ts';
import { type Match, rivalOf } from './match.ts';
import { escapeButtons, intercept, speedOf, turnButtons } from './piloting.ts';

/** It holds its buttons for this long, which is about the time between two patches. */
export const BOT_THINKS_EVERY_TICKS = 6;

const AIM_TOLERANCE_RADIANS = 0.6 * BOT_THINKS_EVERY_TICKS * TURN_RADIANS_PER_TICK;
const FIRING_CONE_RADIANS = 0.35;
const CHASE_UNITS_PER_TICK = 0.8;
/** Its handicaps: it takes only some of its chances to shoot, and is slow to start aiming. */
const SHARE_OF_SHOTS_TAKEN = 0.2;
const SHARE_OF_TURNS_MADE = 0.6;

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
  const chase = isAimed && !isInRange && speedOf(ship) < CHASE_UNITS_PER_TICK ? Button.UP : 0;
  const turn = turnButtons(ship, angle, AIM_TOLERANCE_RADIANS);
  return (random(source) < SHARE_OF_TURNS_MADE ? turn : 0) | chase | fire;
}
