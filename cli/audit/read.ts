import { createReadStream } from 'node:fs';
import { refuseIfTooLarge } from '../../engine/replay/format.ts';
import { ReplayRefusal } from '../../engine/replay/refusal.ts';
import { causeOf } from '../../server/storage/failures.ts';

const DOWNLOAD_LIMIT_MS = 30_000;

/** The server has nothing at that address. */
export class NotFound extends Error {}

/** The path of `server` ends in a slash. */
export const replayUrl = (server: URL, id: string): URL => new URL(`api/replays/${id}`, server);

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

export async function readFile(path: string): Promise<Buffer> {
  try {
    return await gather(createReadStream(path));
  } catch (error) {
    throw explained(`Cannot read ${path}`, error);
  }
}

export async function download(url: URL): Promise<Buffer> {
  try {
    const response = await fetch(url, { signal: AbortSignal.timeout(DOWNLOAD_LIMIT_MS) });
    if (response.ok) return await gather(response.body ?? []);
    await response.body?.cancel();
    const Failure = response.status === 404 ? NotFound : Error;
    throw new Failure(`the server answered ${response.status}`);
  } catch (error) {
    throw explained(`Cannot fetch ${url.origin}${url.pathname}`, error);
  }
}

function explained(attempt: string, error: unknown): Error {
  if (error instanceof ReplayRefusal) return error;
  // fetch says only "fetch failed", and keeps the reason in `cause`.
  const { code, cause = error } = error as NodeJS.ErrnoException;
  const Failure = error instanceof NotFound ? NotFound : Error;
  return new Failure(
    `${attempt}: ${code === 'ENOENT' ? 'there is no such file' : causeOf(cause)}.`,
  );
}
