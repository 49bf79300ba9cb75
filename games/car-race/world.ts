import type { Scores } from '../../engine/index.ts';
import type { OnCircuit } from './circuit.ts';
import type { FinishedRun, Race } from './race.ts';

/** A race, and the circuit that it is on. */
export type RaceWorld = Race & OnCircuit;

/** A run that went nowhere has no distance, and so is on no board. */
export function scoresOf(run: Pick<FinishedRun, 'score' | 'laps' | 'bestLapMs'>): Scores {
  const { score: distance, laps, bestLapMs: lap } = run;
  return { ...(distance > 0 && { distance }), laps, ...(lap > 0 && { lap }) };
}
