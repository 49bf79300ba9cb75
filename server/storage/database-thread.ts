import { Worker } from 'node:worker_threads';
import { waitAtMost } from '../deadline.ts';
import type { DatabaseLocation } from './tables.ts';
import type { Calls, Reply, Request } from './worker.ts';
import { BadDataError } from './write-queue.ts';

interface Caller {
  resolve(value: unknown): void;
  reject(error: Error): void;
}

/** Calls into worker.ts. If that thread dies, its calls fail and the next one starts another. */
export class DatabaseThread {
  private worker: Worker | undefined;
  private readonly callers = new Map<number, Caller>();
  private lastId = 0;
  private isClosed = false;

  constructor(private readonly location: DatabaseLocation) {}

  call<Name extends keyof Calls>(call: Name, ...[argument]: Parameters<Calls[Name]>) {
    return new Promise((resolve, reject) => {
      if (this.isClosed) throw new Error('The store is closed.');
      const request: Request = { id: ++this.lastId, call, argument };
      this.worker ??= this.start();
      this.worker.postMessage(request);
      this.callers.set(request.id, { resolve, reject });
    }) as ReturnType<Calls[Name]>;
  }

  /** Afterwards the thread does not keep the process alive, even if PostgreSQL hangs. */
  async close(deadlineMs: number): Promise<void> {
    const closed = this.worker && this.call('close').catch(() => undefined);
    this.isClosed = true;
    // libsql aborts the process if that exits during one of its calls, which are all short.
    if (closed) await (this.location.databaseUrl ? waitAtMost(deadlineMs, closed) : closed);
    this.worker?.unref();
  }

  private start(): Worker {
    const worker = new Worker(new URL('./worker.js', import.meta.url), {
      workerData: this.location,
    });
    let cause = new Error('The database thread stopped.');
    worker.on('message', (reply: Reply) => this.settle(reply));
    worker.on('error', (error) => (cause = error));
    worker.on('exit', () => {
      this.worker = undefined;
      for (const caller of this.callers.values()) caller.reject(cause);
      this.callers.clear();
    });
    return worker;
  }

  private settle({ id, value, failure }: Reply): void {
    const caller = this.callers.get(id);
    this.callers.delete(id);
    if (!failure) caller?.resolve(value);
    else caller?.reject(new (failure.isBadData ? BadDataError : Error)(failure.message));
  }
}
