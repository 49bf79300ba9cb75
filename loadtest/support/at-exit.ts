import { constants } from 'node:os';

const cleanUps: (() => unknown)[] = [];

/** Runs `cleanUp` when this process exits, by Ctrl-C too. The latest to be added runs first. */
export function atExit(cleanUp: () => unknown): void {
  if (cleanUps.unshift(cleanUp) > 1) return;
  process.once('exit', () => cleanUps.forEach((each) => each()));
  for (const signal of ['SIGINT', 'SIGTERM'] as const) {
    process.once(signal, () => process.exit(128 + constants.signals[signal]));
  }
}
