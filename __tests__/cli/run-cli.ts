import { execFile } from 'node:child_process';
import { CLI } from '../support/server.ts';

/** Runs the built `coinop` with a small heap, in that folder and with only those variables. */
export function coinopIn(
  { cwd, env, heapMb = 64 }: { cwd?: string; env: object; heapMb?: number },
  ...words: string[]
) {
  return new Promise<{ code: unknown; out: string; err: string }>((resolve) => {
    const flags = [`--max-old-space-size=${heapMb}`, CLI, ...words];
    execFile(process.execPath, flags, { cwd, env: { ...env } }, (error, out, err) => {
      resolve({ code: error ? (error.code ?? error.signal) : 0, out, err });
    });
  });
}

export const coinop = (...words: string[]) => coinopIn({ env: {} }, ...words);
