import { itemAt } from '../../engine/item-at.ts';
import { Bodies, type BodyRules, type Gaps } from './bodies.ts';
import type { Session, Unsubscribe } from './session.ts';
import { type Snapshot, type StepRules, Timeline } from './timeline.ts';

/** All that the predictor needs to know about a game. `World` is its plain simulation state. */
export interface PredictionRules<State, World, Field extends string>
  extends StepRules<World>, BodyRules<World, Field> {
  /** A new world that shares nothing with `state`. */
  read(state: State): World;
  /** The key of the player's own body, if there is one. */
  ownKey(world: World): string | undefined;
}

export interface PredictorOptions {
  /** With false, a player sees the past as a spectator does. The benchmark compares the two. */
  predict?: boolean;
}

export interface Frame<World> {
  /** With its fraction. */
  tick: number;
  /** Never changed afterwards. Bodies are where to draw them; all else is as after `Math.ceil(tick)`. */
  world: World;
}

export type PredictedSession<State extends { tick: number }> = Pick<
  Session<State>,
  'game' | 'state' | 'status' | 'spectating' | 'stats' | 'clock' | 'inputs' | 'onState' | 'onInput'
>;

/** A correction shrinks to 1/e in this time. */
const FADE_MS = 50;
/** With no frame for this long nobody is looking, so there is nothing to keep smooth. */
const UNWATCHED_MS = 1000;
/** A page that wakes reads a backlog of patches. The picture waits this long for the last of them. */
const CATCH_UP_MS = 1000;
/** More than a spectator's delay needs in any game. */
const MAX_SNAPSHOTS = 32;

/**
 * The world to draw. A player's is the last patch, stepped on to the player's own tick; a
 * spectator's lies between two patches. When news changes it, the difference fades out.
 */
export class Predictor<State extends { tick: number }, World, Field extends string> {
  private readonly bodies: Bodies<World, Field>;
  private readonly subscriptions: Unsubscribe[];
  private snapshots: Snapshot<World>[] = [];
  private timeline: Timeline<World, Field> | undefined;
  private offsets: Gaps<Field> = new Map();
  private offsetsAtMs = 0;
  private shown: (Frame<World> & { atMs: number }) | undefined;
  private staleSinceMs: number | undefined;

  constructor(
    private readonly session: PredictedSession<State>,
    private readonly rules: PredictionRules<State, World, Field>,
    private readonly options: PredictorOptions = {},
  ) {
    this.bodies = new Bodies(rules);
    this.keep(session.state);
    this.subscriptions = [
      session.onState((state) => {
        const correction = this.revise(() => this.keep(state));
        session.stats.correction = correction;
      }),
      session.onInput(() => this.revise(() => (this.timeline = undefined))),
    ];
  }

  /** Call it as often or as seldom as the screen needs. */
  frame(): Frame<World> {
    const { clock } = this.session;
    const atMs = clock.nowMs();
    this.staleSinceMs = clock.isStale ? (this.staleSinceMs ?? atMs) : undefined;
    if (!this.shown || !this.isHeld) {
      const tick = this.tickToDraw();
      this.shown = { tick, world: this.withOffsets(this.worldAt(tick)), atMs };
    }
    return this.shown;
  }

  dispose(): void {
    for (const unsubscribe of this.subscriptions) unsubscribe();
  }

  /** Without a link the server no longer follows the buttons, so a prediction would be fiction. */
  private get isHeld(): boolean {
    const { status, clock } = this.session;
    const staleForMs = clock.nowMs() - (this.staleSinceMs ?? -Infinity);
    return status.kind !== 'connected' || staleForMs < CATCH_UP_MS;
  }

  private tickToDraw(): number {
    const { clock, game, spectating } = this.session;
    if (this.options.predict ?? !spectating) return clock.tick;
    return Math.max(clock.receivedTick - game.ticksPerPatch, itemAt(this.snapshots, 0).tick);
  }

  private keep(state: State): void {
    const earlier = this.snapshots.filter(({ tick }) => tick < state.tick);
    const snapshot = { tick: state.tick, world: this.rules.read(state) };
    this.snapshots = [...earlier, snapshot].slice(-MAX_SNAPSHOTS);
  }

  /** Makes a change without moving anything on screen. Returns how far it moved the player. */
  private revise(change: () => void): number {
    const nowMs = this.session.clock.nowMs();
    if (!this.shown || this.isHeld || nowMs - this.shown.atMs > UNWATCHED_MS) {
      change();
      return 0;
    }
    const tick = this.tickToDraw();
    const before = this.worldAt(tick);
    change();
    const after = this.worldAt(tick);
    const moved = this.bodies.distance(this.bodies.gaps(after, before), this.rules.ownKey(after));
    this.offsets = this.bodies.gaps(after, this.withOffsets(before));
    this.offsetsAtMs = nowMs;
    return moved;
  }

  private withOffsets(world: World): World {
    const share = Math.exp((this.offsetsAtMs - this.session.clock.nowMs()) / FADE_MS);
    return this.bodies.shift(world, this.offsets, share);
  }

  private worldAt(tick: number): World {
    const index = Math.max(
      0,
      this.snapshots.findLastIndex((each) => each.tick <= tick),
    );
    const start = itemAt(this.snapshots, index);
    if (this.timeline?.start !== start) {
      const inputs = this.session.inputs.after(start.tick, this.session.game.input.buttonMask);
      this.timeline = new Timeline(this.rules, this.bodies, start, inputs);
    }
    const world = this.timeline.at(tick);
    const end = this.snapshots[index + 1];
    if (!end) return world;
    // The simulation gives the curve between two patches; what it misses is spread over the way.
    const missed = this.bodies.gaps(this.timeline.at(end.tick), end.world);
    return this.bodies.shift(world, missed, (tick - start.tick) / (end.tick - start.tick));
  }
}
