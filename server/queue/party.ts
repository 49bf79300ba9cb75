import type { Peer } from '../../rooms/core/peer.ts';
import { Hold } from '../../rooms/hold.ts';
import type {
  Attendees,
  Moving,
  PlainRoom,
  Reservation,
  SeatRequest,
} from '../../rooms/hosted-room.ts';
import type { Listing } from '../../rooms/listing.ts';
import { CloseCode, MOVED_CODE } from '../../schema/messages.ts';
import { MAX_PARTY_SIZE, PARTY_ROOM, type PartyMessages } from '../../schema/queue.ts';
import type { AddressQuota } from '../guards/address-limits.ts';
import type { AddressRate } from '../guards/address-rate.ts';
import { reservationOf, type Seat } from '../matchmaking/seats.ts';
import { Refusal } from '../refusal.ts';
import { type Guest, Guests } from './guests.ts';
import { type PackedParty, type PackedSearch, PARTY_LABEL } from './packed-party.ts';
import { Search, type SearchParts, type Stop, type Terms } from './search.ts';
import { faultOf, readTerms } from './terms.ts';

const PROGRESS_EVERY_MS = 1000;
/** Longer than any match, during which a party does nothing. */
const IDLE_MS = 2 * 60 * 60_000;
/** A change goes to every member, so many in a row go as one. */
const CHANGES_GATHERED_MS = 20;
const ACCEPTED = 'Only "ready", and with sendBytes "choose" and "name", are accepted.';
const TOO_OFTEN: Stop = {
  reason: 'join_rate',
  message: 'Over the limit of joins a second per address.',
};

export interface PartyParts extends SearchParts {
  places: AddressQuota;
  /** A search counts as a join. */
  joins: AddressRate;
  allowName(typed: string): string;
}

export type Place = Pick<Listing, 'name' | 'roomId' | 'processId' | 'publicAddress' | 'version'>;

/**
 * People who search together, match after match. A ticket of the room `queue` is a party of one,
 * which starts its search by itself, takes nobody else, and ends with its socket.
 */
export class Party implements PlainRoom {
  private readonly guests: Guests;
  private search: { ticket: Search; members: Guest[]; progress: NodeJS.Timeout } | undefined;
  /** Of the match that was found. Whoever comes back before it begins is sent theirs again. */
  private seats = new Map<Guest, Seat>();
  private readonly idleness = setTimeout(() => this.closeIfIdle(), IDLE_MS);
  private telling: NodeJS.Timeout | undefined;
  private readonly hold = new Hold();
  /** During a move, until someone has followed it. */
  private pausedSearch: PackedSearch | undefined;

  constructor(
    private readonly place: Place,
    private terms: Terms,
    private readonly parts: PartyParts,
    private readonly onEmpty: (hasMoved: boolean) => void,
    packed?: PackedParty,
  ) {
    this.guests = new Guests(parts.places, (guest) => this.onRemove(guest));
    if (packed) this.guests.unpack(packed.guests);
    this.pausedSearch = packed?.search;
  }

  get moving(): Moving<PackedParty> {
    const { hold, guests, search } = this;
    const isHalfwayIn = ({ hasArrived, peer }: Guest) => !hasArrived || peer?.isSynced === false;
    return {
      label: PARTY_LABEL,
      isSettled:
        !hold.isOn && !guests.everyone.some(isHalfwayIn) && search?.ticket.isSettled !== false,
      isFrozen: hold.isOn,
      pack: () => Promise.resolve(this.pack()),
      stay: (version) => {
        this.place.version = version ?? this.place.version;
        this.resumeSearch();
        hold.end();
      },
      go: (seconds) => {
        this.broadcast('moving', { seconds });
        this.pausedSearch = undefined;
        this.close(MOVED_CODE, 'This room has moved. Reconnect.');
      },
    };
  }

