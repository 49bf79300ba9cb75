import type { PaintOptions } from '../../../stage/paint.ts';
import type { Look } from './looks.ts';

export function hazeOf({ horizon, hazeUnits }: Look): PaintOptions {
  return { haze: { colour: horizon, halfwayUnits: hazeUnits } };
}

export function lightOf(look: Look): PaintOptions {
  const { heading, light: sun, shade } = look.sun;
  const towardsSun = [Math.sin(heading), 0.9, Math.cos(heading)] as const;
  return { ...hazeOf(look), light: { towardsSun, sun, shade } };
}

/** Babylon's rendering groups. Sky and ground write no depth, so their layers cannot flicker. */
export const Layer = { SKY: 0, GROUND: 1, SOLID: 2 } as const;
