import type { Game } from '../../engine/game.ts';
import type { Outcome } from '../../engine/result.ts';
import type { Frame } from '../net/frame.ts';
import { checkReplay } from '../replay/check.ts';
import { frameOf } from '../replay/frames.ts';
import { fetchReplay } from '../replay/load.ts';
import { serverAddress } from './server-address.ts';

/** A replay that has been checked: its inputs do lead to its result. */
export interface Replay<World> {
  readonly result: Outcome;
  readonly seconds: number;
  /** Any moment, in any order. */
  frameAt(seconds: number): Frame<World>;
}

/** Where a replay comes from: a server, by the `replayId` of a result, or the bytes of a file. */
export type ReplaySource = { server: string | URL; id: string } | { file: Uint8Array };

/** Loads a replay and plays it through once. Rejects, and says why, unless it is sound. */
export async function openReplay<World>(
  request: ReplaySource & { game: Game<World> },
): Promise<Replay<World>> {
  const { game } = request;
  const { signal } = new AbortController();
  const file =
    'file' in request
      ? new Uint8Array(request.file)
      : await fetchReplay(serverAddress(request.server), request.id, signal);
  if (!file) throw new Error('The server keeps no replay with that id.');
  const { verified, scrubber } = await checkReplay(file, [game], signal, () => {});
  const { ending, ticks, standings } = verified;
  return {
    result: { ending, ticks, standings },
    seconds: (scrubber.lastTick * game.tickMs) / 1000,
    frameAt(seconds) {
      const tick = (seconds * 1000) / game.tickMs;
      return frameOf(scrubber.at(tick), tick >= scrubber.lastTick) as Frame<World>;
    },
  };
}
