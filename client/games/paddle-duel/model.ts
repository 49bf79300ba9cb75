import { checksumOf } from '../../../games/paddle-duel/checksum.ts';
import { copyMatch, type Match, type Side, SIDES } from '../../../games/paddle-duel/match.ts';
import {
  decodeControls,
  type PaddleDuelMessages,
  type PaddleDuelState,
} from '../../../schema/paddle-duel.ts';
import { Bodies, type Gaps } from '../../net/bodies.ts';
import type { Session, Unsubscribe } from '../../net/session.ts';
import { Signal } from '../../net/signal.ts';
import { PADDLE_BODIES } from './model/bodies.ts';
import { Lockstep } from './model/lockstep.ts';

export type PaddleSession = Session<PaddleDuelState, PaddleDuelMessages>;

export interface PaddleFrame {
  /** With its fraction. */
  tick: number;
  /** The caller's to keep. Bodies are where to draw them; all else is as after `Math.ceil(tick)`. */
  match: Match;
}

/** The outcome of comparing this client's match with one of the server's checksums. */
export interface Check {
  tick: number;
  agreed: boolean;
}

/** Drawing a moment between two ticks needs the controls of the later one. */
const DRAW_BEHIND_TICKS = 1;
/** Drawing may be this far behind the newest checksum, on a link whose delay varies. */
const HISTORY_TICKS = 60;
/** A correction shrinks to 1/e in this many ticks. */
const FADE_TICKS = 4;

const bodies = new Bodies(PADDLE_BODIES);

/**
 * The match as the server's stamped controls make it, for players and spectators alike. Nothing is
 * predicted: a player's own buttons count only when they have come back with their tick.
 */
export class PaddleModel {
  private readonly checked = new Signal<Check>();
  readonly onCheck = this.checked.on;

  private readonly subscriptions: Unsubscribe[];
  private lockstep: Lockstep | undefined;
  /** Until it comes, checksums say nothing new. */
  private awaitsSnapshot = true;
  private drawnTick = 0;
  private correction: { gaps: Gaps<'x' | 'y'>; tick: number } = { gaps: new Map(), tick: 0 };

  constructor(private readonly session: PaddleSession) {
    this.subscriptions = [
      session.onMessage('snapshot', (snapshot) => {
        this.awaitsSnapshot = false;
        this.revise(() => (this.lockstep = new Lockstep(snapshot)));
      }),
      session.onMessage('in', (bytes) => {
        this.revise(() => this.lockstep?.add(decodeControls(bytes, session.state.tick)));
      }),
      session.onState((state) => this.check(state)),
      // The server sends a snapshot on every new connection.
      session.onStatus(({ kind }) => (this.awaitsSnapshot ||= kind !== 'connected')),
    ];
    // The session first hands over the last snapshot from before, but not all controls since.
    queueMicrotask(() => {
      this.lockstep = undefined;
      this.askForSnapshot();
    });
  }

  /** Nothing for a spectator. */
  get ownSide(): Side | undefined {
    const { state, sessionId } = this.session;
    return SIDES.find((side) => state.players.get(side)?.sessionId === sessionId);
  }

  /** The tick to draw now, with its fraction. It stands still while the link is down. */
  get tick(): number {
    const { clock, status } = this.session;
    return status.kind === 'connected' ? clock.receivedTick - DRAW_BEHIND_TICKS : this.drawnTick;
  }

  /** Nothing until the first snapshot. Call it as often or as seldom as the screen needs. */
  frame(): PaddleFrame | undefined {
    if (!this.lockstep) return;
    this.drawnTick = this.tick;
    return { tick: this.drawnTick, match: this.corrected(this.drawnMatch(this.lockstep)) };
  }

  dispose(): void {
    for (const unsubscribe of this.subscriptions) unsubscribe();
  }

  /** Messages keep their order, so all controls up to a state's tick have come before it. */
  private check({ tick, checksum }: PaddleDuelState): void {
    if (!this.lockstep || this.awaitsSnapshot) return;
    const agreed = checksumOf(this.lockstep.after(tick).match) === checksum;
    this.lockstep.forgetBefore(tick - HISTORY_TICKS);
    if (!agreed) this.askForSnapshot();
    this.checked.emit({ tick, agreed });
  }

  private askForSnapshot(): void {
    this.awaitsSnapshot = true;
    this.session.send('resync');
  }

  /** Makes a change without moving anything on screen, even if it is about a tick already drawn. */
  private revise(change: () => void): void {
    const before = this.lockstep && this.drawnMatch(this.lockstep);
    change();
    if (!before || !this.lockstep) return;
    const after = this.drawnMatch(this.lockstep);
    this.session.stats.correction = bodies.distance(bodies.gaps(after, before), this.ownSide);
    this.correction = { gaps: bodies.gaps(after, this.corrected(before)), tick: this.drawnTick };
  }

  private corrected(match: Match): Match {
    const ageTicks = Math.abs(this.drawnTick - this.correction.tick);
    return bodies.shift(match, this.correction.gaps, Math.exp(-ageTicks / FADE_TICKS));
  }

  private drawnMatch(lockstep: Lockstep): Match {
    const tick = Math.ceil(this.drawnTick);
    const { match } = lockstep.after(tick);
    const back = bodies.gaps(match, lockstep.after(tick - 1).match);
    return bodies.shift(copyMatch(match), back, tick - this.drawnTick);
  }
}
