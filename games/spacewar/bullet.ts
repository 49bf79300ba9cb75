import { BULLET_MOVES, FIELD_UNITS, type Point, TAIL_MOVES } from './constants.ts';

/** A shot as it was fired. Nothing bends or stops it, so its whole flight follows from this. */
export interface Bullet {
  /** A tick of the round. It makes its first move on that tick. */
  readonly firedAt: number;
  readonly x: number;
  readonly y: number;
  readonly vx: number;
  readonly vy: number;
}

export function movesMade(bullet: Bullet, tick: number): number {
  return tick - bullet.firedAt + 1;
}

export function pointAfter({ x, y, vx, vy }: Bullet, moves: number): Point {
  return [x + vx * moves, y + vy * moves];
}

/** With its fraction. */
export function movesToEdge({ x, y, vx, vy }: Bullet): number {
  const along = (at: number, speed: number) =>
    speed === 0 ? Infinity : ((speed > 0 ? FIELD_UNITS : 0) - at) / speed;
  return Math.min(along(x, vx), along(y, vy));
}

/** The line to draw after `tick`, which may have a fraction; nothing once the bullet has ended. */
export function beamOf(bullet: Bullet, tick: number): { head: Point; tail: Point } | undefined {
  const moves = movesMade(bullet, tick);
  if (moves <= 0 || moves >= BULLET_MOVES || moves > movesToEdge(bullet)) return undefined;
  return {
    head: pointAfter(bullet, moves),
    tail: pointAfter(bullet, Math.max(0, moves - TAIL_MOVES)),
  };
}
