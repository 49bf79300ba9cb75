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

/** What the servers without a game send and are sent. */
export const PACKETS = {
  /** Seven cars as three 16-bit numbers and their buttons, and a tick. */
  bare: { ticksPerFrame: 1, frameBytes: 7 * 7 + 4, inputsPerSecond: INPUTS_PER_SECOND },
  /** As many as Coinop's, with the clock's probes, and as large. */
  floor: { ticksPerFrame: 3, frameBytes: 67, inputsPerSecond: INPUTS_PER_SECOND + 0.25 },
};
export type Packets = typeof PACKETS.bare;

/** The guards do their counting, with limits that the bots never reach. */
export const OUT_OF_REACH = { ipLimit: 1_000_000, maxRooms: 100_000 };
