import { createReadStream } from 'node:fs';
import { refuseIfTooLarge } from '../../games/replay/format.ts';
import { causeOf } from '../storage/failures.ts';

const DOWNLOAD_LIMIT_MS = 30_000;

export const replayUrl = (server: URL, id: string): URL => new URL(`/api/replays/${id}`, server);

/** Stops as soon as there is more than any replay can hold, whatever the source claims. */
async function gather(chunks: AsyncIterable<Uint8Array> | Uint8Array[]): Promise<Buffer> {
  const parts: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    refuseIfTooLarge((size += chunk.length));
    parts.push(chunk);
  }
  return Buffer.concat(parts);
}

export function readFile(path: string): Promise<Buffer> {
  return gather(createReadStream(path)).catch((error: NodeJS.ErrnoException) => {
    if (!error.syscall) throw error;
    const cause = error.code === 'ENOENT' ? 'there is no such file' : error.message;
    throw new Error(`Cannot read ${path}: ${cause}.`, { cause: error });
  });
}

export async function download(url: URL): Promise<Buffer> {
  const failure = (cause: string) =>
    new Error(`Cannot fetch ${url.origin}${url.pathname}: ${cause}.`);
  try {
    const response = await fetch(url, { signal: AbortSignal.timeout(DOWNLOAD_LIMIT_MS) });
    if (response.ok) return await gather(response.body ?? []);
    await response.body?.cancel();
    throw failure(`the server answered ${response.status}`);
  } catch (error) {
    // These two are how fetch reports the network's faults and the time limit.
    if (error instanceof TypeError) throw failure(causeOf(error.cause ?? error));
    throw error instanceof DOMException ? failure('it took too long') : error;
  }
}
