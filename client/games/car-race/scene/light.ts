import type { PaintOptions } from '../../../stage/paint.ts';

export const HORIZON = '#ffd3ae';
/** Where the evening sun stands, as a heading. */
export const SUN_HEADING = -0.95;

export const HAZY = { haze: { colour: HORIZON, halfwayUnits: 520 } } satisfies PaintOptions;

export const SUNLIT = {
  ...HAZY,
  light: {
    towardsSun: [Math.sin(SUN_HEADING), 0.9, Math.cos(SUN_HEADING)],
    sun: '#4a3410',
    shade: '#d2cadc',
  },
} satisfies PaintOptions;

/** Babylon's rendering groups. Sky and ground write no depth, so their layers cannot flicker. */
export const Layer = { SKY: 0, GROUND: 1, SOLID: 2 } as const;
