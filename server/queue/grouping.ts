// Who plays whom. It knows no socket, no Redis and no clock. docs/matchmaking.md has the reasoning.
import type { GameFacts } from '../../engine/facts.ts';
import type { Density } from './arrivals.ts';

/** One player, or a party that must stay together. */
export interface Candidate {
  /** A party's is the mean of its players'. */
  rating: number;
  size: number;
  sinceMs: number;
  playerIds: readonly string[];
  lastOpponents: readonly string[];
}

export interface Tuning {
  /** The one knob: more gives shorter waits and wider gaps. */
  haste: number;
  /** A game for more than two starts after this long, with whoever is in the window. */
  shortStartMs: number;
  /** Whether a long wait is cut short, at the price of a wider gap. */
  isBounded: boolean;
}

/** Only the benchmark uses another. */
export const DEFAULT_TUNING: Tuning = { haste: 2, shortStartMs: 20_000, isBounded: true };
export const PASS_EVERY_MS = 500;

/** So that one haste suits duels and races. */
const WIDTH_PER_SEAT = 1.8;
/** A window grows by its first width in this time. */
const WIDENING_MS = 600_000;
/** After this long it also doubles, again and again. */
const OVERDUE_MS = 20_000;
const DOUBLING_MS = 12_000;
/** Two who are alone in a pool meet after this long, whatever their ratings. */
export const MEETING_MS = 25_000;
/** Two who have just played each other wait this long, in case another comes. */
const REMATCH_MS = 5000;
/** How many neighbours are tried for each seat. It keeps a pass linear. */
const REACH_PER_SEAT = 3;
const TICKETS_PER_STEP = 2000;

export interface Round<Ticket extends Candidate> {
  tickets: readonly Ticket[];
  seats: GameFacts['seats'];
  density: Density;
  nowMs: number;
  tuning?: Tuning;
}

/** The fewest people for whom the queue starts a match. Nobody queues for a duel with a bot. */
export function fewestPeople({ min, max, bots }: GameFacts['seats']): number {
  if (max <= 2) return max;
  return bots ? 1 : min;
}

/** The matches to make now. No ticket is in two, and none is changed. */
export function group<Ticket extends Candidate>(round: Round<Ticket>): Ticket[][] {
  const steps = groupInSteps(round);
  for (;;) {
    const { done, value } = steps.next();
    if (done) return value;
  }
}

/** The same, with a pause every few thousand tickets, in which a server lets its rooms tick. */
export function* groupInSteps<Ticket extends Candidate>(
  round: Round<Ticket>,
): Generator<void, Ticket[][]> {
  const pass = new Pass(round);
  const left = yield* pass.sweep(yield* inRatingOrder(round.tickets), pass.closeGroupAt);
  yield* pass.sweep(left, pass.overdueGroupAt);
  return pass.groups;
}

/** To the nearest point. Unlike a sort by comparison, this can pause. */
function* inRatingOrder<Ticket extends Candidate>(tickets: readonly Ticket[]) {
  const byRating = new Map<number, Ticket[]>();
  let steps = 0;
  for (const ticket of tickets) {
    const rating = Math.round(ticket.rating);
    const equals = byRating.get(rating);
    if (equals) equals.push(ticket);
    else byRating.set(rating, [ticket]);
    if (++steps % TICKETS_PER_STEP === 0) yield;
  }
  const ordered: Ticket[] = [];
  for (const [, equals] of [...byRating].sort(([a], [b]) => a - b)) {
    for (const ticket of equals) ordered.push(ticket);
  }
  return ordered;
}

/** Tickets in rating order. One that has been given a match leaves a hole. */
type Line<Ticket> = (Ticket | undefined)[];

const hasJustMet = (a: Candidate, b: Candidate) =>
  a.lastOpponents.some((id) => b.playerIds.includes(id));

class Pass<Ticket extends Candidate> {
  readonly groups: Ticket[][] = [];
  private readonly tuning: Tuning;
  private readonly reach: number;

  constructor(private readonly round: Round<Ticket>) {
    this.tuning = round.tuning ?? DEFAULT_TUNING;
    this.reach = REACH_PER_SEAT * round.seats.max;
  }