  get listing(): Listing {
    const { length: players } = this.guests.everyone;
    const counts = { players, seats: MAX_PARTY_SIZE, spectators: 0, bots: 0 };
    const metadata = { ...counts, phase: this.status, open: players < MAX_PARTY_SIZE };
    return { ...this.place, private: true, clients: players, metadata };
  }

  readonly attendees: Attendees = {
    list: () =>
      this.guests.everyone.map(({ sessionId, request: { playerId, name, address } }) => {
        return { sessionId, playerId, name, address, hasSeat: false };
      }),
    rename: (sessionId, name) => this.rename(this.guests.find(sessionId), name),
    remove: (sessionId, ban) => {
      const guest = this.guests.find(sessionId);
      if (ban) send(guest, 'banned', ban);
      if (guest) this.guests.expel(guest, CloseCode.KICKED, 'An operator removed you.');
    },
    announce: (text) => this.broadcast('announcement', { text }),
  };

  reserve(request: SeatRequest): Reservation {
    if (this.hold.isOn) return { refused: 'closing' };
    const isTaken = !this.isShared && this.guests.everyone.length > 0;
    const reservation: Reservation = isTaken ? { refused: 'full' } : this.guests.reserve(request);
    if (this.guests.everyone.length === 0) this.dispose();
    return reservation;
  }

  sessionForToken(token: string): string | null {
    return this.guests.everyone.find(({ tokens }) => tokens.includes(token))?.sessionId ?? null;
  }

  mayConnect(sessionId: string, token: string): boolean {
    return !this.hold.isOn && this.guests.mayConnect(sessionId, token);
  }

  onConnect(peer: Peer): void {
    this.guests.connect(peer);
  }

  onAcknowledge(peer: Peer): void {
    const guest = this.guests.on(peer);
    if (!guest) return;
    const isNew = !guest.hasArrived;
    this.guests.acknowledge(guest, peer);
    if (isNew) this.withdraw();
    if (isNew && !this.isShared) this.startSearch();
    if (!this.hold.isOn) this.resumeSearch();
    this.sendSeat(guest);
    this.tellAll();
  }

  onData(peer: Peer, type: string, bytes: Uint8Array): void {
    if (this.hold.isOn) return this.hold.run(() => this.onData(peer, type, bytes));
    const guest = this.guests.on(peer);
    const text = new TextDecoder().decode(bytes);
    if (!guest) return;
    if (type === 'name') return guest.request.isNameFixed ? undefined : this.rename(guest, text);
    if (type !== 'ready' && type !== 'choose') {
      return this.guests.expel(guest, CloseCode.BAD_FRAME, ACCEPTED);
    }
    if (guest !== this.guests.members[0]) {
      return send(guest, 'refused', {
        reason: 'not_leader',
        message: 'Only the leader does that.',
      });
    }
    if (type === 'choose') this.choose(guest, text);
    else if (this.search) this.search.ticket.end();
    else if (this.parts.joins.take(guest.request.address)) this.startSearch();
    else send(guest, 'refused', TOO_OFTEN);
  }

  onOffence(peer: Peer, code: number, reason: string): void {
    const guest = this.guests.on(peer);
    if (guest) this.guests.expel(guest, code, reason);
  }

  onDisconnect(peer: Peer, hasLeft: boolean): void {
    const guest = this.guests.on(peer);
    if (!guest) return;
    if (hasLeft || !this.isShared) return this.guests.remove(guest);
    this.guests.disconnect(guest);
    this.tellAll();
  }

  close(code: number, reason: string): void {
    this.search?.ticket.end();
    for (const guest of this.guests.everyone) this.guests.expel(guest, code, reason);
  }

  private get isShared(): boolean {
    return this.place.name === PARTY_ROOM;
  }

  private get status() {
    const search = this.search?.ticket ?? this.pausedSearch;
    return !search ? 'idle' : search.seats ? 'matched' : 'searching';
  }

  private pack(): PackedParty {
    const { game, rated } = this.terms;
    this.hold.begin();
    this.pausedSearch ??= this.search?.ticket.setAside();
    this.forgetSearch();
    const terms = { game: game.name, rated };
    return { terms, guests: this.guests.pack(), search: this.pausedSearch };
  }

