import { Button } from '../../engine/index.ts';

export const GRID_STEPS = 80;
export const PATH_SPACING_STEPS = 20;

/** By precedence: the first whose button is held wins. */
const DIRECTIONS = [
  { button: Button.DOWN, dx: 0, dy: 1 },
  { button: Button.UP, dx: 0, dy: -1 },
  { button: Button.RIGHT, dx: 1, dy: 0 },
  { button: Button.LEFT, dx: -1, dy: 0 },
];

export interface Walker {
  x: number;
  y: number;
  /** The button that it last obeyed, or 0 before it sets off. */
  direction: number;
}

export function createWalker(): Walker {
  return { x: 0, y: 0, direction: 0 };
}

export function stepWalker(walker: Walker, buttons: number): void {
  const isOnCrossing = walker.x % PATH_SPACING_STEPS === 0 && walker.y % PATH_SPACING_STEPS === 0;
  const wanted = isOnCrossing ? firstHeld(buttons) : undefined;
  const way = wanted ?? firstHeld(walker.direction);
  if (!way) return;
  walker.direction = way.button;
  walker.x = wrap(walker.x + way.dx);
  walker.y = wrap(walker.y + way.dy);
}

function firstHeld(buttons: number) {
  return DIRECTIONS.find(({ button }) => buttons & button);
}

function wrap(coordinate: number): number {
  return coordinate < 0 ? GRID_STEPS : coordinate > GRID_STEPS ? 0 : coordinate;
}
