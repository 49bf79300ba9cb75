import { setTimeout as sleep } from 'node:timers/promises';

const REST_MS = 50;

/**
 * Lets any number of callers share one query at a time, with a rest between two. Each gets the
 * result of a query that began after it asked, so a result stored by any process is always in it.
 * While the database is away they get the last result, if there is one.
 */
export function sharedRead<T>(query: () => Promise<T>): () => Promise<T> {
  let rested: Promise<unknown> = Promise.resolve();
  let next: Promise<T> | undefined;
  let last: T | undefined;

  async function read(): Promise<T> {
    try {
      return (last = await query());
    } catch (error) {
      if (last === undefined) throw error;
      return last;
    }
  }

  const rest = () => sleep(REST_MS);
  return () =>
    (next ??= rested.then(() => {
      next = undefined;
      const result = read();
      rested = result.then(rest, rest);
      return result;
    }));
}

/** One `sharedRead` for each key. They are kept for good, so the keys must be few. */
export function sharedReads<Key, T>(query: (key: Key) => Promise<T>): (key: Key) => Promise<T> {
  const readers = new Map<string, () => Promise<T>>();
  return (key) => {
    const name = JSON.stringify(key);
    const read = readers.get(name) ?? sharedRead(() => query(key));
    readers.set(name, read);
    return read();
  };
}

/** Past this many different keys at once, reads are refused instead of piling up. */
const MAX_KEYED_READS = 128;

/** Lets the callers who ask for the same key at the same time share one query. */
export function keyedRead<T>(query: (key: string) => Promise<T>): (key: string) => Promise<T> {
  const reads = new Map<string, Promise<T>>();
  return async (key) => {
    let read = reads.get(key);
    if (!read) {
      if (reads.size >= MAX_KEYED_READS) throw new Error('Too many reads are waiting.');
      read = query(key).finally(() => reads.delete(key));
      reads.set(key, read);
    }
    return read;
  };
}
