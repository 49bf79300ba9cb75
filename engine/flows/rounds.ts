import { ticksIn } from '../game.ts';
import type { Player } from '../player.ts';
import type { MatchResult } from '../result.ts';
import type { RoundsFlow } from './declare.ts';
import type { Flow, FlowHost, Phase } from './flow.ts';

const COUNTDOWN_SECONDS = 3;
/** A moment to find the keys again after a pause. */
const RESUME_SECONDS = 0.5;
/** How long a win by forfeit stays on the screen before the winner waits for someone new. */
const FORFEIT_RESULT_SECONDS = 5;

export interface RoundsState {
  phase: Phase;
  /** The world moves on every tick after this one: the end of a countdown or of a pause. */
  startsAt: number;
  /** In first place, once the match is over. */
  winner: number | null;
  forfeitedAt: number | null;
  /** The seats whose players have asked for the next match, and when the first did. */
  ready: number[];
  firstReadyAt: number;
  /** The seats for which the match is held. */
  pausedFor: number[];
  /** A seat's number once for each pause that it has had in this match. */
  pausesUsed: number[];
}

export const freshState = (phase: Phase, startsAt: number): RoundsState => ({
  phase,
  startsAt,
  winner: null,
  forfeitedAt: null,
  ready: [],
  firstReadyAt: 0,
  pausedFor: [],
  pausesUsed: [],
});

/** A series has one too. A drop-in game has none. */
export const roundsStateOf = ({ flow }: { flow: Flow }): RoundsState | null =>
  flow.state as RoundsState | null;

/** Everything round a match: waiting, bots, countdown, pause, forfeit and rematch. */
export class Rounds implements Flow {
  constructor(
    private readonly match: FlowHost,
    private readonly settings: RoundsFlow,
    public state = freshState('waiting', 0),
  ) {}

  get phase(): Phase {
    return this.state.phase;
  }

  get isInPlay(): boolean {
    return this.phase === 'countdown' || this.phase === 'playing';
  }

  get botCount(): number {
    return this.match.live.botCount;
  }

  get lonePlayer(): Player | undefined {
    const [first, second] = this.people;
    return second || this.match.game.seats.max === 1 ? undefined : first;
  }

  /**
   * Practice against bots gives way to a person, so an invitation still works while its sender
   * practises. Any other match goes on, and the newcomer is in the next.
   */
  onSit(): void {
    const isPractice = this.people.length === 2 && this.botCount > 0;
    if (this.phase === 'playing' && !isPractice) return;
    if (this.isInPlay && this.isEveryoneHere) return this.enter('countdown');
    const { ready, firstReadyAt } = this.state;
    const wasWaiting = this.phase === 'waiting';
    this.enter('waiting');
    if (wasWaiting) Object.assign(this.state, { ready, firstReadyAt });
    this.startIfDue();
  }

  /** A match that has not begun is called off, and nobody has won it. */
  onStand(seat: number, { sessionId }: Player): void {
    const { match } = this;
    if (this.phase !== 'playing') return this.enter('waiting');
    if (match.live.entrants[seat]?.sessionId !== sessionId) return;
    this.endPause(seat);
    match.apply({ type: 'leave', seat });
    if (this.people.length === 0) this.enter('waiting');
  }

  onPresence(seat: number, player: Player): void {
    const { state } = this;
    if (!this.isInPlay) return this.startIfDue();
    if (player.awayUntil === 0) return this.endPause(seat);
    if (this.match.live.entrants[seat]?.sessionId !== player.sessionId) return;
    // A match starts only with everyone there. After that, dropping must be no way to stall it.
    if (this.phase === 'playing') {
      if (state.pausesUsed.filter((each) => each === seat).length >= this.settings.pauses) return;
      state.pausesUsed.push(seat);
    }
    state.pausedFor.push(seat);
  }

  onReady(seat: number): void {
    const { state, match } = this;
    if (this.isInPlay || state.ready.includes(seat)) return;
    if (state.forfeitedAt !== null) return this.enter('waiting');
    if (state.ready.length === 0) state.firstReadyAt = match.tick;
    state.ready.push(seat);
    match.hasNews = true;
    this.startIfDue();
  }

  start(): void {
    this.enter('countdown');
  }

  onResult({ ending, standings }: MatchResult): void {
    this.state = freshState('over', this.state.startsAt);
    this.state.winner = standings.find(({ place }) => place === 1)?.seat ?? null;
    if (ending === 'left') this.state.forfeitedAt = this.match.tick;
  }

  /** Everyone leaves at once, so nobody has won. */
  onAbandon(): void {
    this.enter('waiting');
  }

  step(): void {
    const { match, state } = this;
    if (state.forfeitedAt !== null) {
      if (this.hasPassed(FORFEIT_RESULT_SECONDS, state.forfeitedAt)) this.enter('waiting');
    } else if (!this.isInPlay) {
      if (state.ready.length > 0) this.startIfDue();
    } else if (state.pausedFor.length === 0 && match.tick > state.startsAt) {
      match.hasNews ||= state.phase !== 'playing';
      state.phase = 'playing';
      match.advance();
    }
  }

  private get people(): Player[] {
    return this.match.players.filter((player) => player !== null);
  }

  private get isEveryoneHere(): boolean {
    return this.people.every((player) => player.awayUntil === 0);
  }

  private hasPassed(seconds: number, sinceTick: number): boolean {
    return this.match.tick - sinceTick >= ticksIn(this.match.game, seconds);
  }

  private startIfDue(): void {
    const { ready, firstReadyAt, forfeitedAt } = this.state;
    const { min, max, bots } = this.match.game.seats;
    const { length: count } = this.people;
    if (forfeitedAt !== null || !this.isEveryoneHere || count < (bots ? 1 : min)) return;
    const isFull = this.phase === 'waiting' && count === max;
    const isTired = ready.length > 0 && this.hasPassed(this.settings.patienceSeconds, firstReadyAt);
    if (isFull || ready.length === count || isTired) this.enter('countdown');
  }

  private endPause(seat: number): void {
    const { state, match } = this;
    if (!state.pausedFor.includes(seat)) return;
    state.pausedFor = state.pausedFor.filter((each) => each !== seat);
    const seconds = this.phase === 'countdown' ? COUNTDOWN_SECONDS : RESUME_SECONDS;
    state.startsAt = match.tick + ticksIn(match.game, seconds);
  }

  private enter(phase: 'waiting' | 'countdown'): void {
    const { match } = this;
    const isStarting = phase === 'countdown';
    const startsAt = match.tick + ticksIn(match.game, COUNTDOWN_SECONDS);
    this.state = freshState(phase, isStarting ? startsAt : this.state.startsAt);
    match.restart(isStarting);
  }
}
