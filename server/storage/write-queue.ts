import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';
import { itemAt } from '../../engine/item-at.ts';
import { causeOf } from './failures.ts';
import type { NewRun, StoredRun } from './runs.ts';

export const MAX_WAITING_RUNS = 10_000;
export const MAX_WAITING_BYTES = 64 * 1024 * 1024;
/** Runs that end together, as in a drain, share a transaction and its one flush to disk. */
const BATCH_RUNS = 32;
const FIRST_PAUSE_MS = 50;
const LONGEST_PAUSE_MS = 1000;

export type WriteOutcome = 'stored' | 'retried' | 'refused';

/** The database will never take this run, so trying again would only hold up the others. */
export class BadDataError extends Error {}

interface Waiter {
  run: NewRun;
  resolve(stored: StoredRun): void;
  reject(error: Error): void;
}

/** Holds runs, oldest first, until the database has them. */
export class WriteQueue {
  private readonly waiters: Waiter[] = [];
  private bytes = 0;
  private flushing: Promise<void> | undefined;
  private isClosed = false;

  constructor(
    private readonly write: (runs: NewRun[]) => Promise<StoredRun[]>,
    private readonly log: Logger,
    private readonly onWrite: (outcome: WriteOutcome) => void = () => undefined,
  ) {}

  get length(): number {
    return this.waiters.length;
  }

  add(run: NewRun): Promise<StoredRun> {
    return new Promise((resolve, reject) => {
      const waiter = { run, resolve, reject };
      if (this.isClosed) return this.refuse(waiter, 'The store is closed.');
      if (this.length >= MAX_WAITING_RUNS || this.bytes + run.replay.length > MAX_WAITING_BYTES) {
        return this.refuse(waiter, 'Too many runs are waiting for the database.');
      }
      this.waiters.push(waiter);
      this.bytes += run.replay.length;
      this.flushing ??= this.flush();
    });
  }

  /** Resolves when nothing waits. */
  async emptied(): Promise<void> {
    while (this.flushing) await this.flushing;
  }

  /** Gives up on what still waits. */
  close(): void {
    this.isClosed = true;
    for (const waiter of this.take(this.length)) {
      this.refuse(waiter, 'The server stopped before the database took the run.');
    }
  }

  private async flush(): Promise<void> {
    let failures = 0;
    let batchRuns = BATCH_RUNS;
    do {
      const batch = this.waiters.slice(0, batchRuns).map((waiter) => waiter.run);
      try {
        const stored = await this.write(batch);
        this.take(batch.length).forEach((waiter, index) => {
          this.onWrite('stored');
          waiter.resolve(itemAt(stored, index));
        });
        if (failures > 0) this.log.info({ waiting: this.length }, 'The database takes runs again.');
        failures = 0;
      } catch (error) {
        if (!(error instanceof BadDataError)) await this.pause(error, failures++);
        else if (batch.length > 1) batchRuns = 1;
        else {
          for (const waiter of this.take(1)) this.refuse(waiter, error.message);
          batchRuns = BATCH_RUNS;
        }
      }
    } while (this.length > 0);
    this.flushing = undefined;
  }

  private async pause(error: unknown, earlierFailures: number): Promise<void> {
    if (this.isClosed) return;
    if (earlierFailures === 0) {
      this.log.warn({ cause: causeOf(error) }, 'The database takes no runs. They wait in memory.');
    }
    this.onWrite('retried');
    await sleep(Math.min(FIRST_PAUSE_MS * 2 ** earlierFailures, LONGEST_PAUSE_MS));
  }

  private take(count: number): Waiter[] {
    const taken = this.waiters.splice(0, count);
    for (const { run } of taken) this.bytes -= run.replay.length;
    return taken;
  }

  private refuse(waiter: Waiter, reason: string): void {
    const { name, score, bestLapMs } = waiter.run;
    this.log.error({ player: name, score, bestLapMs, cause: reason }, 'A run was not stored.');
    this.onWrite('refused');
    waiter.reject(new Error(reason));
  }
}
