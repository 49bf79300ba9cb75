import { GAME_NAMES, type GameName, isGameName } from '../../games/catalog.ts';
import { MAX_SPECTATORS } from '../../rooms/limits.ts';
import type { Listing } from '../../rooms/listing.ts';
import type { SeatRequest } from '../../rooms/hosted-room.ts';
import { cleanRoomCode } from '../../schema/room-code.ts';
import type { Fleet } from '../fleet/fleet.ts';
import type { AddressLimits } from '../guards/address-limits.ts';
import { Refusal, type RefusalReason } from '../refusal.ts';
import { parseJoinOptions, parseReconnectOptions } from './join-options.ts';
import {
  PublicQueue,
  publicRoomsFor,
  type Seat,
  seatInNewRoom,
  type TrySeat,
} from './public-queue.ts';

/** One call of a Colyseus SDK. `target` is a game's name or a room's id. */
export interface MatchRequest {
  method: string;
  target: string;
  body: unknown;
  address: string;
}

/** What the matchmaker reports, for the operator's metrics. */
export interface MatchObserver {
  joined(game: string): void;
  redirected(game: string): void;
  refused(reason: RefusalReason): void;
}

interface MatchmakerOptions {
  fleet: Fleet;
  limits: AddressLimits;
  observer: MatchObserver;
  isDraining(): boolean;
}

/** Decides which room each request gets. It replaces Colyseus's own, and speaks its protocol. */
export class Matchmaker {
  private readonly queues = new Map<GameName, PublicQueue>();
  private readonly fleet: Fleet;
  private readonly limits: AddressLimits;

  constructor(private readonly options: MatchmakerOptions) {
    this.fleet = options.fleet;
    this.limits = options.limits;
  }

  /** Rejects with a `Refusal`. */
  async handle(request: MatchRequest): Promise<Seat> {
    try {
      const { joins } = this.limits;
      if (!joins.take(request.address)) {
        const limit = `${joins.perSecond} joins a second per address (half of --ip-limit)`;
        throw new Refusal('join_rate', `Over the limit of ${limit}.`);
      }
      if (request.method === 'reconnect') return await this.reconnect(request);
      const seat = await this.admit(request);
      this.options.observer.joined(seat.room.name);
      return seat;
    } catch (error) {
      if (error instanceof Refusal) this.options.observer.refused(error.reason);
      throw error;
    }
  }

  private async admit({ method, target, body, address }: MatchRequest): Promise<Seat> {
    const request = { ...parseJoinOptions(body), address };
    if (this.options.isDraining()) throw new Refusal('draining', 'This server is shutting down.');
    // Checked here too, so that no room is opened for someone who cannot have a seat in it.
    if (this.limits.seats.isUsedUp(address)) throw this.overAddressLimit();
    switch (method) {
      case 'joinOrCreate':
        return this.joinOrCreate(gameNamed(target), request);
      case 'join':
        return this.joinExisting(gameNamed(target), request);
      case 'create': {
        const room = await this.fleet.open({ game: gameNamed(target), privateFor: address });
        return seatInNewRoom(this.trySeat, room, request);
      }
      case 'joinById':
        return this.joinById(await this.roomWithCode(target, address), request);
      default:
        throw new Refusal('unknown_game', 'There is no such matchmaking method.');
    }
  }

  private async joinOrCreate(game: GameName, request: SeatRequest): Promise<Seat> {
    const watched = request.spectate && (await this.firstWithPlace(game, request));
    if (watched) return watched;
    const queue = this.queues.get(game) ?? new PublicQueue(game, this.fleet, this.trySeat);
    this.queues.set(game, queue);
    return queue.seat(request);
  }

  private async joinExisting(game: GameName, request: SeatRequest): Promise<Seat> {
    const seat = await this.firstWithPlace(game, request);
    if (!seat) throw new Refusal('no_open_room', 'No public room of this game has a free place.');
    return seat;
  }

  private async firstWithPlace(game: GameName, request: SeatRequest): Promise<Seat | undefined> {
    for (const room of publicRoomsFor(await this.fleet.list(game), request)) {
      const seat = await this.trySeat(room, request);
      if (seat) return seat;
    }
  }

  private async joinById(room: Listing, request: SeatRequest): Promise<Seat> {
    const seat = await this.trySeat(room, request);
    if (seat) return seat;
    if (request.spectate) {
      const message = `That room takes no more spectators: the limit is ${MAX_SPECTATORS}.`;
      throw new Refusal('spectators_full', message);
    }
    const elsewhere = await this.joinOrCreate(gameNamed(room.name), request);
    this.options.observer.redirected(room.name);
    return elsewhere;
  }

  /** Not held to the limit on guesses: a classmate's typing must not cost anyone a run. */
  private async reconnect({ target, body, address }: MatchRequest): Promise<Seat> {
    const { reconnectionToken } = parseReconnectOptions(body);
    const room = await this.fleet.find(cleanRoomCode(target));
    const sessionId = room && (await this.fleet.sessionForToken(room, reconnectionToken));
    if (room && sessionId) return { room, sessionId };
    this.checkGuesses(address);
    this.limits.guesses.take(address);
    if (!room) throw noSuchRoom();
    throw new Refusal('expired', 'That seat is no longer kept, or the token is wrong.');
  }

  private async roomWithCode(typed: string, address: string): Promise<Listing> {
    this.checkGuesses(address);
    const room = await this.fleet.find(cleanRoomCode(typed));
    if (room) return room;
    this.limits.guesses.take(address);
    throw noSuchRoom();
  }

  private checkGuesses(address: string): void {
    const { guesses } = this.limits;
    if (!guesses.isUsedUp(address)) return;
    const limit = `${guesses.perSecond * 60} wrong room codes a minute per address (--ip-limit)`;
    throw new Refusal('wrong_guesses', `Over the limit of ${limit}.`);
  }

  private readonly trySeat: TrySeat = async (room, request) => {
    const reservation = await this.fleet.reserve(room, request);
    if ('sessionId' in reservation) return { room, sessionId: reservation.sessionId };
    if (reservation.refused === 'address') throw this.overAddressLimit();
  };

  private overAddressLimit(): Refusal {
    const limit = `${this.limits.seats.limit} connections per address (--ip-limit)`;
    return new Refusal('address_limit', `Over the limit of ${limit}.`);
  }
}

function gameNamed(name: string): GameName {
  if (isGameName(name)) return name;
  throw new Refusal('unknown_game', `There is no such game. Try ${GAME_NAMES.join(', ')}.`);
}

function noSuchRoom(): Refusal {
  return new Refusal('unknown_room', 'No room has that code. It is mistyped, or the room closed.');
}
