import { findGhostLap, type GhostLap } from '../../games/replay/ghost.ts';
import { openReplay } from '../../games/replay/verify.ts';
import { inSlices } from './in-slices.ts';

/** None if the server has no such replay, as when its run has left the boards. */
export async function fetchReplay(id: string, signal: AbortSignal) {
  const response = await fetch(`/api/replays/${encodeURIComponent(id)}`, { signal });
  if (response.status === 404) return;
  if (!response.ok) throw new Error(`The server answered ${response.status}.`);
  return new Uint8Array(await response.arrayBuffer());
}

/** Lap number `lap` of a stored replay, or else its best. None if there is no such lap or replay. */
export async function loadGhost(
  id: string,
  signal: AbortSignal,
  lap?: number,
): Promise<GhostLap | undefined> {
  const file = await fetchReplay(id, signal);
  return file && inSlices(findGhostLap(openReplay(file), lap), signal);
}
