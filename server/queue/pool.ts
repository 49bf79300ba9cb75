import type { GameFacts } from '../../engine/facts.ts';
import { Arrivals } from './arrivals.ts';
import type { PoolNews, SentTicket } from './calls.ts';
import {
  type Candidate,
  DEFAULT_TUNING,
  fewestPeople,
  groupInSteps,
  MEETING_MS,
  PASS_EVERY_MS,
} from './grouping.ts';
import { inSlices } from './in-slices.ts';

/** A ticket that has waited longer than this has been here before. */
const NEWLY_ARRIVED_MS = 3 * PASS_EVERY_MS;
const WAITS_KEPT = 21;
const FEWEST_WAITS = 5;
const WAITS_GOOD_MS = 5 * 60_000;

export interface Ticket extends SentTicket, Candidate {
  /** The process that has its sockets. */
  owner: string;
}

/** Everyone in the fleet who searches for one game, rated or not. */
export class Pool {
  private readonly tickets = new Set<Ticket>();
  private players = 0;
  private readonly arrivals = new Arrivals();
  private waits: { waitedMs: number; atMs: number }[] = [];

  constructor(private readonly seats: GameFacts['seats']) {}

  get news(): PoolNews[string] {
    const estimateMs = this.estimateMs();
    const estimateSeconds = estimateMs === undefined ? null : Math.ceil(estimateMs / 1000);
    return { players: this.players, estimateSeconds };
  }

  add(ticket: Ticket): void {
    this.tickets.add(ticket);
    this.players += ticket.size;
    if (ticket.waitedMs > NEWLY_ARRIVED_MS) return;
    for (let player = 0; player < ticket.size; player++) {
      this.arrivals.note(ticket.rating, ticket.sinceMs);
    }
  }

  remove(ticket: Ticket): void {
    if (this.tickets.delete(ticket)) this.players -= ticket.size;
  }

  /** At most that many matches, for those who have waited longest. It removes no ticket. */
  async findMatches(most: number): Promise<Ticket[][]> {
    if (this.tickets.size === 0) return [];
    const nowMs = performance.now();
    const round = { seats: this.seats, nowMs, density: this.arrivals.densityAt(nowMs) };
    const groups = await inSlices(groupInSteps({ ...round, tickets: [...this.tickets] }));
    return inSlices(oldestOf(groups, most));
  }

  noteMatched({ sinceMs }: Ticket): void {
    const atMs = performance.now();
    this.waits = [...this.waits, { waitedMs: atMs - sinceMs, atMs }].slice(-WAITS_KEPT);
  }

  /** The median of the latest waits, unless the rules promise a match sooner. */
  private estimateMs(): number | undefined {
    const { seats, players, tickets } = this;
    const recent = this.waits.filter(({ atMs }) => performance.now() - atMs < WAITS_GOOD_MS);
    const waitsMs = recent.map(({ waitedMs }) => waitedMs).sort((a, b) => a - b);
    const limitMs = seats.max > 2 ? DEFAULT_TUNING.shortStartMs : MEETING_MS;
    const promisedMs = players >= fewestPeople(seats) && tickets.size > 0 ? limitMs : undefined;
    const usualMs = waitsMs.length >= FEWEST_WAITS ? waitsMs[waitsMs.length >> 1] : undefined;
    return usualMs === undefined ? promisedMs : Math.min(usualMs, promisedMs ?? Infinity);
  }
}

const GROUPS_PER_STEP = 2000;

function* oldestOf(groups: Ticket[][], count: number): Generator<void, Ticket[][]> {
  const sinceMs = (group: Ticket[]) => Math.min(...group.map((ticket) => ticket.sinceMs));
  let oldest: { group: Ticket[]; sinceMs: number }[] = [];
  for (let from = 0; from < groups.length; from += GROUPS_PER_STEP) {
    const next = groups.slice(from, from + GROUPS_PER_STEP);
    oldest = [...oldest, ...next.map((group) => ({ group, sinceMs: sinceMs(group) }))];
    oldest = oldest.sort((a, b) => a.sinceMs - b.sinceMs).slice(0, count);
    yield;
  }
  return oldest.map(({ group }) => group);
}
