// Ours, and the baselines. Those are written from descriptions of how they behave.
import { itemAt } from '../../engine/item-at.ts';
import { Arrivals } from '../../server/queue/arrivals.ts';
import { group, type Tuning } from '../../server/queue/grouping.ts';
import { bestPairs } from './best-pairs.ts';
import type { Arrival, Policy, Seats } from './simulation.ts';

const EARLY_WAVE_TICKETS = 40;
export const BASELINE_SHORT_START_MS = 30_000;

export function coinop(seats: Seats, tuning?: Tuning): Policy {
  const arrivals = new Arrivals();
  return {
    onArrival({ rating, size, sinceMs }) {
      for (let player = 0; player < size; player++) arrivals.note(rating, sinceMs);
    },
    pass: (tickets, nowMs) =>
      tickets.length < 2 && seats.max === 2
        ? []
        : group({ tickets, seats, density: arrivals.densityAt(nowMs), nowMs, tuning }),
  };
}

/** Waves, each of which makes as many pairs as it can, and then those with the lowest score. */
export function lichess(waveMs: number): Policy {
  const missed = new Map<Arrival, number>();
  let nextWaveMs = 0;

  function score(a: Arrival, b: Arrival): number | undefined {
    const bonus = Math.min(400, 12 * Math.min(missed.get(a) ?? 0, missed.get(b) ?? 0));
    const points = Math.abs(a.rating - b.rating) - 30 - bonus;
    const lower = Math.min(a.rating, b.rating);
    const cap = lower < 1000 ? 130 : lower < 1500 ? 100 : lower / 15;
    return points <= cap ? points : undefined;
  }

  return {
    pass(waiting, nowMs) {
      // Waves went on while nobody waited.
      if (nowMs > nextWaveMs) nextWaveMs += Math.ceil((nowMs - nextWaveMs) / waveMs) * waveMs;
      if (nowMs < nextWaveMs && waiting.length < EARLY_WAVE_TICKETS) return [];
      nextWaveMs = nowMs + waveMs;
      const pairs = bestPairs(
        waiting.toSorted((a, b) => a.rating - b.rating),
        score,
      );
      for (const ticket of waiting) missed.set(ticket, (missed.get(ticket) ?? 0) + 1);
      return pairs;
    },
  };
}

/** Each second, the oldest first, with a window of 100 points and 10 more a second. */
export function wideningWindow(seats: Seats): Policy {
  const allows = (match: Arrival[], nowMs: number) => {
    const ratings = match.map((ticket) => ticket.rating);
    const newestMs = Math.max(...match.map((ticket) => ticket.sinceMs));
    const points = Math.min(600, 100 + (10 * (nowMs - newestMs)) / 1000);
    return Math.max(...ratings) - Math.min(...ratings) <= points;
  };
  const distance = (a: Arrival, b: Arrival) => Math.abs(a.rating - b.rating);
  return {
    pass: (waiting, nowMs) =>
      nowMs % 1000 !== 0
        ? []
        : oldestFirst(waiting, seats, nowMs, allows, (oldest, others) =>
            others.sort((a, b) => distance(oldest, a) - distance(oldest, b)),
          ),
  };
}

/** What the public rooms do. */
export function firstCome(seats: Seats): Policy {
  const inOrder = (_oldest: Arrival, others: Arrival[]) => others;
  return { pass: (waiting, nowMs) => oldestFirst(waiting, seats, nowMs, () => true, inOrder) };
}

function oldestFirst(
  waiting: Arrival[],
  { max }: Seats,
  nowMs: number,
  allows: (match: Arrival[], nowMs: number) => boolean,
  inPreference: (oldest: Arrival, others: Arrival[]) => Arrival[],
): Arrival[][] {
  const matches: Arrival[][] = [];
  const free = new Set(waiting);
  for (const oldest of free) {
    const match = [oldest];
    let people = oldest.size;
    const others = [...free].filter((ticket) => ticket !== oldest);
    for (const other of inPreference(oldest, others)) {
      if (people + other.size > max || !allows([...match, other], nowMs)) continue;
      match.push(other);
      people += other.size;
    }
    const startsShort = max > 2 && nowMs - itemAt(match, 0).sinceMs >= BASELINE_SHORT_START_MS;
    if (people < max && !startsShort) continue;
    matches.push(match);
    for (const ticket of match) free.delete(ticket);
  }
  return matches;
}
