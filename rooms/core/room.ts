import { randomInt } from 'node:crypto';
import { type Game, ticksIn } from '../../engine/game.ts';
import { Match } from '../../engine/match.ts';
import { variantOf } from '../../engine/options.ts';
import { type ClientMessage, MOVED_CODE, type RoomEnd } from '../../schema/messages.ts';
import type { StateWriter, Wire } from '../../schema/wire.ts';
import type {
  Attendees,
  BookingState,
  Departure,
  GroupReservation,
  HostedRoom,
  Reservation,
  RoomSetup,
  SeatRequest,
} from '../hosted-room.ts';
import { IDLE_SECONDS, JOIN_SECONDS } from '../limits.ts';
import { attendeesOf } from './attendees.ts';
import { Booking } from './booking.ts';
import { Closing } from './closing.ts';
import { Controls } from './controls.ts';
import { EvenDelay } from './even-delay.ts';
import { Hosting } from './hosting.ts';
import { Inbox } from './inbox.ts';
import type { Member } from './member.ts';
import { Members } from './members.ts';
import { Move } from './move.ts';
import { Pace } from './pace.ts';
import { type PackedRoom, packLabelOf, packMatch, unpackMatch } from './packing.ts';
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
  readonly moving: Move;
  private readonly presence: Presence;
  private readonly hosting: Hosting;
  private readonly booking: Booking | undefined;
  private readonly evenDelay: EvenDelay | undefined;
  private readonly controls: Controls;
  private readonly results: Results;
  private readonly pairing: Pairing;
  private readonly publisher: Publisher;
  private readonly closing: Closing;
  private readonly pace: Pace;
  private readonly inbox: Inbox;
  private readonly ticksPerSecond: number;
  private hasFailed = false;
  private hasHadMembers = false;
  private drainEndsAtTick: number | undefined;

  constructor(private readonly parts: RoomParts) {
    const { game, services, booking, packed } = parts;
    const guard = (work: () => void) => this.guard(work);
    const match = (this.match = packed
      ? unpackMatch(game, packed)
      : new Match(game, randomInt(SEED_VALUES), parts.options));
    const members = (this.members = new Members(match, parts, {
      onChange: () => {
        this.hosting.chooseHost();
        this.list();
      },
      onSit: () => (this.controls.playedAtTick = match.tick),
      onRemove: (member) => (this.booking ?? this.pairing).onRemove(member),
    }));
    this.attendees = attendeesOf(members, (work) => this.moving.run(() => guard(work)));
    this.presence = new Presence(match, members, services.ticker);
    this.hosting = new Hosting(match, members, parts.isPrivate && !booking);
    const callOff = () => void this.close('called_off');
    this.booking = booking && new Booking(match, members, booking, callOff, packed?.booking);
    if (booking?.isRated && parts.wire.isLockstep) {
      this.evenDelay = new EvenDelay(match, members, packed?.delays);
    }
    this.controls = new Controls(match, members, this.hosting, services.observer, this.evenDelay);
    this.results = new Results(match, members, parts.wire, services.results, guard);
    this.pairing = new Pairing(match, members, parts);
    this.publisher = new Publisher(match, parts.writer, parts.outlet, members);
    this.moving = new Move({
      label: packLabelOf(game),
      members,
      results: this.results,
      endRest: () => this.endRest(),
      pack: () => this.pack(),
      go: (seconds) => this.depart(seconds),
      relist: (version) => parts.outlet.relist(version),
      onMissing: (member) => this.guard(() => this.presence.disconnect(member)),
    });
    if (packed) this.unpack(packed);
    this.ticksPerSecond = ticksIn(game, 1);
    this.closing = new Closing({ ...parts, match, members, results: this.results, guard });
    // After the unpacking, so that a room that fails to be made never ticks.
    this.pace = new Pace({
      match,
      presence: this.presence,
      publisher: this.publisher,
      ticker: services.ticker,
      isHeld: () => this.moving.isOn || this.closing.hasBegun,
      step: () => this.step(),
      guard,
    });
    const { controls, hosting, publisher, pace, closing } = this;
    const isBooked = booking !== undefined;
    this.inbox = new Inbox({
      members,
      controls,
      hosting,
      publisher,
      pace,
      closing,
      isBooked,
      guard,
    });
    this.list();
  }

  get closed(): Promise<Departure> {
    return this.closing.done;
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
    if (this.moving.isFrozen) return { refused: 'closing' };
    if (booking?.hasGuests || !this.pairing.takesStrangers) return { refused: 'full' };
    const reservation = this.guard(() => members.reserveAll(requests));
    booking?.expectGuests();
    return reservation ?? { refused: 'closing' };
  }

  reserve(request: SeatRequest): Reservation {
    if (this.moving.isFrozen) return { refused: 'closing' };
    if (this.booking && !request.spectate) return { refused: 'full' };
    const isStranger = !request.isInvited && !request.spectate;
    if (isStranger && this.members.isAdmitting && !this.pairing.takesStrangers)
      return { refused: 'full' };
    return this.guard(() => this.members.reserve(request)) ?? { refused: 'closing' };
  }

  sessionForToken(token: string): string | null {
    return this.members.sessionForToken(token);
  }

  /** A frozen room takes no socket: the token that it gave would be unknown to its next owner. */
  mayConnect(sessionId: string, token: string): boolean {
    return !this.moving.isFrozen && this.members.mayConnect(sessionId, token);
  }

  beginDrain(seconds: number): void {
    this.members.isAdmitting = false;
    this.guard(() => {
      this.drainEndsAtTick = this.match.tick + ticksIn(this.parts.game, seconds);
      this.list();
      for (const member of this.members.all.values()) this.warnOfDrain(member);
    });
  }

  close(end: RoomEnd): Promise<Departure> {
    // Another process may own it by now, and only a stop cannot wait to find out.
    if (this.moving.isFrozen && end !== 'stopping') {
      this.moving.run(() => void this.close(end));
    } else {
      this.endRest();
      this.booking?.callOff();
      this.stop(end);
    }
    return this.closed;
  }

  onConnect(peer: Peer): void {
    this.guard(() => this.presence.connect(peer));
  }

  /**
   * `sendState` must send the whole state, and so make the peer synced. After a move, everyone is
   * sent it together, as the game goes on. `onSynced` follows.
   */
  onAcknowledge(peer: Peer, sendState: () => void, onSynced = () => {}): void {
    this.forMemberOn(peer, (member) => {
      if (member.presence !== 'expected')
        this.parts.services.observer.reconnected(this.parts.game.name);
      this.guard(() => this.presence.acknowledge(member, peer));
      // First, so that the newcomer's whole state is current and no patch repeats it.
      this.guard(() => this.publisher.sendPatch({ mayWait: true }));
      sendState();
      this.publisher.greet(member);
      this.results.sendAgain(member);
      this.warnOfDrain(member);
    });
    this.moving.run(onSynced);
    const member = this.presence.memberOn(peer);
    if (member) this.moving.noteArrival(member);
  }

  onPong(peer: Peer): void {
    const member = this.presence.memberOn(peer);
    if (!member) return;
    this.presence.hear(member, true);
    // On a slow link, the next ping may be due before the room meant to wake.
    this.pace.rest();
  }

  onData(peer: Peer, type: ClientMessage, bytes: Uint8Array): void {
    if (this.moving.isOn) return this.moving.run(() => this.onData(peer, type, bytes));
    const member = this.presence.memberOn(peer);
    if (!member || !peer.isSynced) return;
    this.presence.hear(member, false);
    try {
      this.inbox.receive(member, type, bytes);
    } catch (error) {
      this.fail(error);
    }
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
    this.moving.run(() => {
      const member = this.presence.memberOn(peer);
      if (member) this.guard(() => work(member));
    });
  }

  private pack(): PackedRoom {
    const { privateFor, booking } = this.parts;
    // So that clients stop on the very tick from which the game will go on.
    this.publisher.sendPatch();
    return {
      setup: { options: this.match.options, privateFor, booking },
      match: packMatch(this.match),
      members: this.members.pack(),
      booking: this.booking?.pack(),
      delays: this.evenDelay?.delays,
      playedAtTick: this.controls.playedAtTick,
    };
  }

  private unpack({ members, playedAtTick }: PackedRoom): void {
    this.members.unpack(members);
    this.controls.playedAtTick = playedAtTick;
    this.controls.carryInputs();
    this.moving.awaitPlayers();
  }

  private depart(seconds: number): void {
    if (this.closing.hasBegun) return;
    this.parts.outlet.broadcast(['moving', { seconds }]);
    this.members.sendAway(MOVED_CODE, 'This room has moved. Reconnect.');
    this.stop('moved');
  }

  private stop(end: Departure): void {
    this.pace.stop();
    this.closing.begin(end);
  }

  private endRest(): void {
    if (this.pace.tick > this.match.tick) this.guard(() => {});
  }

  /** Runs `work` on a match that is up to date, and then passes on what it finished or changed. */
  private guard<T>(work: () => T): T | undefined {
    try {
      this.pace.catchUp();
      const value = work();
      if (this.match.hasNews) this.passOnNews();
      return value;
    } catch (error) {
      this.fail(error);
    }
  }

  private fail(error: unknown): void {
    const { roomId, game, services } = this.parts;
    if (!this.hasFailed) services.log.error({ err: error, roomId, game: game.name }, 'Room failed');
    this.hasFailed = true;
    void this.close('failed');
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

  private step(): void {
    const { match } = this;
    this.members.renameThoseDue();
    this.controls.releaseThoseDue();
    match.step();
    this.booking?.afterTick();
    if (match.hasNews) this.passOnNews();
    if (match.tick % this.ticksPerSecond === 0) this.eachSecond();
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

  private warnOfDrain(member: Member): void {
    if (this.drainEndsAtTick === undefined) return;
    const seconds = Math.round(
      ((this.drainEndsAtTick - this.match.tick) * this.parts.game.tickMs) / 1000,
    );
    member.send('draining', { seconds: Math.max(0, seconds) });
  }
}