  /** Makes each group that `groupAt` gives as places in the line. Returns those left over. */
  *sweep(line: Line<Ticket>, groupAt: (line: Line<Ticket>, at: number) => number[] | undefined) {
    for (let at = 0; at < line.length; at++) {
      const places = line[at] && groupAt(line, at);
      if (places) this.groups.push(places.map((place) => line[place] as Ticket));
      for (const place of places ?? []) line[place] = undefined;
      if ((at + 1) % TICKETS_PER_STEP === 0) yield;
    }
    return line.filter((ticket) => ticket !== undefined);
  }

  /** It gives way to a closer group that starts with one of its other tickets. */
  readonly closeGroupAt = (line: Line<Ticket>, at: number): number[] | undefined => {
    const own = this.fullGroupFrom(line, at);
    const next = own?.places[1];
    const rival = next === undefined ? undefined : this.fullGroupFrom(line, next);
    const isOverdue = this.waitedMs(line[at]) >= OVERDUE_MS;
    return own && rival && rival.spread < own.spread && !isOverdue ? undefined : own?.places;
  };

  /** Whoever has waited too long does without a full group, or without a close one. */
  readonly overdueGroupAt = (line: Line<Ticket>, at: number): number[] | undefined => {
    const { seats, tickets } = this.round;
    const ticket = line[at];
    // So few had better meet, whatever their ratings.
    const isAlone = tickets.length <= Math.max(2, seats.max / 2) && this.tuning.isBounded;
    const dueMs = seats.max > 2 ? this.tuning.shortStartMs : isAlone ? MEETING_MS : Infinity;
    if (!ticket || this.waitedMs(ticket) < dueMs) return;
    const farthest = isAlone ? Infinity : this.windowOf(ticket) / 2;
    const distance = (place: number) => Math.abs((line[place]?.rating ?? 0) - ticket.rating);
    const near: number[] = [];
    for (let place = Math.max(0, at - this.reach); place <= at + this.reach; place++) {
      if (place !== at && line[place] && distance(place) <= farthest) near.push(place);
    }

    const places = [at];
    let people = ticket.size;
    for (const place of near.sort((a, b) => distance(a) - distance(b))) {
      const other = line[place];
      if (!other || people + other.size > seats.max || this.avoids(ticket, other)) continue;
      places.push(place);
      people += other.size;
    }
    return people >= fewestPeople(seats) ? places : undefined;
  };

  /** With the next tickets above it that fit, if they fill the seats and are close enough. */
  private fullGroupFrom(line: Line<Ticket>, at: number) {
    const { max } = this.round.seats;
    const first = line[at] as Ticket;
    const places = [at];
    let [people, windows, spread] = [first.size, this.windowOf(first), 0];
    for (let place = at + 1; people < max && place <= at + this.reach; place++) {
      const other = line[place];
      if (!other || people + other.size > max || this.avoids(first, other)) continue;
      places.push(place);
      people += other.size;
      windows += this.windowOf(other);
      spread = Math.abs(other.rating - first.rating);
    }
    return people === max && spread <= windows / places.length ? { places, spread } : undefined;
  }

  /** In rating points. Where few arrive, waiting is unlikely to bring anyone closer. */
  private windowOf(ticket: Ticket): number {
    const { seats, density } = this.round;
    const { haste, isBounded } = this.tuning;
    const waitedMs = this.waitedMs(ticket);
    const sparseness = 1 / density(ticket.rating);
    // A larger match can start short, so its rare players need less width than a duel's.
    const width =
      seats.max > 2
        ? WIDTH_PER_SEAT * (seats.max - 1) * Math.cbrt(sparseness)
        : Math.sqrt(sparseness);
    const window = haste * (1 + waitedMs / WIDENING_MS) * width;
    if (!isBounded || waitedMs < OVERDUE_MS) return window;
    return window * 2 ** ((waitedMs - OVERDUE_MS) / DOUBLING_MS);
  }

  /** In a duel, the last opponent is taken only when there is no other. */
  private avoids(a: Ticket, b: Ticket): boolean {
    const { seats, tickets } = this.round;
    if (seats.max > 2 || !(hasJustMet(a, b) || hasJustMet(b, a))) return false;
    return tickets.length > 2 || Math.min(this.waitedMs(a), this.waitedMs(b)) < REMATCH_MS;
  }

  private waitedMs(ticket: Ticket | undefined): number {
    return ticket ? this.round.nowMs - ticket.sinceMs : 0;
  }
}
