import { itemAt } from '../../../engine/index.ts';
import type { BotLevel } from '../race.ts';

/** By seat. */
export const BOT_NAMES = ['Ace', 'Blaze', 'Comet', 'Dash', 'Echo', 'Flash', 'Gale'].map(
  (name) => `Bot ${name}`,
);

export interface Skill {
  /** In hundredths of a unit per tick. */
  topSpeed: number;
  /** The share of the fastest possible cornering speed that it uses. */
  pace: number;
}

/** The quickest and the slowest bot of each level. */
const LEVELS: Record<BotLevel, [quickest: Skill, slowest: Skill]> = {
  easy: [
    { topSpeed: 128, pace: 0.48 },
    { topSpeed: 112, pace: 0.43 },
  ],
  medium: [
    { topSpeed: 178, pace: 0.82 },
    { topSpeed: 160, pace: 0.72 },
  ],
  hard: [
    { topSpeed: 210, pace: 0.96 },
    { topSpeed: 190, pace: 0.86 },
  ],
};

/** People fill the seats from 0, so the last seat has the quickest bot. */
const SLOWNESS_BY_SEAT = [3, 1, 5, 2, 6, 4, 0].map((rank) => rank / 6);
export const QUICKEST_SEAT = SLOWNESS_BY_SEAT.indexOf(0);
export const SLOWEST_SEAT = SLOWNESS_BY_SEAT.indexOf(1);

/** No two bots are alike, so they have reason to pass each other. */
export function skillOf(level: BotLevel, seat: number): Skill {
  const [quickest, slowest] = LEVELS[level];
  const between = (part: keyof Skill) =>
    quickest[part] + (slowest[part] - quickest[part]) * itemAt(SLOWNESS_BY_SEAT, seat);
  return { topSpeed: between('topSpeed'), pace: between('pace') };
}
