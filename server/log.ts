import { type Logger, pino } from 'pino';
import pretty from 'pino-pretty';

/** Readable on a terminal, JSON lines otherwise. */
export function createLog(): Logger {
  return process.stdout.isTTY ? pino(pretty({ ignore: 'pid,hostname', sync: true })) : pino();
}
