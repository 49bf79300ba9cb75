import * as engine from '../../engine/replay/verify.ts';
import carRace from '../car-race/game.ts';
import type { RunFacts } from '../car-race/replay/summary.ts';
import { trackOf } from '../car-race/world.ts';
import type { Replay } from './format.ts';
export type VerifiedRun = RunFacts & engine.Verified;
export function openReplay(file: Uint8Array): Replay {
  const replay = engine.openReplay(file, [carRace]);
  return { ...replay, track: trackOf({ track: String(replay.start.options.track) }) } as Replay;
}
export function* verifySteps(replay: Replay) {
  const verified = yield* engine.verifySteps(replay);
  return { ...verified, ...verified.summary.facts } as VerifiedRun;
}
