import type { DuellistState, DuelPhase, DuelState } from '../../../schema/duel.ts';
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
  wantsRematch: boolean;
}

/** A duel's state as one reader sees it. */
export interface Duel {
  phase: DuelPhase;
  isForfeited: boolean;
  contenders: Contender[];
  /** Undefined for a spectator. */
  own: Contender | undefined;
}

export function nameOf({ bot, name }: Pick<DuellistState, 'bot' | 'name'>): string {
  return bot ? t.botName : name || t.nobody;
}

export function readDuel(
  state: DuelState,
  sides: { look: SideLook; wire: DuellistState }[],
  sessionId: string,
): Duel {
  const contenders = sides.map(({ look, wire }) => ({
    ...look,
    name: nameOf(wire),
    score: wire.score,
    isOwn: wire.sessionId === sessionId,
    isBot: wire.bot,
    isVacant: !wire.bot && wire.sessionId === '',
    isAway: wire.away,
    hasWon: state.winner === look.key,
    wantsRematch: wire.wantsRematch,
  }));
  const own = contenders.find((each) => each.isOwn);
  return { phase: state.phase as DuelPhase, isForfeited: state.forfeited, contenders, own };
}
