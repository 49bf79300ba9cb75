import type { SeatRequest } from '../../rooms/hosted-room.ts';
import type { Listing } from '../../rooms/listing.ts';
import type { RefusalReason } from '../../schema/api.ts';
import { PARTY_ROOM, QUEUE_ROOM } from '../../schema/queue.ts';
import { cleanRoomCode } from '../../schema/room-code.ts';
import { sleep } from '../deadline.ts';
import type { Denial, Fleet } from '../fleet/fleet.ts';
import { chooseKind, kindOf, type RoomKind } from '../games.ts';
import type { AddressLimits } from '../guards/address-limits.ts';
import type { JoinPacer } from '../guards/join-pacer.ts';
import type { Identities } from '../players/identity.ts';
import type { Queue } from '../queue/queue.ts';
import { draining, nothingToWatch, overLimit, Refusal } from '../refusal.ts';
import { type Invitations, noSuchRoom } from './invitations.ts';
import { parseJoinOptions, parseReconnectOptions } from './join-options.ts';
import { PublicQueue, publicRoomsOf, queueNameOf } from './public-queue.ts';
import { type Seat, Seats } from './seats.ts';

/** A guest waits for a closing room to go, but not so long that nginx takes the process for hung. */
const CLOSING_TRIES = 15;
const CLOSING_RETRY_MS = 100;

/** Each makes a ticket or a party of its own: strangers are never put in one. */
const NEW_TICKET_METHODS = ['joinOrCreate', 'join', 'create'];

/** One call of a Colyseus SDK. `target` is a game's name or a room's id. */
export interface MatchRequest {
  method: string;
  target: string;
  body: unknown;
  address: string;
  /** What the SDK has as `auth.token`. */
  token?: string;
}

/** What the matchmaker reports, for the operator's metrics. */
export interface MatchObserver {
  joined(game: string): void;
  redirected(game: string): void;
  refused(reason: RefusalReason): void;
}

interface MatchmakerParts {
  fleet: Fleet;
  invitations: Invitations;
  limits: AddressLimits;
  pacer: Pick<JoinPacer, 'turn'>;
  identities: Pick<Identities, 'admit'>;
  queue: Pick<Queue, 'open'>;
  observer: MatchObserver;
  isDraining(): boolean;
  /** Resolves once the parked rooms are open again. Until then, none must be said to have closed. */
  resumed?: Promise<void>;
}

/** Decides which room each request gets. It replaces Colyseus's own, and speaks its protocol. */
export class Matchmaker {
  private readonly queues = new Map<string, PublicQueue>();
  private readonly fleet: Fleet;
  private readonly limits: AddressLimits;
  private readonly seats: Seats;

  constructor(private readonly parts: MatchmakerParts) {
    this.fleet = parts.fleet;
    this.limits = parts.limits;
    this.seats = new Seats(parts.fleet, parts.limits);
  }

  /** Rejects with a `Refusal`. */
  async handle(request: MatchRequest): Promise<Seat> {
    await this.parts.resumed;
    try {
      const { joins } = this.limits;
      if (!joins.take(request.address)) {
        const limit = `${joins.perSecond} joins a second per address (half of --ip-limit)`;
        throw overLimit('join_rate', limit);
      }
      if (request.method === 'reconnect') return await this.reconnect(request);
      await this.parts.pacer.turn();
      const seat = await this.admit(request);
      this.parts.observer.joined(seat.room.name);
      return seat;
    } catch (error) {
      if (error instanceof Refusal) this.parts.observer.refused(error.reason);
      throw error;
    }
  }

