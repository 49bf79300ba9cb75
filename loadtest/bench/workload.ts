// The load that every server in the benchmark gets.

export const INPUTS_PER_SECOND = 4;
/** Slow enough that the server does not take the arrivals for overload. */
export const RAMP_JOINS_PER_SECOND = 300;
/** After the last join, for the compiler to settle and the cars to reach their speed. */
export const WARM_UP_SECONDS = 4;
/** Bots seldom lose, so each leaves after this long on average: that is what gets runs stored. */
export const RUN_SECONDS = 120;
/** Seven cars as three 16-bit numbers and their buttons, and a tick. */
export const BARE_FRAME_BYTES = 7 * 7 + 4;
