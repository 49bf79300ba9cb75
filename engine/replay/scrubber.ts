import { ticksIn } from '../game.ts';
import { itemAt } from '../item-at.ts';
import { clamp } from '../maths.ts';
import type { Playback } from './playback.ts';

const KEYFRAME_SECONDS = 5;

/** A moment of a replay, which lies `share` of the way through a tick. Change neither world. */
export interface Moment<World> {
  before: World;
  after: World;
  share: number;
  /** At the end of that tick: its `simulation` has the seats and the wins. */
  playback: Playback<World>;
}

/** Finds any moment of a replay, from the nearest of the states that it keeps. */
export class Scrubber<World> {
  /** The last tick before the end. */
  lastTick = 0;
  private readonly keyframes: Playback<World>[] = [];
  private keyframeTicks = 1;
  private cursor: { playback: Playback<World>; before: World } | undefined;

  /** Show it each tick of one pass through the replay, from 0. */
  observe(playback: Playback<World>): void {
    this.lastTick = playback.tick;
    this.keyframeTicks = ticksIn(playback.replay.game, KEYFRAME_SECONDS);
    if (playback.tick % this.keyframeTicks === 0) this.keyframes.push(playback.copy());
  }

  at(moment: number): Moment<World> {
    const at = clamp(moment, 0, this.lastTick);
    const tick = Math.ceil(at);
    const { playback, before } = this.seek(tick);
    return { before, after: playback.world, share: at - tick + 1, playback };
  }

  private seek(tick: number) {
    const keyframe = itemAt(this.keyframes, Math.floor(Math.max(0, tick - 1) / this.keyframeTicks));
    let { cursor } = this;
    if (!cursor || cursor.playback.tick > tick || cursor.playback.tick < keyframe.tick) {
      cursor = this.cursor = { playback: keyframe.copy(), before: keyframe.world };
    }
    const { playback } = cursor;
    while (playback.tick < tick && !playback.outcome) {
      if (playback.tick === tick - 1) cursor.before = structuredClone(playback.world);
      playback.advance();
    }
    return cursor;
  }
}
