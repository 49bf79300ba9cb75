import type { ProcessLog } from '../log.ts';

/**
 * Lets games go on for at most `seconds`, or until `hurry`, then stores their results and closes.
 * Resolves to the number of results that are lost.
 */
export type Stop = (seconds: number, hurry: AbortSignal) => Promise<number>;

/**
 * Colyseus loads @pm2/io, which takes over uncaught errors, prints them outside the log and wraps
 * every HTTP request. It starts only if it finds no copy of itself, so it is shown this one.
 */
export function keepPm2AgentOut(): void {
  const globals = globalThis as Record<symbol, unknown>;
  globals[Symbol.for('@pm2/io')] ??= { metric() {} };
}

/** Decides how the process ends. Whatever ends it, the live runs are scored first. */
export function superviseProcess(stop: Stop, drainSeconds: number, { log, flush }: ProcessLog) {
  const hurry = new AbortController();
  let stopping: Promise<void> | undefined;

  async function stopAndExit(): Promise<void> {
    try {
      const lostResults = await stop(hurry.signal.aborted ? 0 : drainSeconds, hurry.signal);
      if (lostResults > 0) {
        log.fatal({ lostResults }, 'Results were lost');
        process.exitCode = 1;
      }
    } catch (error) {
      log.fatal({ err: error }, 'Stopping failed');
      process.exitCode = 1;
    }
    await flush();
    process.exit();
  }

  // A signal often comes twice, from the terminal and from npm, so a repeat changes nothing.
  const beginStop = () => void (stopping ??= stopAndExit());
  const stopNow = () => {
    hurry.abort();
    beginStop();
  };

  process
    .on('SIGTERM', beginStop)
    .on('SIGINT', stopNow)
    // Its terminal was closed.
    .on('SIGHUP', stopNow)
    // PM2 would otherwise send SIGINT: see deploy/ecosystem.config.cjs.
    .on('message', (message) => message === 'shutdown' && beginStop())
    .on('unhandledRejection', (error) => log.error({ err: error }, 'Unhandled rejection'))
    .on('uncaughtException', (error) => {
      log.fatal({ err: error }, 'Uncaught exception');
      process.exitCode = 1;
      stopNow();
    });
  process.send?.('ready');
}
