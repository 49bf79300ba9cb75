import type { FinishedRun } from '../car-race/race.ts';
import { decodeReplay, type Replay } from './format.ts';
import { checkPlausible } from './plausible.ts';
import { Playback } from './playback.ts';
import { impossible, ReplayRefusal } from './refusal.ts';
import { stateHash } from './snapshot.ts';

export interface VerifiedRun extends FinishedRun {
  track: string;
  rulesVersion: number;
  lapTimesMs: number[];
  /** Of the final state, as 8 hexadecimal digits. */
  stateHash: string;
}

const CLAIMS = {
  ticks: 'its length in ticks',
  score: 'its score',
  laps: 'its number of laps',
  bestLapMs: 'its best lap in milliseconds',
  reason: 'its ending',
} as const;

/** Decodes a file and makes every check that needs no simulation. Throws a ReplayRefusal. */
export function openReplay(file: Uint8Array): Replay {
  const replay = decodeReplay(file);
  checkPlausible(replay);
  return replay;
}

/** Throws a ReplayRefusal unless all that the file claims follows from its events. */
export function verifyReplay(file: Uint8Array): VerifiedRun {
  const steps = verifySteps(openReplay(file));
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/** The same check, yielding the race at each tick from 0, for callers that look on or pause. */
export function* verifySteps(replay: Replay): Generator<Playback, VerifiedRun> {
  const { claim, rulesVersion, track } = replay;
  const playback = Playback.from(replay);
  const lapTimesMs: number[] = [];
  while (!playback.result) {
    if (playback.tick > claim.ticks) {
      throw falseClaim(`the run does not end after the ${claim.ticks} ticks that it claims`);
    }
    yield playback;
    // The end of a run puts another car in the seat, maybe in the tick that completes a lap.
    const { car } = playback;
    playback.advance();
    if (car.laps > lapTimesMs.length) lapTimesMs.push(car.lastLapMs);
  }

  for (const key of Object.keys(CLAIMS) as (keyof typeof CLAIMS)[]) {
    if (playback.result[key] === claim[key]) continue;
    throw falseClaim(
      `it gives ${CLAIMS[key]} as ${claim[key]}, but the inputs give ${playback.result[key]}`,
    );
  }
  if (playback.hasEventsLeft) throw impossible('an event after the end of the run');
  const hash = stateHash(playback.race);
  if (hash !== replay.finalHash) throw falseClaim('the inputs lead to another final state');
  const hex = hash.toString(16).padStart(8, '0');
  return { ...claim, track: track.id, rulesVersion, lapTimesMs, stateHash: hex };
}

function falseClaim(detail: string): ReplayRefusal {
  return new ReplayRefusal('false_claim', `The replay does not check out: ${detail}.`);
}
