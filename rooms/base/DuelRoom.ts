import type { DuellistState, DuelPhase, DuelState } from '../../schema/duel.ts';
import type { ServerMessages } from '../../schema/messages.ts';
import { GameRoom } from './GameRoom.ts';
import type { GameStatus } from '../listing.ts';
import type { Member } from './member.ts';

const COUNTDOWN_SECONDS = 3;
/** A moment to find the keys again after a pause. */
const RESUME_SECONDS = 0.5;
/** After these, play goes on without a dropped player, so dropping is no way to stall a match. */
const PAUSES_PER_MATCH = 2;
/** How long a win by forfeit stays on the screen before the winner waits for someone new. */
const FORFEIT_RESULT_SECONDS = 5;
const PAIRING_INTERVAL_SECONDS = 1;
const BOT_NAME = 'Bot';

interface Corner<Side> {
  readonly side: Side;
  /** Absent for a bot, or while the side is vacant. */
  member?: Member;
  isBot: boolean;
  wantsRematch: boolean;
  pausesUsed: number;
  isHoldingPause: boolean;
}

/** Everything round a two-player match: waiting, bot, countdown, pause, forfeit and rematch. */
export abstract class DuelRoom<
  Side extends string,
  State extends DuelState,
  Messages extends ServerMessages = ServerMessages,
