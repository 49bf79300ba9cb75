import { GRID_STEPS, PATH_SPACING_STEPS } from '../../../games/move-test/walker.ts';
import { Drawing } from '../../stage/drawing.ts';
import type { FlatStage } from '../../stage/flat.ts';
import { CYAN, GOLD, LINE, NIGHT, RAISED, SURFACE, WHITE } from '../../stage/palette.ts';
import { h, setText } from '../../ui/dom.ts';

/** Round the grid, so that walkers on its edge are whole. */
const MARGIN_STEPS = 9;
export const FIELD_STEPS = GRID_STEPS + 2 * MARGIN_STEPS;
const PATH_WIDTH_STEPS = 5;
const NAME_ABOVE_STEPS = 6;

export function addPaths(stage: FlatStage): void {
  const drawing = new Drawing().rectangle([0, 0], [FIELD_STEPS, FIELD_STEPS], SURFACE);
  const paths = [];
  for (let at = 0; at <= GRID_STEPS; at += PATH_SPACING_STEPS) paths.push(MARGIN_STEPS + at);
  const start = MARGIN_STEPS - PATH_WIDTH_STEPS / 2;
  const end = FIELD_STEPS - start;
  for (const at of paths) {
    drawing.line([at, start], [at, end], PATH_WIDTH_STEPS, RAISED);
    drawing.line([start, at], [end, at], PATH_WIDTH_STEPS, RAISED);
  }
  for (const x of paths) for (const y of paths) drawing.disc([x, y], 1, LINE);
  stage.add('paths', drawing);
}

export interface Figure {
  show(x: number, y: number, name: string): void;
  remove(): void;
}

/** A walker under its name. The player's own has a ring round it. */
export function addFigure(stage: FlatStage, isOwn: boolean): Figure {
  const colour = isOwn ? GOLD : CYAN;
  const drawing = new Drawing().glow([0, 0], 8, colour, 0.5).disc([0, 0], 2.4, colour);
  for (const eyeX of [-0.85, 0.85]) drawing.disc([eyeX, -0.4], 0.45, NIGHT);
  if (isOwn) drawing.ring([0, 0], 3.1, 3.6, WHITE);
  const mesh = stage.add('walker', drawing);
  const tag = h('bdi', { class: isOwn ? 'name-tag own' : 'name-tag' });
  return {
    show(x, y, name) {
      mesh.position.set(x + MARGIN_STEPS, y + MARGIN_STEPS, 0);
      setText(tag, name);
      stage.pin(tag, mesh.position.x, mesh.position.y - NAME_ABOVE_STEPS);
    },
    remove() {
      mesh.dispose();
      tag.remove();
    },
  };
}
