import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';
import { itemAt } from '../../engine/item-at.ts';
import type { StoredResult } from '../../rooms/services.ts';
import { TokenBucket } from '../../rooms/token-bucket.ts';
import { causeOf } from './failures.ts';
import {
  BATCH_MATCHES,
  faultOf,
  firstBatch,
  type MatchRecord,
  replayBytes,
} from './match-record.ts';

export const MAX_WAITING_RESULTS = 10_000;
export const MAX_WAITING_BYTES = 64 * 1024 * 1024;
const FIRST_PAUSE_MS = 50;
const LONGEST_PAUSE_MS = 1000;
const WRITES_PER_SECOND = 2;
const WRITE_BURST = 8;

/** A write costs about the same for one result as for dozens, so a busy server makes few. */
export const busyWriteRate = () => new TokenBucket(WRITES_PER_SECOND, WRITE_BURST);

/** `deferred` is to the file of unsaved results. */
export type WriteOutcome = 'stored' | 'retried' | 'refused' | 'deferred';

/** The database will never take this result, so trying again would only hold up the others. */
export class BadDataError extends Error {}

export interface QueueParts {
  write: (matches: MatchRecord[]) => Promise<StoredResult[]>;
  /** Leaves results for a later process. If not all, it says how many from the front, and why. */
  defer: (matches: MatchRecord[]) => { count: number; cause?: string };
  /** Once it is used up, results gather for the next write, unless they fill a batch. */
  writeRate?: TokenBucket | undefined;
  log: Logger;
  onWrite?: ((outcome: WriteOutcome) => void) | undefined;
}

interface Waiter {
  match: MatchRecord;
  /** The database may have committed a try whose answer never came. */
  wasSent: boolean;
  resolve(stored: StoredResult): void;
  reject(error: Error): void;
}

/** Holds results, oldest first, until the database has them. */
export class WriteQueue {
  /** Results that were neither stored nor deferred. */
  lost = 0;
  private readonly waiters: Waiter[] = [];
  private bytes = 0;
  private flushing: Promise<void> | undefined;
  private isClosed = false;

  constructor(private readonly parts: QueueParts) {}

  get length(): number {
    return this.waiters.length;
  }

  add(match: MatchRecord): Promise<StoredResult> {
    return new Promise((resolve, reject) => {
      const waiter = { match, wasSent: false, resolve, reject };
      const fault = faultOf(match);
      if (fault) return this.refuse(waiter, fault);
      if (this.isClosed) return this.defer([waiter]);
      const bytes = this.bytes + replayBytes(match);
      if (this.length >= MAX_WAITING_RESULTS || bytes > MAX_WAITING_BYTES) {
        return this.refuse(waiter, 'Too many results are waiting for the database.');
      }
      this.waiters.push(waiter);
      this.bytes = bytes;
      // A moment later, so that all the results of one tick or one drain start in one batch.
      this.flushing ??= Promise.resolve().then(() => this.flush());
    });
  }

  /** Resolves when nothing waits. */
  async emptied(): Promise<void> {
    while (this.flushing) await this.flushing;
  }

  /** Defers what still waits, and whatever is added later. */
  close(): void {
    this.isClosed = true;
    if (this.length > 0) this.defer(this.take(this.length));
  }

  private async flush(): Promise<void> {
    const { write, writeRate, log, onWrite } = this.parts;
    let failures = 0;
    let limit = BATCH_MATCHES;
    while (this.length > 0) {
      if (writeRate && this.length < BATCH_MATCHES && !writeRate.take()) {
        await sleep(writeRate.msUntilNext);
        continue;
      }
      const batch = firstBatch(this.waiters.slice(0, limit).map((waiter) => waiter.match));
      for (const waiter of this.waiters.slice(0, batch.length)) waiter.wasSent = true;
      try {
        const stored = await write(batch);
        this.take(batch.length).forEach((waiter, index) => {
          onWrite?.('stored');
          waiter.resolve(itemAt(stored, index));
        });
        if (failures > 0) log.info({ waiting: this.length }, 'The database takes results again.');
        failures = 0;
      } catch (error) {
        if (!(error instanceof BadDataError)) await this.pause(error, failures++);
        // Halving finds the one result that is at fault.
        else if (batch.length > 1) limit = Math.ceil(batch.length / 2);
        else {
          for (const waiter of this.take(1)) this.refuse(waiter, error.message);
          limit = BATCH_MATCHES;
        }
      }
    }
    this.flushing = undefined;
  }

  private async pause(error: unknown, earlierFailures: number): Promise<void> {
    if (this.isClosed) return;
    const { log, onWrite } = this.parts;
    if (earlierFailures === 0) {
      log.warn({ cause: causeOf(error) }, 'The database takes no results. They wait in memory.');
    }
    onWrite?.('retried');
    await sleep(Math.min(FIRST_PAUSE_MS * 2 ** earlierFailures, LONGEST_PAUSE_MS));
  }

  private take(count: number): Waiter[] {
    const taken = this.waiters.splice(0, count);
    for (const { match } of taken) this.bytes -= replayBytes(match);
    return taken;
  }

  private defer(waiters: Waiter[]): void {
    const { count, cause } = this.parts.defer(waiters.map((waiter) => waiter.match));
    for (const waiter of waiters.slice(0, count)) {
      this.parts.onWrite?.('deferred');
      waiter.reject(new Error('The server stopped. The result waits for the next start.'));
    }
    for (const waiter of waiters.slice(count)) {
      const reason = `The server stopped, and could not write the result to a file: ${cause}`;
      this.refuse(waiter, reason, waiter.wasSent);
    }
  }

  private refuse(waiter: Waiter, cause: string, mayBeStored = false): void {
    const { id: matchId, game, standings } = waiter.match;
    const players = standings.map(({ name, scores }) => ({ name, scores }));
    this.parts.log.error(
      { matchId, game, players, cause },
      mayBeStored ? 'The database never confirmed a result.' : 'A result was not stored.',
    );
    this.lost++;
    this.parts.onWrite?.('refused');
    waiter.reject(new Error(cause));
  }
}