> extends GameRoom<State, Messages> {
  protected phase: DuelPhase = 'waiting';
  private readonly corners: Corner<Side>[];
  private winner: Side | undefined;
  private forfeitedAtTick: number | undefined;
  private startsAt = 0;

  /** The first to arrive takes the first side. */
  constructor(sides: readonly [Side, Side]) {
    super();
    this.corners = sides.map((side) => ({
      side,
      isBot: false,
      wantsRematch: false,
      pausesUsed: 0,
      isHoldingPause: false,
    }));
  }

  /** Back to 0–0 and the starting positions. */
  protected abstract resetMatch(): void;
  /** One tick of play, with `buttonsOf`. Returns the winner once there is one. */
  protected abstract stepMatch(): Side | undefined;
  protected abstract botButtons(side: Side): number;
  /** Copies the match into the state, scores included. */
  protected abstract publishMatch(): void;
  protected abstract duellist(side: Side): DuellistState;

  /** Ask once a side and tick: a bot makes up its mind when asked. */
  protected buttonsOf(side: Side): number {
    const corner = this.corners.find((each) => each.side === side);
    return corner?.isBot ? this.botButtons(side) : (corner?.member?.buttons ?? 0);
  }

  protected sideOf(member: Member): Side | undefined {
    return this.cornerOf(member)?.side;
  }

  override get isInPlay(): boolean {
    return this.phase === 'countdown' || this.phase === 'playing';
  }

  protected get isPaused(): boolean {
    return this.corners.some((corner) => corner.isHoldingPause);
  }

  /** A bot gives way to a person, so an invitation still works while its sender practises. */
  protected override onSit(member: Member): void {
    const corner = this.corners.find((each) => !each.member);
    if (!corner) throw new Error('A seat was given while both sides are taken.');
    corner.member = member;
    corner.isBot = false;
    this.enter(this.corners.every((each) => each.member) ? 'countdown' : 'waiting');
  }

  protected override onStand(member: Member): void {
    const corner = this.cornerOf(member);
    if (!corner) return;
    corner.member = undefined;
    const opponent = this.corners.find((each) => each.member);
    // A room that is closing stands both players up, and neither has won.
    if (!opponent || !this.isInPlay || this.isClosing) return this.enter('waiting');
    this.enter('over', opponent.side);
    this.forfeitedAtTick = this.tick;
  }

  protected override onPresence(member: Member): void {
    const corner = this.cornerOf(member);
    if (!corner || !this.isInPlay) return;
    if (member.presence === 'away') {
      corner.isHoldingPause = corner.pausesUsed++ < PAUSES_PER_MATCH;
    } else if (corner.isHoldingPause) {
      corner.isHoldingPause = false;
      const seconds = this.phase === 'countdown' ? COUNTDOWN_SECONDS : RESUME_SECONDS;
      this.startsAt = this.tick + this.ticksIn(seconds);
    }
    this.patchSoon();
  }

  protected override onReady(member: Member): void {
    const corner = this.cornerOf(member);
    if (!corner || this.isInPlay || !this.isAdmitting) return;
    if (this.forfeitedAtTick !== undefined) return this.enter('waiting');
    if (this.phase === 'waiting') for (const each of this.corners) each.isBot = !each.member;
    corner.wantsRematch = true;
    if (this.corners.every((each) => each.isBot || each.wantsRematch)) this.enter('countdown');
    this.patchSoon();
  }

  protected override step(): void {
    if (this.phase === 'waiting') return this.seekOpponent();
    if (this.phase === 'over') {
      const shownTicks = this.tick - (this.forfeitedAtTick ?? this.tick);
      if (shownTicks >= this.ticksIn(FORFEIT_RESULT_SECONDS)) this.enter('waiting');
      return;
    }
    if (this.isPaused || this.tick <= this.startsAt) return;
    if (this.phase === 'countdown') this.announce('playing');
    const winner = this.stepMatch();
    if (winner) this.enter('over', winner);
  }

  protected override publish(): void {
    this.state.phase = this.phase;
    this.state.winner = this.winner ?? '';
    this.state.forfeited = this.forfeitedAtTick !== undefined;
    this.state.paused = this.isPaused;
    this.state.startsAt = this.startsAt;
    for (const { side, member, isBot, wantsRematch } of this.corners) {
      const wire = this.duellist(side);
      wire.sessionId = member?.sessionId ?? '';
      wire.name = member?.name ?? (isBot ? BOT_NAME : '');
      wire.bot = isBot;
      wire.away = member?.presence === 'away';
      wire.wantsRematch = wantsRematch;
    }
    this.publishMatch();
  }

  protected override status(): GameStatus {
    return { bots: this.corners.filter((corner) => corner.isBot).length, phase: this.phase };
  }

  private cornerOf(member: Member): Corner<Side> | undefined {
    return this.corners.find((corner) => corner.member === member);
  }

  private enter(phase: Exclude<DuelPhase, 'playing'>, winner?: Side): void {
    this.winner = winner;
    this.forfeitedAtTick = undefined;
    for (const corner of this.corners) {
      const startsAway = phase === 'countdown' && corner.member?.presence === 'away';
      corner.wantsRematch = false;
      corner.isHoldingPause = startsAway;
      corner.pausesUsed = startsAway ? 1 : 0;
      if (phase === 'waiting') corner.isBot = false;
    }
    if (phase === 'countdown') this.startsAt = this.tick + this.ticksIn(COUNTDOWN_SECONDS);
    this.announce(phase);
    if (phase !== 'over') this.resetMatch();
  }

  private announce(phase: DuelPhase): void {
    this.phase = phase;
    this.onMembersChange();
    this.patchSoon();
  }

  /** Waiting rooms pair off in the order of their ids, so that only one of two players moves. */
  private seekOpponent(): void {
    if (this.listing.private || this.tick % this.ticksIn(PAIRING_INTERVAL_SECONDS) !== 0) return;
    const waiter = this.corners.find((corner) => corner.member)?.member;
    if (!waiter) return;
    this.services.publicRooms(this.game).then(
      (rooms) => {
        const roomIds = rooms
          .filter(
            ({ metadata }) =>
              metadata.open && metadata.phase === 'waiting' && metadata.players === 1,
          )
          .map((room) => room.roomId);
        const place = roomIds.sort().indexOf(this.roomId);
        const roomId = place % 2 === 1 ? roomIds[place - 1] : undefined;
        if (roomId && this.phase === 'waiting') this.tell(waiter, 'move', { roomId });
      },
      (error: unknown) => this.services.log.debug({ err: error }, 'Waiting rooms not listed'),
    );
  }
}
