// Seeded arrivals on a virtual clock, and what a policy makes of them.
import type { GameFacts } from '../../engine/facts.ts';
import { random, type Seeded } from '../../engine/random.ts';
import { type Candidate, PASS_EVERY_MS } from '../../server/queue/grouping.ts';
import { mean, percentile } from '../support/statistics.ts';

export type Seats = GameFacts['seats'];
export const DUEL: Seats = { min: 2, max: 2, bots: true };
export const RACE: Seats = { min: 1, max: 7, bots: true };

const SKILL = { mean: 1500, spread: 300 };
const NEWCOMER_SHARE = 0.2;
const DEVIATIONS = { settled: 60, newcomer: 200 };
const PARTY_SHARE = 0.2;
const OUTLIER_PERCENT = 5;

export interface Arrival extends Candidate {
  skill: number;
}

/** It is made anew for each run, and so may remember. */
export interface Policy {
  onArrival?(ticket: Arrival): void;
  /** Is asked every `PASS_EVERY_MS` while anyone waits. The oldest ticket is first. */
  pass(waiting: Arrival[], nowMs: number): Arrival[][];
}

export function normal(chance: Seeded): number {
  return Math.sqrt(-2 * Math.log(1 - random(chance))) * Math.cos(2 * Math.PI * random(chance));
}

/** A Poisson stream of tickets. In a race, some are parties of two or three. */
export function arrivalsOf(
  seed: number,
  count: number,
  perMinute: number,
  seats: Seats,
): Arrival[] {
  const chance = { seed };
  let sinceMs = 0;
  return Array.from({ length: count }, () => {
    sinceMs -= (Math.log(1 - random(chance)) * 60_000) / perMinute;
    const isParty = seats.max > 2 && random(chance) < PARTY_SHARE;
    const size = isParty ? 2 + Math.round(random(chance)) : 1;
    const skills = Array.from({ length: size }, () => SKILL.mean + SKILL.spread * normal(chance));
    const ratings = skills.map((skill) => {
      const deviation = DEVIATIONS[random(chance) < NEWCOMER_SHARE ? 'newcomer' : 'settled'];
      return skill + deviation * normal(chance);
    });
    const [rating, skill] = [mean(ratings), mean(skills)];
    return { rating, skill, size, sinceMs, playerIds: [], lastOpponents: [] };
  });
}

interface Fate {
  ticket: Arrival;
  waitSeconds: number;
  /** Undefined for a ticket that was never matched. */
  match?: Arrival[];
}

const spreadOf = (values: number[]) => Math.max(...values) - Math.min(...values);

/** Those who still wait as the last arrives are never matched, and their wait so far counts. */
export function simulate(arrivals: readonly Arrival[], policy: Policy): Fate[] {
  const fates: Fate[] = [];
  let waiting: Arrival[] = [];
  let nowMs = 0;
  const settle = (ticket: Arrival, match?: Arrival[]) =>
    fates.push({ ticket, match, waitSeconds: Math.max(0, nowMs - ticket.sinceMs) / 1000 });

  for (const next of arrivals) {
    for (; nowMs < next.sinceMs; nowMs += PASS_EVERY_MS) {
      if (waiting.length === 0) continue;
      for (const match of policy.pass(waiting, nowMs)) {
        for (const ticket of match) settle(ticket, match);
        waiting = waiting.filter((ticket) => !match.includes(ticket));
      }
    }
    waiting.push(next);
    policy.onArrival?.(next);
  }
  for (const ticket of waiting) settle(ticket);
  return fates;
}

function figuresOf(fates: Fate[]) {
  const waits = fates.map((fate) => fate.waitSeconds);
  const matches = fates.flatMap(({ match }) => (match ? [match] : []));
  const gaps = matches.map((match) => spreadOf(match.map((ticket) => ticket.rating)));
  return {
    wait: mean(waits),
    waitP95: percentile(waits, 95),
    gap: mean(gaps),
    gapP95: percentile(gaps, 95),
    skillGap: mean(matches.map((match) => spreadOf(match.map((ticket) => ticket.skill)))),
  };
}

/** Over tickets. A gap is from the lowest rating in a match to the highest. */
export function summarise(fates: Fate[], seats: Seats) {
  const ratings = fates.map(({ ticket }) => ticket.rating);
  const low = percentile(ratings, OUTLIER_PERCENT);
  const high = percentile(ratings, 100 - OUTLIER_PERCENT);
  const matches = [...new Set(fates.flatMap(({ match }) => (match ? [match] : [])))];
  const people = matches.map((match) => match.reduce((sum, { size }) => sum + size, 0));
  return {
    ...figuresOf(fates),
    outliers: figuresOf(
      fates.filter(({ ticket }) => ticket.rating <= low || ticket.rating >= high),
    ),
    botShare: 1 - mean(people) / seats.max,
    unmatched: fates.filter((fate) => !fate.match).length,
  };
}

export type Summary = ReturnType<typeof summarise>;
