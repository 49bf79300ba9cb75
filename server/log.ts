import { type Logger, pino } from 'pino';
import pretty from 'pino-pretty';

/** Readable on a terminal, JSON lines otherwise. */
export function createLog(level: string): Logger {
  if (!process.stdout.isTTY) return pino({ level });
  return pino({ level }, pretty({ ignore: 'pid,hostname', singleLine: true, sync: true }));
}
