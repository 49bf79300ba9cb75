// Stored replays depend on every value here: see docs/replays.md before changing one.
import { TICKS_PER_SECOND } from '../car-race/constants.ts';
import type { CrashCost } from '../car-race/driving.ts';

export const RULES_VERSION = 1;

export const MAX_LAPS = 10;
export const DEFAULT_LAPS = 3;

/** With the run-up to full speed, it comes to about 2.4 s. */
export const CRASH_COST: CrashCost = {
  lives: 0,
  waitTicks: TICKS_PER_SECOND,
  shieldTicks: 3 * TICKS_PER_SECOND,
};
/** Hitting a car costs more than hitting a barrier. */
export const CONTACT_WAIT_TICKS = 1.5 * TICKS_PER_SECOND;
/** A car that has been slower than this for so long is shielded, so that nobody can block the road. */
export const STALLED_SPEED = 30;
export const STALLED_TICKS = TICKS_PER_SECOND;

/** After the winner. */
export const CLOSING_TICKS = 30 * TICKS_PER_SECOND;
/** If nobody finishes. A replay holds an hour. */
export const RACE_LIMIT_TICKS = 55 * 60 * TICKS_PER_SECOND;

/** From each place on the grid back to the next, which is on the other side of the road. */
export const GRID_STEP_UNITS = 7;
/** Each column's distance from the centre line, as a share of the road's width. */
export const GRID_SIDE_SHARE = 0.18;

/** Gaps are timed at marks this far apart. */
export const TIMING_MARK_UNITS = 48;

/** In a cup, by place. */
export const POINTS = [10, 8, 6, 4, 3, 2, 1] as const;
