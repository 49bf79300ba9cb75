import { clamp, itemAt } from '../../../engine/index.ts';
import { Playback, type Replay } from '../../../engine/replay/internals.ts';
import { type Car, isCrashed } from '../car.ts';
import { type OnCircuit, trackOf } from '../circuit.ts';
import { TICK_MS } from '../constants.ts';
import type { Pose, Track } from '../track.ts';
import { poseBetween } from './between.ts';

export interface GhostPose extends Pose {
  crashed: boolean;
}

/** One lap of a replay, to race against. */
export interface GhostLap {
  name: string;
  /** Of its circuit. */
  trackFingerprint: number;
  /** From 1. The first lap starts at rest. */
  lap: number;
  lapMs: number;
  /** Where it was this long into the lap. After `lapMs` it stays on the line. */
  poseAt(msIntoLap: number): GhostPose;
  /** How far a car that is `along` units round the lap is behind it; negative when ahead. */
  gapMs(along: number, msIntoLap: number): number;
}

/** A world of either race. */
export type GhostWorld = OnCircuit & { tick: number; cars: Car[] };

interface Sample extends GhostPose {
  ms: number;
  /** The farthest that it has got so far, in units from the start of the lap. */
  reached: number;
}

/**
 * Lap number `lap` of a replay, or else its best: by the person with that `bestLapMs`, or the quickest.
 * It yields after each tick, so that a page can spread the work over frames.
 */
export function* findGhostLap(
  replay: Replay<GhostWorld>,
  { lap, bestLapMs }: { lap?: number; bestLapMs?: number } = {},
): Generator<void, GhostLap | undefined> {
  const playback = Playback.from(replay);
  const [quickest] = replay.claim.standings
    .filter(({ seat, scores }) => scores.lap && !playback.simulation.seats[seat]?.isBot)
    .filter(({ scores }) => bestLapMs === undefined || scores.lap === bestLapMs)
    .sort((a, b) => Number(a.scores.lap) - Number(b.scores.lap));
  const car = playback.world.cars.find(({ seat }) => seat === quickest?.seat);
  if (!quickest || !car) return;
  const { name, scores } = quickest;
  let trace = [{ ...car }];
  let firstTick = playback.world.tick;
  while (!playback.outcome && playback.tick < replay.claim.ticks) {
    playback.advance();
    trace.push({ ...car });
    if (car.laps > itemAt(trace, trace.length - 2).laps) {
      const isWanted = lap ? car.laps === lap : car.lastLapMs === scores.lap;
      if (isWanted) return ghostOf(name, trackOf(playback.world), trace, firstTick);
      trace = trace.slice(-2);
      firstTick = playback.world.tick - 1;
    }
    yield;
  }
}

/** `trace` is the car at each tick, from just before the lap to just after it. */
function ghostOf(name: string, track: Track, trace: Car[], firstTick: number): GhostLap {
  const { lapStart } = itemAt(trace, trace.length - 2);
  const { laps: lap, lastLapMs: lapMs } = itemAt(trace, trace.length - 1);
  let reached = -Infinity;
  const samples = trace.map((car, index): Sample => {
    const { x, z, heading } = car;
    reached = Math.max(reached, (car.crossings - lap + 1) * track.length + car.along);
    const ms = (firstTick + index - lapStart) * TICK_MS;
    return { x, z, heading, crashed: isCrashed(car), ms, reached };
  });

  return {
    name,
    trackFingerprint: track.fingerprint,
    lap,
    lapMs,
    poseAt(msIntoLap) {
      const { from, to, share } = locate(samples, 'ms', clamp(msIntoLap, 0, lapMs));
      // A wreck is put back on the road at once: it does not slide there.
      return { ...poseBetween(from, to, from.crashed ? 0 : share), crashed: from.crashed };
    },
    gapMs(along, msIntoLap) {
      const { from, share } = locate(samples, 'reached', along);
      return msIntoLap - (from.ms + share * TICK_MS);
    },
  };
}

/** The two samples between which `key`, which never falls, first reaches `value`. */
function locate(samples: Sample[], key: 'ms' | 'reached', value: number) {
  let [low, high] = [0, samples.length - 1];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (itemAt(samples, middle)[key] < value) low = middle;
    else high = middle;
  }
  const [from, to] = [itemAt(samples, low), itemAt(samples, high)];
  const share = clamp((value - from[key]) / (to[key] - from[key]) || 0, 0, 1);
  return { from, to, share };
}
