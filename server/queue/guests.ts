import type { Peer } from '../../rooms/core/peer.ts';
import { newSessionId } from '../../rooms/core/members.ts';
import type { Reservation, SeatRequest } from '../../rooms/hosted-room.ts';
import { JOIN_SECONDS } from '../../rooms/limits.ts';
import { CloseCode, RECONNECT_SECONDS } from '../../schema/messages.ts';
import { MAX_PARTY_SIZE } from '../../schema/queue.ts';
import type { AddressQuota } from '../guards/address-limits.ts';
import type { PackedGuest } from './packed-party.ts';

/** Someone in a party, from the reservation until they leave, across any number of sockets. */
export interface Guest {
  sessionId: string;
  /** The id that the others are told. A new one is a key to the place until its socket has come. */
  shownId: string;
  request: SeatRequest;
  peer?: Peer;
  /** The last acknowledged token, then any handed out since that may not have arrived. */
  tokens: string[];
  /** Until then they are no member, and only have a place kept. */
  hasArrived: boolean;
  /** It runs while they have no socket that works. */
  expiry?: NodeJS.Timeout;
  releaseAddress(): void;
}

/** Who has a place in a party, and their sockets. */
export class Guests {
  private all: Guest[] = [];

  constructor(
    private readonly places: AddressQuota,
    private readonly onRemove: (guest: Guest) => void,
  ) {}

  get everyone(): readonly Guest[] {
    return this.all;
  }

  /** In the order in which they came, so the first is the leader. */
  get members(): Guest[] {
    return this.all.filter((guest) => guest.hasArrived);
  }

  find(sessionId: string): Guest | undefined {
    return this.all.find((guest) => guest.sessionId === sessionId);
  }

  /** Nobody, if the socket has been replaced or its guest has gone. */
  on(peer: Peer): Guest | undefined {
    return this.all.find((guest) => guest.peer === peer);
  }

  /** A player who is here already gets their own place, as when they open the link again. */
  reserve(request: SeatRequest): Reservation {
    const { playerId } = request;
    const same = playerId && this.all.find((guest) => guest.request.playerId === playerId);
    if (same) {
      same.peer?.close(CloseCode.REPLACED, 'This place was taken up on a newer connection.');
      clearTimeout(same.expiry);
      // Session ids are no secret in a party, so the place gets one that only the asker knows.
      Object.assign(same, { sessionId: newSessionId(), request, peer: undefined, tokens: [] });
      return this.expect(same, JOIN_SECONDS);
    }
    if (this.all.length >= MAX_PARTY_SIZE) return { refused: 'full' };
    const releaseAddress = this.places.claim(request.address);
    if (!releaseAddress) return { refused: 'address' };
    const sessionId = newSessionId();
    const guest = {
      sessionId,
      shownId: '',
      request,
      tokens: [],
      hasArrived: false,
      releaseAddress,
    };
    this.all.push(guest);
    return this.expect(guest, JOIN_SECONDS);
  }

  pack(): PackedGuest[] {
    return this.all.map(({ sessionId, shownId, request, tokens, hasArrived }) => {
      return { sessionId, shownId, request, tokens, hasArrived };
    });
  }

  /** They have their places already, so an address's limit turns none of them away. */
  unpack(packed: PackedGuest[]): void {
    this.all = packed.map((each) => {
      return { ...each, releaseAddress: this.places.claim(each.request.address) ?? (() => {}) };
    });
    for (const guest of this.all) this.expect(guest, RECONNECT_SECONDS);
  }

  mayConnect(sessionId: string, token: string): boolean {
    const tokens = this.find(sessionId)?.tokens;
    return !!tokens && (tokens.length === 0 || tokens.includes(token));
  }

  connect(peer: Peer): void {
    const guest = this.find(peer.sessionId);
    if (!guest) return peer.cut();
    guest.peer?.close(CloseCode.REPLACED, 'This place was taken up on a newer connection.');
    guest.peer = peer;
    guest.tokens.splice(1, 1, peer.token);
    if (!guest.expiry) this.expect(guest, JOIN_SECONDS);
  }

  acknowledge(guest: Guest, peer: Peer): void {
    clearTimeout(guest.expiry);
    Object.assign(guest, { expiry: undefined, tokens: [peer.token], hasArrived: true });
    guest.shownId = guest.sessionId;
  }

  disconnect(guest: Guest): void {
    guest.peer = undefined;
    if (!guest.expiry) this.expect(guest, RECONNECT_SECONDS);
  }

  expel(guest: Guest, code: number, reason: string): void {
    guest.peer?.close(code, reason);
    this.remove(guest);
  }

  remove(guest: Guest): void {
    if (!this.all.includes(guest)) return;
    this.all = this.all.filter((each) => each !== guest);
    clearTimeout(guest.expiry);
    guest.releaseAddress();
    this.onRemove(guest);
  }

  private expect(guest: Guest, seconds: number): Reservation {
    const giveUp = () => this.expel(guest, CloseCode.JOIN_TIMEOUT, 'The join took too long.');
    guest.expiry = setTimeout(giveUp, seconds * 1000);
    return { sessionId: guest.sessionId };
  }
}
