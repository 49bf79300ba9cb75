import { Button, cos, length, modulo, sin, wrapAngle } from '../../engine/index.ts';
import type { Bullet } from './bullet.ts';
import {
  BULLETS_PER_SHIP,
  FIELD_UNITS,
  MUZZLE_UNITS_PER_TICK,
  RELOAD_TICKS,
  type Side,
  STARTS,
  SUN_AT_UNITS,
  SUN_GRAVITY,
  SUN_RADIUS_UNITS,
  THRUST_REPEAT_TICKS,
  THRUST_UNITS_PER_TICK,
  TOP_SPEED_UNITS_PER_TICK,
  TURN_RADIANS_PER_TICK,
} from './constants.ts';

export interface Pose {
  x: number;
  y: number;
  angle: number;
}

export interface Ship extends Pose {
  readonly side: Side;
  vx: number;
  vy: number;
  /** As last applied. */
  buttons: number;
  /** While up is held, it thrusts on the ticks that leave this remainder. */
  thrustBeat: number;
  /** Its latest shots, spent or not. A new one takes the place of the oldest; the rest stay put. */
  bullets: readonly Bullet[];
  dead: boolean;
  score: number;
}

export function createShip(side: Side, score = 0): Ship {
  const atRest = { vx: 0, vy: 0, buttons: 0, thrustBeat: 0 };
  return { side, ...STARTS[side], ...atRest, bullets: [], dead: false, score };
}

/** One tick of flight. A wreck stays where it is. */
export function flyShip(ship: Ship, buttons: number, tick: number, gravity = SUN_GRAVITY): void {
  if (ship.dead) return;
  if (buttons & Button.UP) thrust(ship, tick);
  if (buttons & Button.FIRE) fire(ship, tick);
  fall(ship, gravity);
  ship.buttons = buttons;
  ship.angle = wrapAngle(ship.angle + turnOf(buttons));
  ship.x = modulo(ship.x + ship.vx, FIELD_UNITS);
  ship.y = modulo(ship.y + ship.vy, FIELD_UNITS);
}

/** Where it was before its last move, on the side of an edge where it is now. */
export function poseBefore({ x, y, angle, vx, vy, buttons }: Ship): Pose {
  return { x: x - vx, y: y - vy, angle: angle - turnOf(buttons) };
}

export function sunDistance({ x, y }: Pose): number {
  return length(SUN_AT_UNITS - x, SUN_AT_UNITS - y);
}

/** -Infinity before the round's first shot. */
export function lastFiredAt(ship: Ship): number {
  return Math.max(...ship.bullets.map((bullet) => bullet.firedAt));
}

function turnOf(buttons: number): number {
  const way = (buttons & Button.RIGHT ? 1 : 0) - (buttons & Button.LEFT ? 1 : 0);
  return way * TURN_RADIANS_PER_TICK;
}

function thrust(ship: Ship, tick: number): void {
  const beat = tick % THRUST_REPEAT_TICKS;
  if (!(ship.buttons & Button.UP)) ship.thrustBeat = beat;
  if (beat !== ship.thrustBeat) return;
  accelerate(ship, cos(ship.angle), sin(ship.angle), THRUST_UNITS_PER_TICK);
}

function fire(ship: Ship, tick: number): void {
  if (tick - lastFiredAt(ship) < RELOAD_TICKS) return;
  const { x, y, angle, bullets } = ship;
  const vx = ship.vx + MUZZLE_UNITS_PER_TICK * cos(angle);
  const vy = ship.vy + MUZZLE_UNITS_PER_TICK * sin(angle);
  const ticks = bullets.map((bullet) => bullet.firedAt);
  const place = ticks.length < BULLETS_PER_SHIP ? ticks.length : ticks.indexOf(Math.min(...ticks));
  ship.bullets = bullets.toSpliced(place, 1, { firedAt: tick, x, y, vx, vy });
}

function fall(ship: Ship, gravity: number): void {
  // A round's survivor can fly through the sun, at whose centre the pull would be infinite.
  const distance = Math.max(sunDistance(ship), SUN_RADIUS_UNITS);
  const towardsX = (SUN_AT_UNITS - ship.x) / distance;
  const towardsY = (SUN_AT_UNITS - ship.y) / distance;
  accelerate(ship, towardsX, towardsY, gravity / (distance * distance));
}

function accelerate(ship: Ship, wayX: number, wayY: number, unitsPerTick: number): void {
  const vx = ship.vx + wayX * unitsPerTick;
  const vy = ship.vy + wayY * unitsPerTick;
  const share = Math.min(1, TOP_SPEED_UNITS_PER_TICK / length(vx, vy));
  ship.vx = vx * share;
  ship.vy = vy * share;
}
