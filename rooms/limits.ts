// What one connection may do. docs/limits.md lists these for operators.

export const MAX_FRAME_BYTES = 4096;

/** Mashing every key makes about 40 a second; sending on every tick at 60 Hz fits too. */
export const MESSAGES_PER_SECOND = 120;
/** Room for what piles up in a socket during a stall of the network or the process. */
export const MESSAGE_BURST = 600;

/** Unsent bytes, on top of what the kernel holds: about a minute of patches. */
export const MAX_BACKLOG_BYTES = 64 * 1024;

/** From reserving a seat to acknowledging the join. */
export const JOIN_SECONDS = 8;

export const MAX_SPECTATORS = 32;

/** A new name goes to everyone and into replays, so quicker changes wait their turn. */
export const RENAME_INTERVAL_SECONDS = 1;
