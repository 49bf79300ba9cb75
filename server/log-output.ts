import { write } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';

/** Lines wait in memory up to this size. Further ones are dropped, and counted. */
const MAX_WAITING_BYTES = 1024 * 1024;
const RETRY_MS = 100;

const writeSome = promisify(write);

/**
 * Writes lines to a file descriptor off the main thread, and keeps trying while that fails.
 * pino's own destination throws on a full disk, and at exit waits for ever for a stalled pipe.
 */
export class LogOutput {
  private readonly lines: Buffer[] = [];
  private waitingBytes = 0;
  private droppedLines = 0;
  private writing: Promise<void> | undefined;

  /** `onGap` is called when writing works again, if lines were dropped meanwhile. */
  constructor(
    private readonly descriptor: number,
    private readonly onGap: (droppedLines: number) => void,
  ) {}

  write(line: string): void {
    if (this.isFull) return void this.droppedLines++;
    const bytes = Buffer.from(line);
    this.lines.push(bytes);
    this.waitingBytes += bytes.length;
    this.writing ??= this.writeUntilEmpty();
  }

  /** Resolves once every line is written, or after `patienceMs`. */
  async flush(patienceMs: number): Promise<void> {
    // In steps, so that a stall of this process does not use the patience up.
    for (let waitedMs = 0; this.writing && waitedMs < patienceMs; waitedMs += RETRY_MS) {
      await Promise.race([this.writing, sleep(RETRY_MS)]);
    }
  }

  private get isFull(): boolean {
    return this.waitingBytes >= MAX_WAITING_BYTES;
  }

  private async writeUntilEmpty(): Promise<void> {
    while (this.lines.length > 0) {
      const batch = Buffer.concat(this.lines.splice(0));
      await this.writeWhole(batch);
      this.waitingBytes -= batch.length;
      if (this.droppedLines > 0 && !this.isFull) {
        this.onGap(this.droppedLines);
        this.droppedLines = 0;
      }
    }
    this.writing = undefined;
  }

  private async writeWhole(batch: Buffer): Promise<void> {
    for (let offset = 0; offset < batch.length;) {
      try {
        offset += (await writeSome(this.descriptor, batch, offset)).bytesWritten;
      } catch {
        await sleep(RETRY_MS, undefined, { ref: false });
      }
    }
  }
}
