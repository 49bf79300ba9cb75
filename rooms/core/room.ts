import { randomInt } from 'node:crypto';
import { type Game, ticksIn } from '../../engine/game.ts';
import { Match } from '../../engine/match.ts';
import { variantOf } from '../../engine/options.ts';
import type { ClientMessage, RoomEnd } from '../../schema/messages.ts';
import type { StateWriter, Wire } from '../../schema/wire.ts';
import type {
  Attendees,
  BookingState,
  GroupReservation,
  HostedRoom,
  Reservation,
  RoomSetup,
  SeatRequest,
} from '../hosted-room.ts';
import { IDLE_SECONDS, JOIN_SECONDS } from '../limits.ts';
import { attendeesOf } from './attendees.ts';
import { Booking } from './booking.ts';
import { Controls } from './controls.ts';
import { CLOSES } from './endings.ts';
import { EvenDelay } from './even-delay.ts';
import { Hosting } from './hosting.ts';
import type { Member } from './member.ts';
import { Members } from './members.ts';
import { Pairing } from './pairing.ts';
import type { Outlet, Peer } from './peer.ts';
import { Presence } from './presence.ts';
import { Publisher } from './publisher.ts';
import { Results } from './results.ts';

const SEED_VALUES = 2 ** 32;

export interface RoomParts extends RoomSetup {
  game: Game;
  wire: Wire;
  writer: StateWriter<unknown>;
  outlet: Outlet;
}

/**
 * A match, its members and their sockets. It knows nothing of Colyseus. No method throws: whatever
 * goes wrong in a game's code closes this room alone.
 */
export class Room implements Omit<HostedRoom, 'roomId' | 'listing'> {
  readonly match: Match;
  readonly members: Members;
  readonly attendees: Attendees;
  readonly closed: Promise<RoomEnd>;
  private readonly presence: Presence;
  private readonly hosting: Hosting;
  private readonly booking: Booking | undefined;
  private readonly evenDelay: EvenDelay | undefined;
  private readonly controls: Controls;
  private readonly results: Results;
  private readonly pairing: Pairing;
  private readonly publisher: Publisher;
  private readonly stopTicking: () => void;
  private readonly ticksPerSecond: number;
  private beginClosing: (end: RoomEnd) => void = () => {};
  private isClosing = false;
  private hasFailed = false;
  private hasHadMembers = false;
  private drainEndsAtTick: number | undefined;

  constructor(private readonly parts: RoomParts) {
    const { game, services, booking } = parts;
    const match = (this.match = new Match(game, randomInt(SEED_VALUES), parts.options));
    const members = (this.members = new Members(match, parts, {
      onChange: () => {
        this.hosting.chooseHost();
        this.list();
      },
      onSit: () => (this.controls.playedAtTick = match.tick),
      onRemove: (member) => (this.booking ?? this.pairing).onRemove(member),
    }));
    this.attendees = attendeesOf(members, (work) => this.guard(work));
    this.presence = new Presence(match, members);
    this.hosting = new Hosting(match, members, parts.isPrivate && !booking);
    this.booking =
      booking && new Booking(match, members, booking, () => void this.close('called_off'));
    if (booking?.isRated && parts.wire.isLockstep) this.evenDelay = new EvenDelay(match, members);
    this.controls = new Controls(match, members, this.hosting, services.observer, this.evenDelay);
    this.results = new Results(match, members, parts.wire, services.results, (work) =>
      this.guard(work),
    );
    this.pairing = new Pairing(match, members, parts);
    this.publisher = new Publisher(match, parts.writer, parts.outlet);
    this.ticksPerSecond = ticksIn(game, 1);
    // It starts in a later turn, so that whatever asked for it finds the room as it was.
    this.closed = new Promise<RoomEnd>((resolve) => (this.beginClosing = resolve)).then((end) =>
      this.shutDown(end),
    );
    this.list();
    this.stopTicking = services.ticker.every(game.tickMs, (nowMs) =>
      this.guard(() => this.tick(nowMs)),
    );
  }

