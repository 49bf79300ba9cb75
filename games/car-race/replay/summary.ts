import { itemAt } from '../../../engine/index.ts';
import type { Replay } from '../../../engine/replay/internals.ts';
import type { Car } from '../car.ts';
import type { RaceWorld } from '../world.ts';

const seconds = (ms: number) => `${(ms / 1000).toFixed(3)} s`;

/** What `coinop verify` says of a run. */
export type RunFacts = {
  seat: number;
  name: string;
  /** Whole metres. */
  score: number;
  laps: number;
  /** 0 without a lap. */
  bestLapMs: number;
  lapTimesMs: number[];
  track: string;
};

export function summarise({ claim, start }: Replay<RaceWorld>) {
  const { seat, name, scores } = itemAt(claim.standings, 0);
  const lapTimesMs: number[] = [];
  // Kept, because the end of a run puts another car in the seat, maybe as it completes a lap.
  let car: Car | undefined;
  const noteLap = () => car && car.laps > lapTimesMs.length && lapTimesMs.push(car.lastLapMs);
  return {
    watch(world: RaceWorld) {
      car = itemAt(world.cars, seat);
      noteLap();
    },
    finish(variant: string) {
      noteLap();
      const { distance: score = 0, laps = 0, lap: bestLapMs = 0 } = scores;
      const track = String(start.options.track);
      const facts: RunFacts = { seat, name, score, laps, bestLapMs, lapTimesMs, track };
      const times = lapTimesMs.map(seconds).join(', ') || 'none';
      return { sentence: `${name} drove ${score} m on ${variant}. Laps: ${times}.`, facts };
    },
  };
}
