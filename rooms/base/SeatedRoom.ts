import { generateId } from '@colyseus/core';
import type { Schema } from '@colyseus/schema';
import { type GameName, GAMES, type GameSpec } from '../../games/catalog.ts';
import { CloseCode, RECONNECT_SECONDS } from '../../schema/messages.ts';
import type { Connection } from './connection.ts';
import { GuardedRoom } from './GuardedRoom.ts';
import { JOIN_SECONDS, MAX_SPECTATORS } from '../limits.ts';
import type { Reservation, SeatRequest } from '../hosted-room.ts';
import { Member } from './member.ts';

/** The acknowledged token and the newest other one. */
const TOKENS_KEPT = 2;

/** Who is in a room: reservations, seats, spectators, drops and reconnections. */
export abstract class SeatedRoom<State extends Schema> extends GuardedRoom<State> {
  /** The last tick simulated. */
  protected tick = 0;
  protected readonly members = new Map<string, Member>();
  /** False once the room or its process is on the way out. */
  protected isAdmitting = true;

  /** A player has arrived, or has asked for a seat again and got one. */
  protected abstract onSit(member: Member): void;
  /** A seated player has gone for good. */
  protected abstract onStand(member: Member): void;
  /** A seated player's connection is down, or is back: see `member.presence`. */
  protected onPresence?(member: Member): void;
  protected abstract onMembersChange(): void;

  get game(): GameName {
    return this.roomName as GameName;
  }

  protected get spec(): GameSpec {
    return GAMES[this.game];
  }

  protected get seatsTaken(): number {
    return [...this.members.values()].filter((member) => member.hasSeat).length;
  }

  protected ticksIn(seconds: number): number {
    return Math.round((seconds * 1000) / this.spec.tickMs);
  }

  protected hasPlaceFor({ spectate }: { spectate: boolean }): boolean {
    const { size } = this.members;
    const { seats } = this.spec;
    // Players who finish stay on as spectators, so the total needs a bound of its own.
    if (!this.isAdmitting || size >= seats + MAX_SPECTATORS) return false;
    return spectate ? size - this.seatsTaken < MAX_SPECTATORS : this.seatsTaken < seats;
  }

  /** Called by the matchmaker of any process. */
  reserve(request: SeatRequest): Reservation {
    if (!this.isAdmitting) return { refused: 'closing' };
    if (!this.hasPlaceFor(request)) return { refused: 'full' };
    const releaseAddress = this.services.claimForAddress(request.address);
    if (!releaseAddress) return { refused: 'address' };
    const sessionId = generateId();
    const expiresAtTick = this.tick + this.ticksIn(JOIN_SECONDS);
    this.members.set(sessionId, new Member(sessionId, request, expiresAtTick, releaseAddress));
    this.onMembersChange();
    return { sessionId };
  }

  /** Called by the matchmaker of any process: the session that a token continues, if any. */
  sessionForToken(token: string): string | null {
    const owner = [...this.members.values()].find((member) => member.tokens.includes(token));
    return owner?.sessionId ?? null;
  }

  /** Session ids are public once in the state, so a second connection needs the token too. */
  override hasReservedSeat(sessionId: string, token = ''): boolean {
    const member = this.members.get(sessionId);
    if (!member || Object.hasOwn(this.reservedSeats, sessionId)) return false;
    return member.tokens.length === 0 || member.tokens.includes(token);
  }

  /** Removes a member for good, and says why. */
  protected expel(member: Member, code: number, reason: string): void {
    member.connection?.close(code, reason);
    this.remove(member);
  }

  /** The member stays on as a spectator. */
  protected freeSeat(member: Member): void {
    member.hasSeat = false;
    this.onMembersChange();
  }

  /** Gives a seat back to a player who had lost it, if one is free. */
  protected takeSeat(member: Member): boolean {
    if (!this.isAdmitting || this.seatsTaken >= this.spec.seats) return false;
    member.hasSeat = true;
    this.onSit(member);
    this.onMembersChange();
    return true;
  }

  protected expireIfOverdue(member: Member): void {
    if (member.presence === 'present' || this.tick < member.expiresAtTick) return;
    this.expel(member, CloseCode.JOIN_TIMEOUT, 'The join was not acknowledged in time.');
  }

  /** Nobody, if the connection has been replaced or its member has gone. */
  protected memberOn(connection: Connection): Member | undefined {
    const member = this.members.get(connection.client.sessionId);
    return member?.connection === connection ? member : undefined;
  }

  protected override onConnect(connection: Connection): void {
    const member = this.members.get(connection.client.sessionId);
    if (!member) return;
    // The old socket may be half-open, which would take the transport several seconds to notice.
    member.connection?.close(CloseCode.REPLACED, 'This seat was taken up on a newer connection.');
    member.connection = connection;
    member.tokens.splice(TOKENS_KEPT - 1, 1, connection.client.reconnectionToken);
    this.markAway(member);
  }

  protected override onAcknowledge(connection: Connection): void {
    const member = this.memberOn(connection);
    if (!member) return;
    const isReturn = member.presence === 'away';
    member.presence = 'present';
    member.tokens = [connection.client.reconnectionToken];
    if (isReturn) this.services.observer.reconnected(this.game);
    if (member.hasSeat && isReturn) this.onPresence?.(member);
    else if (member.hasSeat) this.onSit(member);
    this.onMembersChange();
  }

  protected override onOffence(connection: Connection, code: number, reason: string): void {
    const member = this.memberOn(connection);
    if (member) this.expel(member, code, reason);
  }

  protected override onDisconnect(connection: Connection, consented: boolean): void {
    const member = this.memberOn(connection);
    if (!member) return;
    member.connection = undefined;
    if (consented) this.remove(member);
    else this.markAway(member);
  }

  private markAway(member: Member): void {
    if (member.presence !== 'present') return;
    member.presence = 'away';
    member.expiresAtTick = this.tick + this.ticksIn(RECONNECT_SECONDS);
    member.inputs.releaseAll();
    if (member.hasSeat) this.onPresence?.(member);
    this.onMembersChange();
  }

  /** Ends a member's part in the game, if any, without closing the connection. */
  protected standUp(member: Member): void {
    const wasPlaying = member.hasSeat && member.presence !== 'expected';
    member.hasSeat = false;
    if (wasPlaying) this.onStand(member);
  }

  private remove(member: Member): void {
    if (!this.members.delete(member.sessionId)) return;
    member.connection = undefined;
    member.releaseAddress();
    this.standUp(member);
    this.onMembersChange();
  }
}
