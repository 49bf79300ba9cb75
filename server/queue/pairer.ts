import type { Fleet } from '../fleet/fleet.ts';
import { book } from './book.ts';
import { type PairerCalls, poolNameOf, type PoolNews, type Report } from './calls.ts';
import type { QueueObserver } from './observer.ts';
import { Pool, type Ticket } from './pool.ts';

/** A process that has not reported for this long has no tickets, or has died. */
const SILENT_MS = 2500;
/** More would only queue up before the processes that open the rooms. */
const BOOKINGS_AT_ONCE = 100;
/** Of one pool. Those over the limit above are booked as the others succeed. */
export const MATCHES_PER_PASS = 500;

interface Owner {
  serial: number;
  heardAtMs: number;
  tickets: Map<string, Ticket>;
}

/** Keeps a copy of the fleet's tickets, and makes matches of them. Losing it loses nothing. */
export class Pairer implements PairerCalls {
  private readonly pools = new Map<string, Pool>();
  private readonly owners = new Map<string, Owner>();
  private readonly byPlayer = new Map<string, Ticket>();
  private bookings = 0;
  /** By the last pass, and not booked yet. */
  private found: { pool: Pool; tickets: Ticket[] }[] = [];

  constructor(
    private readonly fleet: Fleet,
    private readonly observer: QueueObserver,
    private readonly onError: (error: unknown) => void,
  ) {}

  report({ from, serial, added, removed }: Report): PoolNews | null {
    const heardAtMs = performance.now();
    if (serial === 0) {
      this.forget(from);
      this.owners.set(from, { serial: -1, heardAtMs, tickets: new Map() });
    }
    const owner = this.owners.get(from);
    if (owner?.serial !== serial - 1) return null;
    Object.assign(owner, { serial, heardAtMs });
    for (const id of [...removed, ...added.map((ticket) => ticket.id)]) {
      this.remove(owner.tickets.get(id));
    }
    for (const sent of added) {
      // Written out: V8 gives each object made by a spread a shape of its own, which slows a pass.
      this.add({
        id: sent.id,
        owner: from,
        game: sent.game,
        rated: sent.rated,
        seats: sent.seats,
        rating: sent.rating,
        size: sent.size,
        playerIds: sent.playerIds,
        lastOpponents: sent.lastOpponents,
        waitedMs: sent.waitedMs,
        sinceMs: heardAtMs - sent.waitedMs,
      });
    }
    return Object.fromEntries(Array.from(this.pools, ([name, pool]) => [name, pool.news]));
  }

  forgetTheSilent(): void {
    for (const [processId, { heardAtMs }] of this.owners) {
      if (performance.now() - heardAtMs > SILENT_MS) this.forget(processId);
    }
  }

  /** It does not wait for the rooms. */
  async makeMatches(): Promise<void> {
    const found = [];
    for (const pool of this.pools.values()) {
      for (const tickets of await pool.findMatches(MATCHES_PER_PASS)) found.push({ pool, tickets });
    }
    this.found = found;
    this.bookFound();
  }

  private bookFound(): void {
    while (this.bookings < BOOKINGS_AT_ONCE) {
      const next = this.found.shift();
      if (!next) return;
      // A report may have come in since the pass began.
      if (next.tickets.every((ticket) => this.has(ticket))) {
        this.book(next.pool, next.tickets).catch(this.onError);
      }
    }
  }

  private async book(pool: Pool, tickets: Ticket[]): Promise<void> {
    for (const ticket of tickets) this.remove(ticket);
    this.bookings++;
    const isBooked = await book(this.fleet, tickets, (owner) => this.forget(owner)).finally(
      () => this.bookings--,
    );
    const [first] = tickets;
    if (!isBooked || !first) return;
    this.bookFound();
    for (const ticket of tickets) pool.noteMatched(ticket);
    const ratings = tickets.map((ticket) => ticket.rating);
    const gap = Math.max(...ratings) - Math.min(...ratings);
    if (first.rated && tickets.length > 1) this.observer.matched(first.game, gap);
  }

  /** Of two tickets of one player, the later one stays. */
  private add(ticket: Ticket): void {
    const rivals = new Set(ticket.playerIds.flatMap((id) => this.byPlayer.get(id) ?? []));
    const isLater = (rival: Ticket) => rival.id !== ticket.id && rival.sinceMs > ticket.sinceMs;
    if ([...rivals].some(isLater)) return this.replace(ticket);
    for (const rival of rivals) {
      // The same ticket, as its last process reported it before it moved.
      if (rival.id === ticket.id) this.remove(rival);
      else this.replace(rival);
    }
    const pool = this.pools.get(poolNameOf(ticket)) ?? new Pool(ticket.seats);
    this.pools.set(poolNameOf(ticket), pool);
    pool.add(ticket);
    this.owners.get(ticket.owner)?.tickets.set(ticket.id, ticket);
    for (const id of ticket.playerIds) this.byPlayer.set(id, ticket);
  }

  private replace(ticket: Ticket): void {
    this.remove(ticket);
    const message = 'The same player has begun another search.';
    this.fleet
      .askQueue(ticket.owner, 'stop', { ticketId: ticket.id, reason: 'replaced', message })
      .catch(() => this.forget(ticket.owner));
  }

  private has(ticket: Ticket): boolean {
    return this.owners.get(ticket.owner)?.tickets.get(ticket.id) === ticket;
  }

  private remove(ticket: Ticket | undefined): void {
    if (!ticket || !this.has(ticket)) return;
    this.owners.get(ticket.owner)?.tickets.delete(ticket.id);
    this.pools.get(poolNameOf(ticket))?.remove(ticket);
    for (const id of ticket.playerIds) this.byPlayer.delete(id);
  }

  /** If that process lives, its next report is refused, and it then sends every ticket again. */
  private forget(processId: string): void {
    for (const ticket of this.owners.get(processId)?.tickets.values() ?? []) this.remove(ticket);
    this.owners.delete(processId);
  }
}