  get isInPlay(): boolean {
    return this.match.flow.isInPlay;
  }

  get idleSeconds(): number {
    return ((this.match.tick - this.controls.playedAtTick) * this.parts.game.tickMs) / 1000;
  }

  get bookingState(): BookingState | undefined {
    return this.booking?.state;
  }

  reserveAll(requests: SeatRequest[]): GroupReservation {
    const { booking, members } = this;
    if (booking?.hasGuests || !this.pairing.takesStrangers) return { refused: 'full' };
    const reservation = this.guard(() => members.reserveAll(requests));
    booking?.expectGuests();
    return reservation ?? { refused: 'closing' };
  }

  reserve(request: SeatRequest): Reservation {
    if (this.booking && !request.spectate) return { refused: 'full' };
    const isStranger = !request.isInvited && !request.spectate;
    if (isStranger && this.members.isAdmitting && !this.pairing.takesStrangers)
      return { refused: 'full' };
    return this.guard(() => this.members.reserve(request)) ?? { refused: 'closing' };
  }

  sessionForToken(token: string): string | null {
    return this.members.sessionForToken(token);
  }

  beginDrain(seconds: number): void {
    this.members.isAdmitting = false;
    this.drainEndsAtTick = this.match.tick + ticksIn(this.parts.game, seconds);
    this.guard(() => {
      this.list();
      for (const member of this.members.all.values()) this.warnOfDrain(member);
    });
  }

  close(end: RoomEnd): Promise<RoomEnd> {
    this.isClosing = true;
    this.booking?.callOff();
    this.members.isAdmitting = false;
    this.stopTicking();
    this.beginClosing(end);
    return this.closed;
  }

  onConnect(peer: Peer): void {
    this.guard(() => this.presence.connect(peer));
  }

  /** `sendState` must send the whole state, and so make the peer synced. */
  onAcknowledge(peer: Peer, sendState: () => void): void {
    this.forMemberOn(peer, (member) => {
      if (member.presence !== 'expected')
        this.parts.services.observer.reconnected(this.parts.game.name);
      this.presence.acknowledge(member, peer);
      // First, so that the newcomer's whole state is current and no patch repeats it.
      this.guard(() => this.publisher.sendPatch());
      sendState();
      this.publisher.greet(member);
      this.results.sendAgain(member);
      this.warnOfDrain(member);
    });
  }

  onPong(peer: Peer): void {
    const member = this.presence.memberOn(peer);
    if (member) this.presence.hear(member, true);
  }

  onData(peer: Peer, type: ClientMessage, bytes: Uint8Array): void {
    if (!peer.isSynced) return;
    this.forMemberOn(peer, (member) => {
      this.presence.hear(member, false);
      // The queue's room is for one match, which starts by itself.
      if (type === 'ready' && this.booking) return;
      const mayControl = member.isPlayer || this.hosting.isHost(member);
      if (type === 'clock') this.sendClock(member);
      else if (type === 'resync') this.publisher.greet(member);
      else if (type === 'name') this.members.askForName(member, new TextDecoder().decode(bytes));
      else if (mayControl && !this.isClosing) this.controls[type](member, bytes);
    });
  }

  /** The client broke a rule, and must not come back. */
  onOffence(peer: Peer, code: number, reason: string): void {
    this.forMemberOn(peer, (member) => this.members.expel(member, code, reason));
  }

  onDisconnect(peer: Peer, hasLeft: boolean): void {
    this.forMemberOn(peer, (member) =>
      hasLeft ? this.members.remove(member) : this.presence.disconnect(member),
    );
  }

  private forMemberOn(peer: Peer, work: (member: Member) => void): void {
    const member = this.presence.memberOn(peer);
    if (member) this.guard(() => work(member));
  }

