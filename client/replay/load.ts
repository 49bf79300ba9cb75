import { refuseIfTooLarge } from '../../engine/replay/format.ts';

export type ReplayFile = Uint8Array<ArrayBuffer>;

/** None if the server has no such replay, or no longer. */
export async function fetchReplay(
  server: string,
  id: string,
  signal: AbortSignal,
): Promise<ReplayFile | undefined> {
  const response = await fetch(`${server}/api/replays/${encodeURIComponent(id)}`, { signal });
  if (response.status === 404) return;
  if (!response.ok) throw new Error(`The server answered ${response.status}.`);
  return new Uint8Array(await response.arrayBuffer());
}

export async function readFile(file: File): Promise<ReplayFile> {
  refuseIfTooLarge(file.size);
  return new Uint8Array(await file.arrayBuffer());
}
