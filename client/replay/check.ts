import type { Game } from '../../engine/game.ts';
import type { Playback } from '../../engine/replay/playback.ts';
import type { Replay } from '../../engine/replay/replay.ts';
import { Scrubber } from '../../engine/replay/scrubber.ts';
import { openReplay, type Verified, verifySteps } from '../../engine/replay/verify.ts';
import { inSlices } from './in-slices.ts';
import type { ReplayFile } from './load.ts';

export interface CheckedReplay {
  file: ReplayFile;
  replay: Replay;
  verified: Verified;
  scrubber: Scrubber<unknown>;
}

/** Simulates a file of any of `games` from start to end. Rejects with a ReplayRefusal. */
export async function checkReplay(
  file: ReplayFile,
  games: readonly Game[],
  signal: AbortSignal,
  onProgress: (share: number) => void,
): Promise<CheckedReplay> {
  const replay = openReplay(file, games);
  const scrubber = new Scrubber();
  let playback: Playback | undefined;
  const verified = await inSlices(verifySteps(replay), signal, {
    onStep: (step) => scrubber.observe((playback = step)),
    onPause: () => onProgress(scrubber.lastTick / (replay.claim.ticks + 1)),
  });
  // A match's last tick has the winning point. A run's has its player gone, so it is left out.
  if (playback && replay.game.flow.kind === 'rounds') scrubber.observe(playback);
  return { file, replay, verified, scrubber };
}