  private async admit({ method, target, body, address, token }: MatchRequest): Promise<Seat> {
    const { name, spectate, ranked, redirect, ...gameOptions } = parseJoinOptions(body);
    const identity = await this.parts.identities.admit({ token, name, address });
    const request = { spectate, ranked, address, ...identity };
    if (this.parts.isDraining()) throw draining();
    // Checked here too, so that no room is opened for someone who cannot have a seat in it.
    if (this.limits.seats.isUsedUp(address)) throw this.seats.refusalFor('address', request);
    const isNewTicket =
      [QUEUE_ROOM, PARTY_ROOM].includes(target) && NEW_TICKET_METHODS.includes(method);
    if (isNewTicket) return this.parts.queue.open(target, gameOptions, request);
    const kind = () => chooseKind(this.fleet.games(), target, gameOptions);
    switch (method) {
      case 'joinOrCreate':
        return this.joinOrCreate(kind(), request);
      case 'join':
        return this.joinExisting(kind(), request);
      case 'create':
        return this.create(kind(), request);
      case 'joinById':
        return this.joinByCode(target, request, redirect);
      default:
        throw new Refusal('unknown_game', 'There is no such matchmaking method.');
    }
  }

  private async joinOrCreate(kind: RoomKind, request: SeatRequest): Promise<Seat> {
    const watched = request.spectate && (await this.firstWithPlace(kind, request));
    if (watched) return watched;
    const name = queueNameOf(kind);
    const queue = this.queues.get(name) ?? new PublicQueue(kind, this.fleet, this.seats);
    this.queues.set(name, queue);
    return queue.seat(request);
  }

  private async joinExisting(kind: RoomKind, request: SeatRequest): Promise<Seat> {
    const seat = await this.firstWithPlace(kind, request);
    if (!seat) throw new Refusal('no_open_room', 'No public room of this game has a free place.');
    return seat;
  }

  /** Nothing if no room has a free place. Rejects if one has, but not for this request. */
  private async firstWithPlace(kind: RoomKind, request: SeatRequest): Promise<Seat | undefined> {
    let withheld: Denial | undefined;
    for await (const room of publicRoomsOf(this.fleet, kind, request)) {
      const answer = await this.seats.ask(room, request);
      if (typeof answer !== 'string') return answer;
      if (answer === 'spectator_share' || answer === 'overloaded') withheld = answer;
    }
    if (withheld) throw this.seats.refusalFor(withheld, request);
  }

  private async create({ game, options }: RoomKind, request: SeatRequest): Promise<Seat> {
    const room = await this.fleet.open({ game: game.name, options, privateFor: request.address });
    const answer = await this.seats.ask(room, request);
    if (typeof answer === 'string') throw this.seats.refusalFor(answer, request);
    return answer;
  }

  private async joinByCode(code: string, request: SeatRequest, mayRedirect: boolean) {
    for (let tries = 1; ; tries++) {
      const room = await this.parts.invitations.roomFor(code, request.address);
      if (room.name === PARTY_ROOM && request.spectate) throw nothingToWatch();
      const answer = await this.seats.ask(room, { ...request, isInvited: true });
      if (typeof answer !== 'string') return answer;
      if (answer === 'full' && mayRedirect && !request.spectate)
        return this.redirect(room, request);
      if (answer !== 'closing' || tries === CLOSING_TRIES) {
        throw this.seats.refusalFor(answer, request);
      }
      await sleep(CLOSING_RETRY_MS);
    }
  }

  private async redirect(full: Listing, request: SeatRequest): Promise<Seat> {
    const kind = kindOf(this.fleet.games(), full);
    if (!kind) throw this.seats.refusalFor('full', request);
    const seat = await this.joinOrCreate(kind, request);
    this.parts.observer.redirected(full.name);
    return seat;
  }

  /** A right token always works: a classmate's typing must not cost anyone a run. */
  private async reconnect({ target, body, address }: MatchRequest): Promise<Seat> {
    const { reconnectionToken } = parseReconnectOptions(body);
    const code = cleanRoomCode(target);
    const room = await this.fleet.find(code);
    const sessionId = room && (await this.fleet.sessionForToken(room, reconnectionToken));
    if (room && sessionId) return { room, sessionId };
    this.limits.guesses.countFailedReconnection(address, code, room && reconnectionToken);
    if (!room) throw noSuchRoom();
    throw new Refusal('expired', 'That seat is no longer kept, or the token is wrong.');
  }
}
