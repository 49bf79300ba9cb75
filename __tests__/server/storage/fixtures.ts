import { rmSync } from 'node:fs';
import { sql } from 'kysely';
import { openDatabase } from '../../../server/storage/database.ts';
import type { NewRun } from '../../../server/storage/runs.ts';
import { openBuiltStore } from '../../support/replays.ts';
import { scratchFolder } from '../../support/server.ts';

let made = 0;

/** A run as the store takes it. Its replay is only a few bytes that tell it from the others. */
export function aRun(fields: Partial<NewRun> = {}): NewRun {
  const number = ++made;
  return {
    id: number.toString(16).padStart(16, '0'),
    at: '2026-01-01T00:00:00.000Z',
    seat: 0,
    name: `Driver ${number}`,
    reason: 'left',
    score: 100,
    laps: 0,
    bestLapMs: 0,
    ticks: 50,
    track: 'tsukuba',
    replay: Uint8Array.of(0, 255, number, number >> 8),
    ...fields,
  };
}

const cleanUps: (() => unknown)[] = [];

export async function cleanUp() {
  for (const action of cleanUps.splice(0).reverse()) await action();
}

/** An empty store's place, and ways into it that `cleanUp` closes. */
export function place(databaseUrl?: string) {
  const location = { dataFolder: scratchFolder(), databaseUrl };
  cleanUps.push(() => rmSync(location.dataFolder, { recursive: true, force: true }));

  async function database() {
    const opened = await openDatabase(location);
    cleanUps.push(() => opened.queries.destroy());
    const rows = async (text) => (await sql.raw(text).execute(opened.queries)).rows;
    return { ...opened, rows };
  }

  async function store(onWrite?) {
    const opened = await openBuiltStore({ ...location, onWrite });
    cleanUps.push(() => opened.close(5000));
    return opened;
  }

  /** Holds the write lock, as another program might, until the result is called. */
  async function lock() {
    const holder = await database();
    return new Promise<() => Promise<unknown>>((locked) => {
      const released = holder.write(
        () =>
          new Promise<void>((release) => {
            cleanUps.push(release);
            locked(() => (release(), released));
          }),
      );
    });
  }

  return { location, database, store, lock };
}
