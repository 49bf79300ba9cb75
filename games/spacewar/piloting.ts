import { atan2, Button, wrapAngle } from '../../engine/index.ts';
import { HULL_REACH_UNITS, MUZZLE_UNITS_PER_TICK, SUN_RADIUS_UNITS } from './constants.ts';
import { flyShip, type Ship, sunDistance } from './ship.ts';

const LOOKAHEAD_TICKS = 130;
const SAFE_DISTANCE_UNITS = SUN_RADIUS_UNITS + HULL_REACH_UNITS + 10;
const BURN_TICKS = 36;

/** Turn for so long, then burn. The quickest come first. */
const ESCAPES = [
  { turn: 0, turnTicks: 0 },
  ...[12, 24, 42, 66].flatMap((turnTicks) => [
    { turn: Button.LEFT, turnTicks },
    { turn: Button.RIGHT, turnTicks },
  ]),
];

/** How close to the sun's centre a plan of buttons would take the ship. */
function closestApproach(ship: Ship, plan: (tick: number) => number): number {
  const trial = { ...ship, buttons: 0 };
  let closest = Infinity;
  for (let tick = 0; tick < LOOKAHEAD_TICKS; tick++) {
    flyShip(trial, plan(tick), tick);
    closest = Math.min(closest, sunDistance(trial));
  }
  return closest;
}

/** The buttons that keep a ship out of the sun, or nothing while it can safely coast. */
export function escapeButtons(ship: Ship): number | undefined {
  const safe = Math.min(SAFE_DISTANCE_UNITS, sunDistance(ship));
  if (closestApproach(ship, () => 0) >= safe) return undefined;
  let best = { buttons: 0, closest: -Infinity };
  for (const { turn, turnTicks } of ESCAPES) {
    const plan = (tick: number) =>
      tick < turnTicks ? turn : tick < turnTicks + BURN_TICKS ? Button.UP : 0;
    const closest = closestApproach(ship, plan);
    if (closest >= safe) return plan(0);
    if (closest > best.closest) best = { buttons: plan(0), closest };
  }
  return best.buttons;
}

/** Where to point so that a bullet meets a coasting target, and how many moves it then takes. */
export function intercept(ship: Ship, target: Ship): { angle: number; moves: number } {
  const [x, y] = [target.x - ship.x, target.y - ship.y];
  const [vx, vy] = [target.vx - ship.vx, target.vy - ship.vy];
  // The earliest t at which |position + velocity × t| = muzzle speed × t.
  const closing = -(x * vx + y * vy);
  const spare = MUZZLE_UNITS_PER_TICK * MUZZLE_UNITS_PER_TICK - vx * vx - vy * vy;
  const square = x * x + y * y;
  const moves = square / (closing + Math.sqrt(closing * closing + spare * square));
  if (!(moves >= 0 && moves < Infinity)) return { angle: atan2(y, x), moves: Infinity };
  return { angle: atan2(y + vy * moves, x + vx * moves), moves };
}

export function turnButtons(ship: Ship, angle: number, toleranceRadians: number): number {
  const error = wrapAngle(angle - ship.angle);
  return Math.abs(error) <= toleranceRadians ? 0 : error > 0 ? Button.RIGHT : Button.LEFT;
}
