import { randomUUID } from 'node:crypto';
import type { BookingState, SeatRequest } from '../../rooms/hosted-room.ts';
import type { Listing } from '../../rooms/listing.ts';
import type { PartyMessages, SearchProgress } from '../../schema/queue.ts';
import { sleep } from '../deadline.ts';
import type { Fleet } from '../fleet/fleet.ts';
import type { GameOffer } from '../games.ts';
import type { Seat } from '../matchmaking/seats.ts';
import { Refusal } from '../refusal.ts';
import type { Strength } from '../storage/ratings/reading.ts';
import { poolNameOf, type SentTicket } from './calls.ts';
import type { QueueObserver } from './observer.ts';
import type { OwnTickets } from './own-tickets.ts';
import type { PackedSearch } from './packed-party.ts';

/** A pairer that has not given seats by then has died. */
const HOLD_MS = 4000;
const ROOM_LOOK_MS = 500;

export type Stop = PartyMessages['refused'];

export interface Terms {
  game: GameOffer;
  rated: boolean;
}

export interface SearchParts {
  fleet: Fleet;
  tickets: OwnTickets;
  observer: QueueObserver;
  /** It never rejects. */
  strengthOf(game: string, playerIds: (string | undefined)[]): Promise<Strength>;
  /** In one public room. Rejects with a `Refusal`. */
  seatTogether(game: string, requests: SeatRequest[]): Promise<Seat[]>;
  onError(error: unknown): void;
}

export interface SearchListener {
  /** It has got its seats, or has lost them and waits on. */
  onChange(): void;
  /** Without a `stop`, play has begun or the search was cancelled. */
  onEnd(stop?: Stop): void;
}

/** One ticket, from the wish to play until play begins. */
export class Search {
  readonly id: string;
  /** In the order of the requests, once a match is found. */
  seats: Seat[] | undefined;
  hasEnded = false;
  private readonly sinceMs: number;
  private readonly requests: SeatRequest[];
  private strength: Strength | undefined;
  private held: { holdId: string; timer: NodeJS.Timeout } | undefined;
  private isServerFull = false;

  constructor(
    readonly terms: Terms,
    requests: SeatRequest[],
    private readonly parts: SearchParts,
    private readonly listener: SearchListener,
    { id, waitedMs, seats }: PackedSearch = { id: randomUUID(), waitedMs: 0 },
  ) {
    this.id = id;
    this.sinceMs = performance.now() - waitedMs;
    this.seats = seats;
    // Or a player could keep a defeat out of the store.
    const ranked = (request: SeatRequest) => request.ranked || terms.rated;
    this.requests = requests.map((each) => ({ ...each, party: this.id, ranked: ranked(each) }));
    const seeking = terms.game.flow.kind === 'drop-in' ? this.dropIn() : this.enterPool();
    seeking.catch((error: unknown) => this.fail(error));
    if (seats) this.followRoom(seats).catch((error: unknown) => this.fail(error));
  }

  /** No seats are being reserved for it. */
  get isSettled(): boolean {
    return !this.held && this.terms.game.flow.kind !== 'drop-in';
  }

  /** What the pairer should have of it: nothing unless it waits. */
  get ticket(): SentTicket | undefined {
    const { id, strength, requests, terms, waitedMs } = this;
    if (!strength || this.held || this.seats || this.hasEnded) return;
    const { name: game, seats } = terms.game;
    const playerIds = requests.flatMap(({ playerId }) => playerId ?? []);
    const size = requests.length;
    return { ...strength, id, game, rated: terms.rated, seats, size, playerIds, waitedMs };
  }

  get progress(): SearchProgress {
    const { game, rated } = this.terms;
    const news = this.parts.tickets.news[poolNameOf({ game: game.name, rated })];
    return {
      waitedSeconds: Math.floor(this.waitedMs / 1000),
      players: Math.max(news?.players ?? 0, this.requests.length),
      estimateSeconds: this.isServerFull ? null : (news?.estimateSeconds ?? null),
      isServerFull: this.isServerFull,
    };
  }

