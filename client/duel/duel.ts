import { BOT_NAME } from '../../engine/seats.ts';
import type { DuellistState, DuelPhase, DuelState } from '../../schema/duel.ts';
import { t } from './strings.ts';

/** How a game shows one of its sides. */
export interface SideLook {
  /** Its key in the state. */
  key: string;
  colour: string;
  /** Inline SVG, in `currentColor`, that ties a name to a piece without the help of colour. */
  emblem: string;
}

/** One side's line of the score. */
export interface Scorer extends SideLook {
  name: string;
  score: number;
  isBot: boolean;
  isAway: boolean;
  isOwn?: boolean;
  isVacant?: boolean;
}

export interface Contender extends Required<Scorer> {
  hasWon: boolean;
  /** From 1. */
  place: number;
  /** Its player came in mid-match, and is in the next. */
  waits: boolean;
  wantsRematch: boolean;
}

/** A side as the state has it. A duel's own wire lacks these two. */
export type SideState = DuellistState & { place?: number; waits?: boolean };

/** A duel, or any match of rounds, as one reader sees it. */
export interface Duel {
  phase: DuelPhase;
  isForfeited: boolean;
  contenders: Contender[];
  /** Undefined for a spectator. */
  own: Contender | undefined;
}

export function nameOf({ bot, name }: Pick<DuellistState, 'bot' | 'name'>): string {
  // One that plays on for someone who has left keeps their name.
  return bot && name === BOT_NAME ? t.botName : name || t.nobody;
}

export function readDuel(
  state: DuelState,
  sides: { look: SideLook; wire: SideState }[],
  sessionId: string,
): Duel {
  const contenders = sides.map(({ look, wire }) => {
    const place = wire.place ?? (state.winner === look.key ? 1 : 2);
    return {
      ...look,
      name: nameOf(wire),
      score: wire.score,
      isOwn: wire.sessionId === sessionId,
      isBot: wire.bot,
      isVacant: !wire.bot && wire.sessionId === '',
      isAway: wire.away,
      hasWon: state.phase === 'over' && place === 1,
      place,
      waits: wire.waits ?? false,
      wantsRematch: wire.wantsRematch,
    };
  });
  const own = contenders.find((each) => each.isOwn);
  return { phase: state.phase as DuelPhase, isForfeited: state.forfeited, contenders, own };
}
