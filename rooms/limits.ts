// What one connection and one room may do. docs/limits.md lists these for operators.

export const MAX_FRAME_BYTES = 4096;

/** Mashing every key makes about 40 a second; sending on every tick at 60 Hz fits too. */
export const MESSAGES_PER_SECOND = 120;
/** Room for what piles up in a socket during a stall of the network or the process. */
export const MESSAGE_BURST = 600;

/** Unsent bytes, on top of what the kernel holds: about a minute of patches. */
export const MAX_BACKLOG_BYTES = 64 * 1024;

/** From reserving a seat to acknowledging the join. */
export const JOIN_SECONDS = 8;

/** From reconnecting after a reload to the first frame drawn. The player counts as away meanwhile. */
export const LOADING_SECONDS = 8;

/** After a move: from the first person's arrival until the game goes on without the others. */
export const ARRIVALS_AWAITED_MS = 3000;

/** A seated player who has been silent for this long is away. So little costs no life in a race. */
export const PLAYER_SILENCE_MS = 650;
export const SPECTATOR_SILENCE_MS = 6000;

/** In a public room, a reservation that is this old gives way to someone who comes by its code. */
export const UNUSED_RESERVATION_SECONDS = 2;

/** A room in which nobody has played for this long is closed. */
export const IDLE_SECONDS = 10 * 60;

/** Each goes to everyone and into replays. Further ones are ignored. */
export const COMMANDS_PER_SECOND = 4;

export const MAX_SPECTATORS = 32;

/** A new name goes to everyone and into replays, so quicker changes wait their turn. */
export const RENAME_INTERVAL_SECONDS = 1;