  /** Runs `work`, and then passes on whatever it made the match finish or change. */
  private guard<T>(work: () => T): T | undefined {
    try {
      const value = work();
      if (this.match.hasNews) this.passOnNews();
      return value;
    } catch (error) {
      const { roomId, game, services } = this.parts;
      if (!this.hasFailed)
        services.log.error({ err: error, roomId, game: game.name }, 'Room failed');
      this.hasFailed = true;
      void this.close('failed');
    }
  }

  private passOnNews(): void {
    const { match, members } = this;
    match.hasNews = false;
    this.publisher.isPatchWanted = true;
    for (const result of match.results.splice(0)) {
      for (const { sessionId } of result.standings) {
        const member = members.all.get(sessionId);
        if (member) member.hasSeat &&= match.seatOf(sessionId) >= 0;
      }
      const ratedSides = this.booking?.ratedSides(result);
      this.results.report(ratedSides ? { ...result, ratedSides } : result);
    }
    this.list();
  }

  private tick(nowMs: number): void {
    const { match, members, publisher } = this;
    this.presence.check(nowMs, publisher.patchGapMs);
    members.renameThoseDue();
    match.step();
    this.booking?.afterTick();
    if (match.hasNews) this.passOnNews();
    if (match.tick % this.ticksPerSecond === 0) this.eachSecond();
    publisher.afterTick();
  }

  private eachSecond(): void {
    if (this.idleSeconds >= IDLE_SECONDS) void this.close('idle');
    if (this.evenDelay) {
      this.evenDelay.sample();
      this.presence.pingPlayers();
    }
    // Whether a lone player can be paired also changes with time alone.
    if (this.match.flow.lonePlayer || !this.hasHadMembers) this.list();
    if (!this.match.flow.lonePlayer) return;
    this.pairing.seek().catch((error: unknown) => {
      this.parts.services.log.debug({ err: error }, 'Waiting rooms not listed');
    });
  }

  /** A new room waits for its first reservation. After that it closes as soon as it is empty. */
  private list(): void {
    const { match, members, pairing } = this;
    this.hasHadMembers ||= members.all.size > 0;
    const isDeserted =
      members.all.size === 0 &&
      (this.hasHadMembers || match.tick >= ticksIn(match.game, JOIN_SECONDS));
    if (isDeserted) void this.close('empty');
    const { seatsTaken: players } = members;
    const { seeker } = pairing;
    this.publisher.list({
      bots: match.flow.botCount,
      phase: match.flow.phase,
      players,
      spectators: members.all.size - players,
      open: members.hasPlaceFor({ spectate: false }) && pairing.takesStrangers,
      variant: variantOf(match.options),
      seats: match.game.seats.max,
      ...(seeker && { seeker }),
    });
  }

  private sendClock(member: Member): void {
    const { game, services } = this.parts;
    const tick = this.match.tick + services.ticker.fractionElapsed(game.tickMs);
    member.send('clock', { tick, lateInputs: member.lateInputs });
  }

  private warnOfDrain(member: Member): void {
    if (this.drainEndsAtTick === undefined) return;
    const seconds = Math.round(
      ((this.drainEndsAtTick - this.match.tick) * this.parts.game.tickMs) / 1000,
    );
    member.send('draining', { seconds: Math.max(0, seconds) });
  }

  /** Each step is guarded by itself, so that one player's failure costs no other their result. */
  private async shutDown(end: RoomEnd): Promise<RoomEnd> {
    const { members, parts } = this;
    const everyone = [...members.all.values()];
    this.guard(() => this.match.abandon());
    for (const member of everyone) this.guard(() => members.stand(member));
    await this.results.told();
    parts.outlet.broadcast(['closing', { cause: end }]);
    for (const member of everyone) this.guard(() => members.expel(member, ...CLOSES[end]));
    await parts.outlet.dispose().catch((error: unknown) => {
      parts.services.log.error({ err: error, roomId: parts.roomId }, 'Room not disposed of');
    });
    return end;
  }
}
