import { Series } from '../../engine/flows/series.ts';
import { ticksIn } from '../../engine/game.ts';
import type { Match } from '../../engine/match.ts';
import type { MatchResult } from '../../engine/result.ts';
import { ARRIVAL_SECONDS } from '../../schema/queue.ts';
import type { BookingState, BookingTerms } from '../hosted-room.ts';
import type { Member } from './member.ts';
import type { Members } from './members.ts';

export interface PackedBooking {
  state: BookingState;
  guests: { sessionId: string; party?: string }[];
}

/** A room that the queue has opened for one match. It is played by all who were sent, or not at all. */
export class Booking {
  state: BookingState;
  /** They stay here after they have left the room. */
  private guests: PackedBooking['guests'];

  constructor(
    private readonly match: Match,
    private readonly members: Members,
    readonly terms: BookingTerms,
    private readonly closeRoom: () => void,
    packed: PackedBooking = { state: { phase: 'gathering' }, guests: [] },
  ) {
    this.state = packed.state;
    this.guests = packed.guests;
    // With nobody as its host, a series waits for `start`.
    if (match.flow instanceof Series) match.flow.setHost('');
  }

  get hasGuests(): boolean {
    return this.guests.length > 0;
  }

  pack(): PackedBooking {
    return { state: this.state, guests: this.guests };
  }

  /** Call it once their seats are reserved. */
  expectGuests(): void {
    const { tick, game } = this.match;
    const { players } = this;
    this.guests = players.map(({ sessionId, request: { party } }) => ({ sessionId, party }));
    for (const guest of players) guest.expiresAtTick = tick + ticksIn(game, ARRIVAL_SECONDS);
  }

  afterTick(): void {
    const { flow } = this.match;
    if (this.state.phase !== 'gathering' || flow.phase === 'countdown') return;
    if (flow.phase !== 'waiting') this.state = { phase: 'begun' };
    else if (this.hasGuests && this.players.every(isPresent)) flow.start?.();
  }

  onRemove(member: Member): void {
    if (this.state.phase !== 'gathering' || !member.isPlayer) return;
    // Reservations run out together, so one that has is the first of all that were not used.
    const unused = this.players.filter((guest) => guest.presence === 'expected');
    const isTimeUp = member.presence === 'expected' && this.match.tick >= member.expiresAtTick;
    this.callOff(isTimeUp ? [member, ...unused] : [member]);
    this.closeRoom();
  }

  /** It does nothing once play has begun. */
  callOff(absent: Member[] = []): void {
    if (this.state.phase !== 'gathering') return;
    this.state = { phase: 'off', absent: absent.map((member) => member.sessionId) };
  }

  /** The seats of the known players, by party. Undefined unless they make a rated match. */
  ratedSides({ standings }: MatchResult): number[][] | undefined {
    const sides = new Map<string | undefined, number[]>();
    for (const { seat, sessionId, playerId } of standings) {
      const party = this.guests.find((guest) => guest.sessionId === sessionId)?.party;
      if (playerId) sides.set(party, [...(sides.get(party) ?? []), seat]);
    }
    return this.terms.isRated && sides.size > 1 ? [...sides.values()] : undefined;
  }

  private get players(): Member[] {
    return [...this.members.all.values()].filter((member) => member.isPlayer);
  }
}

const isPresent = (member: Member) => member.presence === 'present';
