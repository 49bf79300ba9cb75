// What clients see of the flow in any game of rounds, duels included.
import { schema, type SchemaType } from '@colyseus/schema';
import type { Phase } from '../engine/flows/flow.ts';
import { roundsStateOf } from '../engine/flows/rounds.ts';
import type { Match } from '../engine/match.ts';

export type DuelPhase = Phase;

/** One seat. A game extends it with what its players see. */
export const DuellistState = schema(
  {
    /** Empty for a bot or a vacant seat. */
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

/** A game extends it with a map of its seats, and then with `LAST_DUEL_FIELDS`. */
export const DuelState = schema(
  {
    tick: 'uint32',
    /** A `DuelPhase`. */
    phase: 'string',
    /** A seat's key, or empty. */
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

/** After the game's own fields, whose order is promised to clients that lack these. */
export const LAST_DUEL_FIELDS = {
  /** The first tick on which a player who is away will lose their seat, or 0. */
  awayUntil: 'uint32',
} as const;

export type DuelState = SchemaType<typeof DuelState> & { awayUntil: number };

/** `keys` is the key of each seat in the state. */
export function writeDuel(state: DuelState, match: Match, keys: readonly string[]): void {
  const rounds = roundsStateOf(match);
  if (!rounds) throw new Error('This state is for a game of rounds.');
  const { phase, winner, forfeitedAt, pausedFor, startsAt } = rounds;
  const deadlines = match.players.flatMap((player) => player?.awayUntil || []);
  state.phase = phase;
  state.winner = keys[winner ?? -1] ?? '';
  state.forfeited = forfeitedAt !== null;
  state.paused = pausedFor.length > 0;
  state.startsAt = startsAt;
  state.awayUntil = deadlines.length > 0 ? Math.min(...deadlines) : 0;
}

/** All but the score, in a game of any flow. `holder` is whom to name, and a bot unless a player. */
export function writeDuellist(
  wire: DuellistState,
  match: Match,
  seat: number,
  holder: { name: string } | null | undefined = match.players[seat] ?? botIn(match, seat),
): void {
  const player = match.players[seat];
  wire.sessionId = player?.sessionId ?? '';
  wire.name = holder?.name ?? '';
  wire.bot = !!holder && holder !== player;
  wire.away = holder === player && !!player?.awayUntil;
  wire.wantsRematch = roundsStateOf(match)?.ready.includes(seat) ?? false;
}

function botIn(match: Match, seat: number) {
  const holder = match.live.simulation.seats[seat];
  return holder?.isBot ? holder : null;
}
