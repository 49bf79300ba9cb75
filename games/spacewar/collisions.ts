// Each test follows a point through the last tick as the moving hull saw it, so nothing tunnels.
import { length } from '../../engine/index.ts';
import { type Bullet, movesMade, movesToEdge, pointAfter } from './bullet.ts';
import {
  BULLET_MOVES,
  HULL_REACH_UNITS,
  HULLS,
  MUZZLE_UNITS_PER_TICK,
  type Point,
  SUN_AT_UNITS,
  SUN_RADIUS_UNITS,
  TOP_SPEED_UNITS_PER_TICK,
} from './constants.ts';
import { edgesOf, toField, toHull, touches, wayTo } from './geometry.ts';
import { poseBefore, type Ship } from './ship.ts';

const SUN: Point = [SUN_AT_UNITS, SUN_AT_UNITS];
const TOP_CLOSING_UNITS_PER_TICK = 2 * TOP_SPEED_UNITS_PER_TICK + MUZZLE_UNITS_PER_TICK;

function isNear(ship: Ship, point: Point, radius: number): boolean {
  return length(...wayTo(ship, point)) <= HULL_REACH_UNITS + TOP_CLOSING_UNITS_PER_TICK + radius;
}

function isSweptBy(ship: Ship, from: Point, to: Point, radius = 0): boolean {
  if (!isNear(ship, to, radius)) return false;
  return touches([toHull(poseBefore(ship), from), toHull(ship, to)], HULLS[ship.side], radius);
}

export function touchesSun(ship: Ship): boolean {
  return isSweptBy(ship, SUN, SUN, SUN_RADIUS_UNITS);
}

/** A bullet that leaves the field on this tick still counts as far as the edge. */
export function isHit(ship: Ship, bullet: Bullet, tick: number): boolean {
  const moves = movesMade(bullet, tick);
  const reached = Math.min(moves, movesToEdge(bullet));
  if (moves >= BULLET_MOVES || reached < moves - 1) return false;
  return isSweptBy(ship, pointAfter(bullet, moves - 1), pointAfter(bullet, reached));
}

export function shipsTouch(a: Ship, b: Ship): boolean {
  return isNear(a, [b.x, b.y], HULL_REACH_UNITS) && (rams(a, b) || rams(b, a));
}

function rams(ship: Ship, target: Ship): boolean {
  const before = poseBefore(ship);
  const corners = HULLS[ship.side];
  if (corners.some((corner) => isSweptBy(target, toField(before, corner), toField(ship, corner)))) {
    return true;
  }
  // Two hulls can lie across each other with no corner of one inside the other.
  const outline = corners.map((corner) => toHull(target, toField(ship, corner)));
  return edgesOf(outline).some((edge) => touches(edge, HULLS[target.side]));
}
