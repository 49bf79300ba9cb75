import { Button, itemAt, randomInt, type Seeded } from '../../engine/index.ts';
import { PATH_SPACING_STEPS } from './walker.ts';

const ARROWS = [Button.UP, Button.DOWN, Button.LEFT, Button.RIGHT];

/** Wanders: about once a block it holds another arrow. */
export function walkerBotButtons(held: number, source: Seeded): number {
  const keepsGoing = held !== 0 && randomInt(source, 1, PATH_SPACING_STEPS) > 1;
  return keepsGoing ? held : itemAt(ARROWS, randomInt(source, 0, ARROWS.length - 1));
}