  private resumeSearch(): void {
    const { pausedSearch } = this;
    this.pausedSearch = undefined;
    if (pausedSearch) this.startSearch(pausedSearch);
  }

  private choose(leader: Guest, json: string): void {
    try {
      this.terms = readTerms(this.parts.fleet.games(), parseJson(json), this.isShared);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return send(leader, 'refused', { reason: error.reason, message: error.message });
    }
    this.search?.ticket.end();
    this.tellAll();
  }

  private startSearch(resumed?: PackedSearch): void {
    const { members } = this.guests;
    const requests = members.map((member) => member.request);
    const fault = faultOf(this.terms, requests);
    if (fault) return this.broadcast('refused', fault);
    const listener = {
      onChange: () => this.onSeats(),
      onEnd: (stop?: Stop) => this.onSearchEnd(stop),
    };
    const ticket = new Search(this.terms, requests, this.parts, listener, resumed);
    const progress = setInterval(() => {
      if (!ticket.seats) this.broadcast('searching', ticket.progress);
    }, PROGRESS_EVERY_MS);
    this.search = { ticket, members, progress };
    this.tellAll();
  }

  private onSeats(): void {
    const { ticket, members = [] } = this.search ?? {};
    this.seats = new Map(ticket?.seats?.map((seat, at) => [members[at] as Guest, seat]));
    for (const member of members) this.sendSeat(member);
    this.tellAll();
  }

  private forgetSearch(): void {
    clearInterval(this.search?.progress);
    this.search = undefined;
    this.seats.clear();
  }

  private onSearchEnd(stop?: Stop): void {
    this.forgetSearch();
    this.idleness.refresh();
    if (stop) this.broadcast('refused', stop);
    this.tellAll();
    if (stop?.reason === 'replaced' && !this.isShared) this.close(CloseCode.REPLACED, stop.message);
  }

  /** Seats that have been given are the room's business, so that search ends without a word. */
  private withdraw(): void {
    const stop = { reason: 'members_changed', message: 'Someone has come or gone.' } as const;
    this.pausedSearch = undefined;
    this.search?.ticket.end(this.status === 'searching' ? stop : undefined);
  }

  private onRemove(guest: Guest): void {
    if (guest.hasArrived) this.withdraw();
    if (this.guests.everyone.length > 0) this.tellAll();
    else this.dispose();
  }

  private rename(guest: Guest | undefined, typed: string): void {
    if (guest) guest.request = { ...guest.request, name: this.parts.allowName(typed) };
    this.tellAll();
  }

  private sendSeat(guest: Guest): void {
    const seat = this.seats.get(guest);
    if (seat) send(guest, 'seat', reservationOf(seat));
  }

  private tellAll(): void {
    this.telling ??= setTimeout(() => {
      this.telling = undefined;
      const members = this.guests.members.map(
        ({ shownId: sessionId, peer, request: { playerId, name } }) => {
          return { sessionId, ...(playerId && { playerId }), name, away: !peer?.isSynced };
        },
      );
      const { status, terms } = this;
      const leader = members[0]?.sessionId ?? '';
      this.broadcast('party', {
        game: terms.game.name,
        rated: terms.rated,
        status,
        leader,
        members,
      });
    }, CHANGES_GATHERED_MS);
  }

  private broadcast<Type extends keyof PartyMessages>(type: Type, content: PartyMessages[Type]) {
    for (const guest of this.guests.members) send(guest, type, content);
  }

  private closeIfIdle(): void {
    if (!this.search) this.close(CloseCode.ROOM_CLOSED, 'Nobody has searched here for hours.');
  }

  private dispose(): void {
    clearTimeout(this.idleness);
    this.onEmpty(this.hold.isOn);
  }
}

function send<Type extends keyof PartyMessages>(
  guest: Guest | undefined,
  type: Type,
  content: PartyMessages[Type],
): void {
  guest?.peer?.send([type, content]);
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
