import { randomInt } from 'node:crypto';
import { ticksIn } from '../../engine/game.ts';
import type { Match } from '../../engine/match.ts';
import { CloseCode } from '../../schema/messages.ts';
import type { GroupReservation, Reservation, RoomSetup, SeatRequest } from '../hosted-room.ts';
import {
  JOIN_SECONDS,
  MAX_SPECTATORS,
  RENAME_INTERVAL_SECONDS,
  UNUSED_RESERVATION_SECONDS,
} from '../limits.ts';
import { Member, type PackedMember } from './member.ts';

const SESSION_ID_LENGTH = 9;

/** `randomInt` draws on a store, where each `randomBytes` is a call to OpenSSL. */
export function newSessionId(): string {
  const bytes = Array.from({ length: SESSION_ID_LENGTH }, () => randomInt(256));
  return Buffer.from(bytes).toString('base64url').slice(0, SESSION_ID_LENGTH);
}

export interface MembersListener {
  onChange(): void;
  onSit(): void;
  onRemove(member: Member): void;
}

/** Who has a place in a room, and who may have one: seats, spectators and reservations. */
export class Members {
  readonly all = new Map<string, Member>();
  /** False once the room or its process is on the way out. */
  isAdmitting = true;
  /** The names that wait their turn. */
  private readonly nextNames = new Map<Member, string>();

  constructor(
    private readonly match: Match,
    private readonly setup: RoomSetup,
    private readonly listener: MembersListener,
  ) {}

  /** Taken, reserved or kept for someone who is away. */
  get seatsTaken(): number {
    return this.count((member) => member.hasSeat);
  }

  /** A reservation of a seat that nobody has come for, and that may be given to another. */
  get unusedReservation(): Member | undefined {
    if (this.setup.isPrivate) return;
    const { tick, game } = this.match;
    const latestTick = tick - ticksIn(game, UNUSED_RESERVATION_SECONDS);
    return [...this.all.values()].find(
      (each) => each.hasSeat && each.presence === 'expected' && each.reservedAtTick <= latestTick,
    );
  }

  hasPlaceFor({ spectate }: { spectate: boolean }): boolean {
    const { size } = this.all;
    const seats = this.match.game.seats.max;
    // Players who finish stay on as spectators, so the total needs a bound of its own.
    if (!this.isAdmitting || size >= seats + MAX_SPECTATORS) return false;
    return spectate ? size - this.seatsTaken < MAX_SPECTATORS : this.seatsTaken < seats;
  }

  reserve(request: SeatRequest): Reservation {
    if (!this.isAdmitting) return { refused: 'closing' };
    const isFull = !this.hasPlaceFor(request);
    const ousted = isFull && request.isInvited && !request.spectate && this.unusedReservation;
    if (isFull && !ousted) return { refused: 'full' };
    if (request.spectate && this.hasItsShare(request.address))
      return { refused: 'spectator_share' };
    const releaseAddress = this.setup.services.claimForAddress(request.address);
    if (!releaseAddress) return { refused: 'address' };

    const { tick, game } = this.match;
    const sessionId = newSessionId();
    const expiresAtTick = tick + ticksIn(game, JOIN_SECONDS);
    this.all.set(sessionId, new Member(sessionId, request, tick, expiresAtTick, releaseAddress));
    if (ousted) this.expelLateComer(ousted);
    this.listener.onChange();
    return { sessionId };
  }

  reserveAll(requests: SeatRequest[]): GroupReservation {
    if (this.seatsTaken + requests.length > this.match.game.seats.max) return { refused: 'full' };
    const sessionIds: string[] = [];
    for (const [index, request] of requests.entries()) {
      const reservation = this.reserve(request);
      if ('refused' in reservation) {
        for (const member of sessionIds.flatMap((id) => this.all.get(id) ?? []))
          this.remove(member);
        return { ...reservation, index };
      }
      sessionIds.push(reservation.sessionId);
    }
    return { sessionIds };
  }

