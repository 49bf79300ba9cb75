export type Point = readonly [x: number, y: number];

/** In order of arrival. */
export const SIDES = ['wedge', 'needle'] as const;
export type Side = (typeof SIDES)[number];

/** The field is a square, with y pointing down and the sun in its middle. */
export const FIELD_UNITS = 360;
export const SUN_AT_UNITS = FIELD_UNITS / 2;
export const SUN_RADIUS_UNITS = 24;
/** Divided by the square of the distance, it gives the pull in units a tick, each tick. */
export const SUN_GRAVITY = 64;

export const TURN_RADIANS_PER_TICK = 0.04;
export const THRUST_UNITS_PER_TICK = 0.5;
export const THRUST_REPEAT_TICKS = 12;
export const TOP_SPEED_UNITS_PER_TICK = 6;

export const MUZZLE_UNITS_PER_TICK = 4;
export const RELOAD_TICKS = 6;
export const BULLET_MOVES = 48;
export const TAIL_MOVES = 20;
/** No more of one ship's bullets can be in flight at once. */
export const BULLETS_PER_SHIP = BULLET_MOVES / RELOAD_TICKS;

export const FIREBALL_TICKS = 28;
export const RESPAWN_TICKS = 120;
export const WINNING_SCORE = 5;

export const STARTS = {
  wedge: { x: 36, y: 36, angle: 0 },
  needle: { x: 324, y: 324, angle: Math.PI },
} as const;

/** Outlines round a ship's centre, with the nose along +x. */
// prettier-ignore
export const HULLS: Record<Side, readonly Point[]> = {
  wedge: [[-26, -15], [-11, -15], [26, -3], [26, 2], [-11, 14], [-26, 14]],
  needle: [
    [-32, -9], [-15, -9], [-13, -7], [23, -5], [32, -3],
    [32, 2], [23, 4], [-13, 6], [-15, 8], [-32, 8],
  ],
};
/** No corner of either hull is further from its centre. */
export const HULL_REACH_UNITS = 34;
