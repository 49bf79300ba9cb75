// The load that every server in the benchmark gets.

export const INPUTS_PER_SECOND = 4;
export const RAMP_JOINS_PER_SECOND = 250;
/** The server may take a ramp for overload, so those whom it refuses have this long to try again. */
export const RAMP_GRACE_SECONDS = 4;
/** For the compiler to finish with a new process. */
export const WARM_UP_SECONDS = 8;
/** After the last join, for the cars to set off. */
export const SETTLE_SECONDS = 3;
/** Bots seldom lose, so each leaves after this long on average: that is what gets runs stored. */
export const RUN_SECONDS = 120;
/** Seven cars as three 16-bit numbers and their buttons, and a tick. */
export const BARE_FRAME_BYTES = 7 * 7 + 4;
