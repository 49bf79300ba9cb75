import { schema, type SchemaType } from '@colyseus/schema';

export type DuelPhase = 'waiting' | 'countdown' | 'playing' | 'over';

/** One side of a duel. A game extends it with what its players see. */
export const DuellistState = schema(
  {
    /** Empty for a bot or a vacant side. */
    sessionId: 'string',
    name: 'string',
    score: 'uint8',
    bot: 'boolean',
    /** Its player's connection is down. */
    away: 'boolean',
    wantsRematch: 'boolean',
  },
  'DuellistState',
);
export type DuellistState = SchemaType<typeof DuellistState>;

/** What both duels have. A game extends it with a map of its two sides. */
export const DuelState = schema(
  {
    tick: 'uint32',
    /** A `DuelPhase`. */
    phase: 'string',
    /** A side's key, or empty. */
    winner: 'string',
    /** The match ended because the loser left. */
    forfeited: 'boolean',
    /** The match, or its countdown, is held for a player who is away. */
    paused: 'boolean',
    /** The match moves on every tick after this one: the end of a countdown or of a pause. */
    startsAt: 'uint32',
  },
  'DuelState',
);
export type DuelState = SchemaType<typeof DuelState>;
