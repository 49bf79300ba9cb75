import type { Scores } from '../../engine/index.ts';
import type { FinishedRun, Race } from './race.ts';
import type { Track } from './track.ts';
import { findTrack } from './tracks/index.ts';

/** A race, and the circuit that it is on. */
export interface RaceWorld extends Race {
  track: string;
  trackFingerprint: number;
}

export function trackOf({ track: id }: { track: string }): Track {
  const track = findTrack(id);
  if (!track) throw new Error(`There is no circuit "${id}".`);
  return track;
}

/** A run that went nowhere has no distance, and so is on no board. */
export function scoresOf(run: Pick<FinishedRun, 'score' | 'laps' | 'bestLapMs'>): Scores {
  const { score: distance, laps, bestLapMs: lap } = run;
  return { ...(distance > 0 && { distance }), laps, ...(lap > 0 && { lap }) };
}
