// What the arcade adds to Glicko-2: absence, parties, and opponents who meet again and again.
import { itemAt } from '../engine/item-at.ts';
import { SETTLED_DEVIATION } from '../schema/players.ts';
import { NEW_RATING, POINTS_PER_UNIT, rate, type Rating } from './ratings.ts';

/** An absence counts as one of Glicko's rating periods for each day. */
const PERIOD_MS = 24 * 60 * 60_000;
/** After this many meetings in a day, the next is worth half. */
const MEETINGS_TO_HALVE = 4;

const variancePerMs = ({ volatility }: Rating) => (volatility * POINTS_PER_UNIT) ** 2 / PERIOD_MS;

/** It is less sure, but never less so than a new one. */
export function afterAbsence(rating: Rating, absentMs: number): Rating {
  const variance = rating.deviation ** 2 + variancePerMs(rating) * Math.max(0, absentMs);
  return { ...rating, deviation: Math.min(Math.sqrt(variance), NEW_RATING.deviation) };
}

/** The absence that makes it provisional. Negative if it is so already. */
export function settledForMs(rating: Rating): number {
  return (SETTLED_DEVIATION ** 2 - rating.deviation ** 2) / variancePerMs(rating);
}

interface Contestant {
  rating: Rating;
  place: number;
  /** Those of one side are not measured against each other. There are at least two sides. */
  side: number;
}

/** Gives each their rating `after`. `meetings` counts two players' recent matches as opponents. */
export function rateSides<Each extends Contestant>(
  contestants: readonly Each[],
  meetings: (a: Each, b: Each) => number,
): (Each & { after: Rating })[] {
  return contestants.map((own) => {
    const opponents = contestants.filter((other) => other.side !== own.side);
    const field = [own, ...opponents];
    const ratings = field.map(({ rating }) => rating);
    const places = field.map(({ place }) => place);
    const inFull = itemAt(rate(ratings, places), 0);
    const worths = opponents.map((other) => 1 / (1 + meetings(own, other) / MEETINGS_TO_HALVE));
    const worth = worths.reduce((sum, each) => sum + each) / worths.length;
    const partly = (key: keyof Rating) => own.rating[key] + worth * (inFull[key] - own.rating[key]);
    const after = {
      rating: partly('rating'),
      deviation: partly('deviation'),
      volatility: partly('volatility'),
    };
    return { ...own, after };
  });
}
