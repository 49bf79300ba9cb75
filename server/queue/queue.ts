import type { SeatRequest } from '../../rooms/hosted-room.ts';
import { CloseCode } from '../../schema/messages.ts';
import { PARTY_ROOM } from '../../schema/queue.ts';
import { sleep, withDeadline } from '../deadline.ts';
import { chooseKind } from '../games.ts';
import type { AddressLimits } from '../guards/address-limits.ts';
import { seatTogether } from '../matchmaking/public-queue.ts';
import { type Seat, Seats } from '../matchmaking/seats.ts';
import { newCode } from '../new-code.ts';
import type { Parcel } from '../moving/calls.ts';
import type { People } from '../players/people.ts';
import { NEW_RATING } from '../ratings.ts';
import { nothingToWatch, Refusal } from '../refusal.ts';
import type { RoomHost } from '../room-host.ts';
import { PASS_EVERY_MS } from './grouping.ts';
import { OwnTickets } from './own-tickets.ts';
import type { PackedParty } from './packed-party.ts';
import { Pairer } from './pairer.ts';
import { Party, type PartyParts, type Place } from './party.ts';
import type { Terms } from './search.ts';
import { NEEDS_PLAYERS, readTerms } from './terms.ts';

/** Without the database, people are paired as if they were new, and still rated truly later. */
const RATINGS_WAIT_MS = 3000;
const UNKNOWN_STRENGTH = { rating: NEW_RATING.rating, lastOpponents: [] };

interface QueueParts extends Pick<PartyParts, 'fleet' | 'observer' | 'onError'> {
  host: RoomHost;
  people: Pick<People, 'ask' | 'allowName'>;
  limits: AddressLimits;
  /** Where clients reach this process. */
  address: () => Pick<Place, 'processId' | 'publicAddress'>;
}

/** This process's part in the queue: its own parties and tickets, and at times the pairing. */
export class Queue {
  isPairing = false;
  private readonly tickets = new OwnTickets();
  private readonly pairer: Pairer;
  private readonly seats: Seats;
  private readonly partyParts: PartyParts;
  private isClosed = false;

  constructor(private readonly parts: QueueParts) {
    const { fleet, host, people, limits, observer, onError } = parts;
    const { tickets } = this;
    this.pairer = new Pairer(fleet, observer, onError);
    this.seats = new Seats(fleet, limits);
    const { hold, release, seat, stop } = tickets;
    host.queue = { hold, release, seat, stop, report: (report) => this.pairer.report(report) };
    this.partyParts = {
      ...{ fleet, tickets, observer, onError },
      places: limits.partyPlaces,
      joins: limits.joins,
      allowName: people.allowName,
      strengthOf: (game, playerIds) =>
        withDeadline(people.ask('strength', { game, playerIds }), RATINGS_WAIT_MS).catch(
          () => UNKNOWN_STRENGTH,
        ),
      seatTogether: (game, requests) =>
        seatTogether(fleet, this.seats, chooseKind(fleet.games(), game), requests),
    };
  }

  /** The game of each ticket here that has no seats yet. */
  get waitingGames(): string[] {
    const searches = [...this.tickets.searches.values()];
    return searches.flatMap(({ seats, terms }) => (seats ? [] : terms.game.name));
  }

  /** A new ticket or party, by the room's name, and a place in it. Throws a `Refusal`. */
  open(name: string, options: unknown, request: SeatRequest): Seat {
    const { fleet, host } = this.parts;
    const terms = readTerms(fleet.games(), options, name === PARTY_ROOM);
    if (request.spectate) throw nothingToWatch();
    if (terms.rated && !request.playerId) throw new Refusal('not_signed_in', NEEDS_PLAYERS);
    if (!host.takesPlayers) throw this.seats.refusalFor('overloaded', request);
    const party = this.add({ name, roomId: newCode() }, terms);
    const reservation = party.reserve(request);
    if ('refused' in reservation) throw this.seats.refusalFor(reservation.refused, request);
    return { room: party.listing, sessionId: reservation.sessionId };
  }

  /** One that has come from another process. Throws a `Refusal` if the fleet lacks its game. */
  unpack({ name, roomId, version, packed }: Parcel): void {
    const party = packed as PackedParty;
    this.add(
      { name, roomId, version },
      readTerms(this.parts.fleet.games(), party.terms, true),
      party,
    );
  }

  /** Call it once the process is in its fleet. */
  async run(): Promise<void> {
    while (!this.isClosed) {
      await Promise.all([this.beat().catch(this.parts.onError), sleep(PASS_EVERY_MS)]);
    }
  }

  /** Sends away everyone who still waits here, and leaves the pairing to another process. */
  close(): void {
    this.isClosed = true;
    this.isPairing = false;
    for (const party of this.parts.host.parties.values()) {
      party.close(CloseCode.SERVER_STOPPING, 'The server is stopping.');
    }
  }

  private add(place: Omit<Place, 'processId'>, terms: Terms, packed?: PackedParty): Party {
    const { host, address } = this.parts;
    function forget(hasMoved: boolean) {
      host.parties.delete(place.roomId);
      host.noteGone(place.roomId, hasMoved ? 'moved' : undefined);
    }
    const party = new Party({ ...address(), ...place }, terms, this.partyParts, forget, packed);
    host.parties.set(place.roomId, party);
    return party;
  }

  private async beat(): Promise<void> {
    const { fleet, address } = this.parts;
    const { processId } = address();
    const pairerId = await fleet.choosePairer();
    this.isPairing = pairerId === processId && !this.isClosed;
    await this.tickets.reportTo(pairerId, processId, fleet.askQueue);
    this.pairer.forgetTheSilent();
    if (this.isPairing) await this.pairer.makeMatches();
  }
}
