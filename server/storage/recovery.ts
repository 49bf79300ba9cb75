import { rename, rm } from 'node:fs/promises';
import { causeOf } from './failures.ts';
import { inBatches } from './match-record.ts';
import { claimUnsaved, listUnsaved, unlessGone } from './unsaved-file.ts';
import { type QueueParts, WriteQueue } from './write-queue.ts';

/** In a rolling restart, the next process has started before the last one leaves its file. */
const LOOK_AGAIN_MS = 30_000;

/** Stores the files of unsaved results that other processes have left in the data folder. */
export class Recovery {
  /** Its own, so that these results take no room from those of live games. */
  private readonly queue: WriteQueue;
  private timer: NodeJS.Timeout | undefined;
  private isClosed = false;

  constructor(
    private readonly folder: string,
    private readonly parts: Omit<QueueParts, 'defer'>,
  ) {
    // What waits here at the end is still in its file.
    this.queue = new WriteQueue({ ...parts, defer: (matches) => ({ count: matches.length }) });
  }

  get waiting(): number {
    return this.queue.length;
  }

  /** Resolves once the files that are there now have been dealt with, and keeps looking. */
  async run(): Promise<void> {
    const report = (error: unknown) => {
      this.parts.log.error({ cause: causeOf(error) }, 'Unsaved results cannot be read.');
      return [];
    };
    for (const file of await listUnsaved(this.folder).catch(report)) {
      if (!this.isClosed) await this.store(file).catch(report);
    }
    if (!this.isClosed) this.timer = setTimeout(() => void this.run(), LOOK_AGAIN_MS).unref();
  }

  close(): void {
    this.isClosed = true;
    clearTimeout(this.timer);
    this.queue.close();
  }

  private async store(listed: string): Promise<void> {
    const claimed = await claimUnsaved(listed);
    if (!claimed) return;
    const { file, matches, damagedLines } = claimed;
    let refused = 0;
    for (const batch of inBatches(matches)) {
      await Promise.all(batch.map((match) => this.queue.add(match).catch(() => refused++)));
      if (this.isClosed) return;
    }

    const { log } = this.parts;
    log.info({ results: matches.length - refused }, 'Stored the results of an earlier process.');
    if (damagedLines + refused === 0) return rm(file, { force: true });
    const keptAs = `${file}.damaged`;
    await unlessGone(rename(file, keptAs));
    log.error(
      { entries: damagedLines + refused, keptAs },
      'A file of unsaved results has entries that are cut off or damaged.',
    );
  }
}