  pack(): PackedMember[] {
    return Array.from(this.all.values(), (member) => {
      return { ...member.pack(), nextName: this.nextNames.get(member) };
    });
  }

  /** They have their places already, so an address's limit turns none of them away. */
  unpack(packed: PackedMember[]): void {
    for (const each of packed) {
      const releaseAddress = this.setup.services.claimForAddress(each.request.address);
      const member = Member.unpack(each, releaseAddress ?? (() => {}));
      this.all.set(member.sessionId, member);
      if (each.nextName !== undefined) this.giveName(member, each.nextName);
    }
  }

  /** Closes every socket, and ends nobody's game. */
  sendAway(code: number, reason: string): void {
    for (const member of this.all.values()) {
      member.link?.peer.close(code, reason);
      member.link = undefined;
      member.releaseAddress();
    }
    this.all.clear();
  }

  sessionForToken(token: string): string | null {
    return [...this.all.values()].find((each) => each.tokens.includes(token))?.sessionId ?? null;
  }

  /** Session ids are public once in the state, so a second socket needs the token too. */
  mayConnect(sessionId: string, token: string): boolean {
    const tokens = this.all.get(sessionId)?.tokens;
    return !!tokens && (tokens.length === 0 || tokens.includes(token));
  }

  sit(member: Member): void {
    const { sessionId, name, request } = member;
    member.hasSeat = true;
    const { playerId, userId, ranked: isRanked } = request;
    this.match.sit({ sessionId, playerId, userId, name, isRanked });
    // What they held while they had no seat counts from the first tick.
    if (member.lastInput !== 0) this.match.input(sessionId, member.lastInput);
    this.listener.onSit();
  }

  /** Gives a seat back to a player who had lost it, if one is free. */
  reseat(member: Member): boolean {
    if (!this.isAdmitting || this.seatsTaken >= this.match.game.seats.max) return false;
    this.sit(member);
    return true;
  }

  /** Ends a member's part in the game, if any, under the last name that they asked for. */
  stand(member: Member): void {
    member.hasSeat = false;
    this.rename(member);
    this.match.stand(member.sessionId);
  }

  askForName(member: Member, name: string): void {
    if (!member.request.isNameFixed) this.giveName(member, name);
  }

  giveName(member: Member, name: string): void {
    this.nextNames.set(member, name);
  }

  renameThoseDue(): void {
    if (this.nextNames.size === 0) return;
    for (const member of this.nextNames.keys()) {
      if (this.match.tick >= member.mayRenameAtTick) this.rename(member);
    }
  }

  /** Removes a member for good, and says why. */
  expel(member: Member, code: number, reason: string): void {
    member.link?.peer.close(code, reason);
    this.remove(member);
  }

  expelLateComer(member: Member): void {
    this.expel(member, CloseCode.JOIN_TIMEOUT, 'The join was not acknowledged in time.');
  }

  remove(member: Member): void {
    if (!this.all.delete(member.sessionId)) return;
    member.link = undefined;
    member.releaseAddress();
    this.stand(member);
    this.listener.onRemove(member);
    this.listener.onChange();
  }

  private rename(member: Member): void {
    const name = this.nextNames.get(member);
    if (name === undefined) return;
    this.nextNames.delete(member);
    member.name = this.setup.services.allowName(name);
    member.mayRenameAtTick = this.match.tick + ticksIn(this.match.game, RENAME_INTERVAL_SECONDS);
    this.match.rename(member.sessionId, member.name);
  }

  /** In a private room, a whole class behind one address may watch. */
  private hasItsShare(address: string): boolean {
    const { isPrivate, services } = this.setup;
    const watching = this.count((each) => !each.isPlayer && each.request.address === address);
    return !isPrivate && watching >= services.spectatorsPerAddress;
  }

  private count(isCounted: (member: Member) => boolean): number {
    let count = 0;
    for (const member of this.all.values()) if (isCounted(member)) count++;
    return count;
  }
}
