// Lengths are in units, angles in radians, and speeds in hundredths of a unit per tick.
// Stored replays depend on every value here: see docs/replays.md before changing one.
import { Button } from '../../engine/index.ts';

/** 2 lets others pass through a parked car, and ends a run that gets nowhere. */
export const RULES_VERSION = 2;

export const TICKS_PER_SECOND = 24;
export const TICK_MS = 1000 / TICKS_PER_SECOND;
export const SEATS = 7;
export const DRIVING_BUTTONS = Button.UP | Button.DOWN | Button.LEFT | Button.RIGHT;

export const MILLIMETRES_PER_UNIT = 656;
export const SPEED_STEPS_PER_UNIT = 100;

export const LIVES = 5;
export const SHIELD_TICKS = 120;
export const CRASH_WAIT_TICKS = 71;
export const CONTACT_UNITS = 2;

export const STEER_RADIANS = 0.04;
export const THROTTLE_SPEED_GAIN = 3;
export const BRAKE_SPEED_LOSS = 5;
/** The throttle works below this speed, so a car can end a little above it. */
export const THROTTLE_SPEED_LIMIT = 200;

/** A player's car that has stood for this long is parked. */
export const PARKING_TICKS = 5 * TICKS_PER_SECOND;
/** A run ends if it makes less than this in `STILL_LIMIT_TICKS`. */
export const LEAST_PROGRESS_METRES = 20;
export const STILL_LIMIT_TICKS = 60 * TICKS_PER_SECOND;
export const RUN_LIMIT_TICKS = 60 * 60 * TICKS_PER_SECOND;

/** On a narrower road, the lanes lie closer together. */
export const FULL_LANES_WIDTH_UNITS = 20;
/** By seat, to the left of the centre line. Seats fill from the middle of the road outwards. */
export const LANE_OFFSET_UNITS = [0, 2.5, -2.5, 5, -5, 7.5, -7.5] as const;

export const NPC_START_SPEEDS = [60, 90, 70, 90, 100, 70, 80] as const;
export const NPC_DRAWN_SPEEDS = [70, 80, 90, 100] as const;
export const NPC_MIN_WAIT_TICKS = 47;
export const NPC_MAX_WAIT_TICKS = 94;

/** Further drops in a run get no protection, so pulling the plug is no way through traffic. */
export const PROTECTED_DROPS_PER_RUN = 3;
/** Time to get going again after a protected drop. */
export const RETURN_SHIELD_TICKS = 2 * TICKS_PER_SECOND;
