import { type Logger, pino } from 'pino';
import { prettyFactory } from 'pino-pretty';
import { LogOutput } from './log-output.ts';

/** How long an exit waits for the last lines to be written. */
const FLUSH_MS = 1000;

export interface ProcessLog {
  log: Logger;
  /** Await it before exiting. */
  flush: () => Promise<void>;
}

/** To stdout: readable on a terminal, JSON lines otherwise. It never blocks and never throws. */
export function createLog(level: string): ProcessLog {
  // Libraries write to these too. Opening `process.stdout` also makes a pipe non-blocking, without
  // which a write to a stalled one would hold up the exit.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});

  const output = new LogOutput(process.stdout.fd, (droppedLines) =>
    log.error({ droppedLines }, 'The log could not be written for a while'),
  );
  const format = process.stdout.isTTY
    ? prettyFactory({ ignore: 'pid,hostname', singleLine: true })
    : (line: string) => line;
  const log: Logger = pino({ level }, { write: (line) => output.write(format(line)) });
  return { log, flush: () => output.flush(FLUSH_MS) };
}