  hold(holdId: string): SeatRequest[] | undefined {
    if (!this.ticket) return;
    this.held = { holdId, timer: setTimeout(() => this.release(holdId, false), HOLD_MS) };
    this.parts.tickets.update(this);
    return this.requests;
  }

  release(holdId: string, isServerFull: boolean): void {
    if (!this.endHold(holdId)) return;
    this.isServerFull = isServerFull;
    this.parts.tickets.update(this);
  }

  seat(holdId: string, seats: Seat[]): void {
    if (!this.endHold(holdId)) return;
    this.takeSeats(seats);
    this.followRoom(seats).catch((error: unknown) => this.fail(error));
  }

  end(stop?: Stop): void {
    if (this.hasEnded) return;
    this.setAside();
    this.listener.onEnd(stop);
  }

  /** Ends it without a word, and gives what another search can go on from. */
  setAside(): PackedSearch {
    this.hasEnded = true;
    this.endHold(this.held?.holdId);
    this.parts.tickets.update(this);
    return { id: this.id, waitedMs: this.waitedMs, seats: this.seats };
  }

  private get waitedMs(): number {
    return performance.now() - this.sinceMs;
  }

  private async enterPool(): Promise<void> {
    const playerIds = this.requests.map((request) => request.playerId);
    this.strength = await this.parts.strengthOf(this.terms.game.name, playerIds);
    if (!this.hasEnded) this.parts.tickets.update(this);
  }

  /** A game that never stops has nobody to wait for. */
  private async dropIn(): Promise<void> {
    const seats = await this.parts.seatTogether(this.terms.game.name, this.requests);
    if (!this.hasEnded) this.takeSeats(seats);
    this.end();
  }

  private takeSeats(seats: Seat[]): void {
    this.seats = seats;
    this.isServerFull = false;
    this.parts.observer.waited(this.terms.game.name, this.waitedMs / 1000);
    this.listener.onChange();
  }

  /** Until play begins, or the match is called off and the search goes on with its waiting time. */
  private async followRoom(seats: Seat[]): Promise<void> {
    const [{ room }] = seats as [Seat];
    let state: BookingState = { phase: 'gathering' };
    while (state.phase === 'gathering' && !this.hasEnded) {
      await sleep(ROOM_LOOK_MS);
      state = await this.stateOf(room);
    }
    if (state.phase !== 'off' || this.hasEnded) return this.end();
    const { absent } = state;
    if (seats.some(({ sessionId }) => absent.includes(sessionId))) {
      const message = 'The match was called off: a seat was not taken in time, or was left.';
      return this.end({ reason: 'missed', message });
    }
    this.seats = undefined;
    this.parts.tickets.update(this);
    this.listener.onChange();
  }

  /** A room that cannot be reached may be playing, so only one that is surely gone is off. */
  private async stateOf(room: Listing): Promise<BookingState> {
    const { fleet } = this.parts;
    const state = await fleet.bookingOf(room).catch(() => null);
    if (state) return state;
    const listed = await fleet.find(room.roomId).catch(() => room);
    if (!listed) return { phase: 'off', absent: [] };
    const hasMoved = listed.processId !== room.processId;
    return (
      (hasMoved && (await fleet.bookingOf(listed).catch(() => null))) || { phase: 'gathering' }
    );
  }

  private endHold(holdId: string | undefined): boolean {
    if (!this.held || this.held.holdId !== holdId) return false;
    clearTimeout(this.held.timer);
    this.held = undefined;
    return true;
  }

  private fail(error: unknown): void {
    if (error instanceof Refusal) return this.end({ reason: error.reason, message: error.message });
    this.parts.onError(error);
    this.end({ reason: 'unavailable', message: 'The search failed. Try again.' });
  }
}
