import { execFile } from 'node:child_process';
import { CLI } from '../support/server.ts';

/** Runs the built `coinop` with a small heap and none of this process's environment. */
export function coinop(...words: string[]) {
  return new Promise<{ code: unknown; out: string; err: string }>((resolve) => {
    const flags = ['--max-old-space-size=64', CLI, ...words];
    execFile(process.execPath, flags, { env: {} }, (error, out, err) => {
      resolve({ code: error ? (error.code ?? error.signal) : 0, out, err });
    });
  });
}
