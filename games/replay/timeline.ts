import { type Car, isCrashed } from '../car-race/car.ts';
import { TICKS_PER_SECOND } from '../car-race/constants.ts';
import { itemAt } from '../../engine/item-at.ts';
import { clamp } from '../../engine/maths.ts';
import { poseBetween } from './between.ts';
import type { Playback } from './playback.ts';

const KEYFRAME_TICKS = 5 * TICKS_PER_SECOND;

/** Any moment of a run, from the nearest of the states that it keeps. */
export class Timeline {
  /** The last tick at which the player is in the race. */
  lastTick = 0;
  private readonly keyframes: Playback[] = [];
  private cursor: { playback: Playback; before: Car[] } | undefined;

  /** Show it each tick of one pass through the run, from 0. */
  observe(playback: Playback): void {
    this.lastTick = playback.tick;
    if (playback.tick % KEYFRAME_TICKS === 0) this.keyframes.push(playback.copy());
  }

  /** Poses are for that very moment; all else, for the end of its tick. */
  carsAt(moment: number): Car[] {
    const at = clamp(moment, 0, this.lastTick);
    const tick = Math.ceil(at);
    const { playback, before } = this.seek(tick);
    return playback.race.cars.map((car) => {
      const from = itemAt(before, car.seat);
      // A new driver, or a wreck put back on the road, appears there: it does not slide.
      if (from.startTick !== car.startTick || isCrashed(from)) return { ...car };
      return { ...car, ...poseBetween(from, car, at - tick + 1) };
    });
  }

  private seek(tick: number) {
    const keyframe = itemAt(this.keyframes, Math.floor(Math.max(0, tick - 1) / KEYFRAME_TICKS));
    let { cursor } = this;
    if (!cursor || cursor.playback.tick > tick || cursor.playback.tick < keyframe.tick) {
      cursor = this.cursor = { playback: keyframe.copy(), before: keyframe.race.cars };
    }
    while (cursor.playback.tick < tick) {
      cursor.before = cursor.playback.race.cars.map((car) => ({ ...car }));
      cursor.playback.advance();
    }
    return cursor;
  }
}
