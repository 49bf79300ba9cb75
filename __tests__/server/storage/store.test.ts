import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { randomInt } from '../../../engine/random.ts';
import { readBoard } from '../../../server/storage/boards.ts';
import { removeRun } from '../../../server/storage/maintenance.ts';
import { type NewRun, saveRuns } from '../../../server/storage/runs.ts';
import { startPostgres, type TestPostgres } from '../../support/postgres.ts';
import { describeWith } from '../../support/programs.ts';
import { BUILT_STORE } from '../../support/replays.ts';
import { until } from '../../support/wait.ts';
import { aRun, cleanUp, place } from './fixtures.ts';

afterEach(cleanUp);

/** Another process, which runs `body` with an open `store` and a template `run`. */
function storeProcess(location, body: string) {
  const script = `(async () => {
    const log = { info() {}, warn() {}, error: console.error };
    const store = await require(${JSON.stringify(BUILT_STORE)})
      .openStore({ ...${JSON.stringify(location)}, log });
    const run = { ...${JSON.stringify(aRun())}, replay: Uint8Array.of(7) };
    ${body}
  })()`;
  const child = spawn(process.execPath, ['--eval', script]);
  return Promise.all([text(child.stdout), text(child.stderr), once(child, 'exit')]).then(
    ([output, errors, [code, signal]]) => ({ output, errors, ending: signal ?? code }),
  );
}

function storageTests(empty: () => Promise<ReturnType<typeof place>>) {
  test('ranks, boards and kept replays agree with sorting every run', async () => {
    const database = await (await empty()).database();
    const dice = { seed: 5 };
    const runs: NewRun[] = [];
    const earlier = (a, b) => a.at.localeCompare(b.at);
    const byDistance = () => runs.toSorted((a, b) => b.score - a.score || earlier(a, b));
    const byLap = () =>
      runs
        .filter((run) => run.bestLapMs)
        .sort((a, b) => a.bestLapMs - b.bestLapMs || earlier(a, b));

    for (let batch = 0; batch < 30; batch++) {
      const expected = [];
      for (let count = 0; count < 4; count++) {
        // Many ties, either side of the edges of buckets, and not stored in the order they ended.
        const run = aRun({
          score: 512 * randomInt(dice, 1, 4) + randomInt(dice, -1, 1),
          bestLapMs:
            randomInt(dice, 0, 1) * (512 * randomInt(dice, 150, 152) - randomInt(dice, 0, 1)),
          at: `2026-01-01T00:00:0${randomInt(dice, 0, 3)}.000Z`,
        });
        runs.push(run);
        const [rank, lapRank] = [byDistance().indexOf(run) + 1, byLap().indexOf(run) + 1 || null];
        const isListed = rank <= 30 || (lapRank ?? 31) <= 30;
        expected.push({ rank, lapRank, replayId: isListed ? run.id : null });
      }
      expect(await saveRuns(database, runs.slice(-4))).toEqual(expected);
    }

    const top = { distance: byDistance().slice(0, 30), lap: byLap().slice(0, 30) };
    for (const [board, key] of [
      ['distance', 'score'],
      ['lap', 'bestLapMs'],
    ] as const) {
      expect(await readBoard(database.queries, board)).toEqual(
        top[board].map(({ name, at, id, [key]: score }, index) => {
          return { rank: index + 1, name, score, at, replayId: id };
        }),
      );
    }
    const kept = await database.rows('select run_id from replays');
    expect(new Set(kept.map((row) => row.run_id))).toEqual(
      new Set([...top.distance, ...top.lap].map((run) => run.id)),
    );
    expect(await database.rows('select id from runs')).toHaveLength(120);
  });

  test('a run tried again, after its answer was lost, is stored once', async () => {
    const database = await (await empty()).database();
    const run = aRun({ bestLapMs: 80_000 });
    const first = await saveRuns(database, [run]);
    expect(await saveRuns(database, [run, aRun({ score: 1 })])).toEqual([
      ...first,
      expect.objectContaining({ rank: 2 }),
    ]);
    expect(await database.rows('select id from runs')).toHaveLength(2);
  });

  test('a run whose replay cannot be written leaves nothing behind', async () => {
    const database = await (await empty()).database();
    await database.rows('alter table replays rename to elsewhere');
    await expect(saveRuns(database, [aRun()])).rejects.toThrow(/replays/);
    expect(await database.rows('select id from runs')).toEqual([]);
    expect(await database.rows('select runs from tallies')).toEqual([]);
  });

  test('names and replays come back as they went in, and one bad run holds up no other', async () => {
    const outcomes: string[] = [];
    const store = await (await empty()).store((outcome) => outcomes.push(outcome));
    const names = [`'); drop --`, '$1 ? \\ "', '走り屋👨‍👩‍👧', '007'];
    const replay = Uint8Array.from({ length: 70_000 }, (_, index) => index);
    const saves = names.map((name) => store.save(aRun({ name, replay })));
    const bad = store.save(aRun({ score: -1 }));
    const last = store.save(aRun({ name: 'Last' }));
    await expect(bad).rejects.toThrow(/check constraint/i);
    await last;

    expect((await store.board('distance')).map((entry) => entry.name)).toEqual([...names, 'Last']);
    expect(await store.board('lap')).toEqual([]);
    const file = await store.replay((await saves[0]!).replayId!);
    expect(Buffer.from(file!).equals(replay)).toBe(true);
    for (const id of ['0123456789abcdef', "' or 1=1", '\0']) {
      expect(await store.replay(id)).toBeUndefined();
    }
    expect(outcomes.sort()).toEqual(['refused', ...Array(5).fill('stored')]);
  });

  test('processes that start together migrate once, and keep exactly the listed replays', async () => {
    const { location, database } = await empty();
    const writers = [1, 2, 3].map((first) =>
      storeProcess(
        location,
        `for (let score = ${first}; score <= 75; score += 3) await store.save({ ...run, score });
         await store.close(5000);`,
      ),
    );
    for (const writer of writers) expect(await writer).toMatchObject({ errors: '', ending: 0 });

    const opened = await database();
    expect(await opened.rows('select version from migrations')).toEqual([{ version: 1 }]);
    const kept = await opened.rows('select score from replays join runs on id = run_id order by 1');
    expect(kept).toEqual(Array.from({ length: 30 }, (_, index) => ({ score: 46 + index })));
    expect(await saveRuns(opened, [aRun({ score: 1, at: '2999' })])).toMatchObject([{ rank: 76 }]);
  });

  test('a save that has resolved survives kill -9', async () => {
    const { location, database } = await empty();
    const body = `await store.save({ ...run, score: 42 }); process.kill(process.pid, 'SIGKILL');`;
    expect(await storeProcess(location, body)).toMatchObject({ ending: 'SIGKILL' });
    const { queries } = await database();
    expect(await readBoard(queries, 'distance')).toMatchObject([
      { score: 42, replayId: expect.any(String) },
    ]);
  });

  test('behind a lock it still opens and reads, and its runs wait and are stored once', async () => {
    const { lock, store: open, location } = await empty();
    const unlock = await lock();
    const outcomes: string[] = [];
    const store = await open((outcome) => outcomes.push(outcome));
    const saves = [3, 2, 1].map((score) => store.save(aRun({ score })));
    expect(await store.board('distance')).toEqual([]);
    // PostgreSQL waits for a lock for longer than is worth a test's time.
    if (!location.databaseUrl) await until(() => outcomes.includes('retried'));
    expect(store.waiting).toBe(3);

    await unlock();
    expect(await Promise.all(saves)).toMatchObject([{ rank: 1 }, { rank: 2 }, { rank: 3 }]);
    expect(await store.board('distance')).toHaveLength(3);
    expect(store.waiting).toBe(0);
  });

  test('closing stores what waits, but gives up at its deadline and lets the process end', async () => {
    const { lock, location, database } = await empty();
    const closing = (deadlineMs) =>
      storeProcess(
        location,
        `store.save(run).then(() => console.log('stored'), (error) => console.log(error.message));
         await store.close(${deadlineMs});`,
      );
    expect(await closing(30_000)).toMatchObject({ output: 'stored\n', ending: 0 });
    const unlock = await lock();
    expect(await closing(50)).toMatchObject({
      output: expect.stringMatching(/stopped/),
      ending: 0,
    });
    await unlock();
    expect(await (await database()).rows('select id from runs')).toHaveLength(1);
  });

  test('a removed run leaves both boards and every later rank', async () => {
    const { location, database: open } = await empty();
    const database = await open();
    const cheat = aRun({ score: 9000, bestLapMs: 1000 });
    await saveRuns(database, [cheat, ...Array.from({ length: 30 }, () => aRun())]);

    expect(await removeRun(location, { board: 'lap', rank: 1 })).toMatchObject({
      run: { id: cheat.id },
      unproven: 1,
    });
    expect(await readBoard(database.queries, 'lap')).toEqual([]);
    expect((await readBoard(database.queries, 'distance')).at(-1)).toMatchObject({
      replayId: null,
    });
    expect(await database.rows('select run_id from replays')).toHaveLength(29);
    expect(await saveRuns(database, [aRun({ score: 101, bestLapMs: 2000 })])).toMatchObject([
      { rank: 1, lapRank: 1 },
    ]);
    await expect(removeRun(location, { id: cheat.id })).rejects.toThrow('No run has the id');
  });

  test('a store from a newer release is refused', async () => {
    const { database } = await empty();
    await (await database()).rows('insert into migrations values (99)');
    await expect(database()).rejects.toThrow(/written by a newer Coinop \(database version 99\)/);
  });
}

describe('SQLite', () => storageTests(async () => place()));

describeWith('postgres')('PostgreSQL', () => {
  let postgres: TestPostgres;
  beforeAll(async () => void (postgres = await startPostgres()));
  afterAll(() => postgres.stop());
  const empty = async () => place(await postgres.createDatabase());

  storageTests(empty);

  test('through a crash of the database, runs wait and the last board is served', async () => {
    const { store: open, lock } = await empty();
    const outcomes: string[] = [];
    const store = await open((outcome) => outcomes.push(outcome));
    const { replayId } = await store.save(aRun({ score: 9 }));
    const before = await store.board('distance');
    // The lock keeps the first save in mid-transaction when the database goes.
    const unlock = await lock();
    const saves = [store.save(aRun({ score: 8 }))];
    await store.board('lap');
    await postgres.down();
    await expect(unlock()).rejects.toThrow();
    saves.push(store.save(aRun({ score: 7 })));
    await until(() => outcomes.includes('retried'));
    expect(await store.board('distance')).toEqual(before);
    await expect(store.replay(replayId!)).rejects.toThrow(/ECONNREFUSED/);

    await postgres.up();
    expect(await Promise.all(saves)).toMatchObject([{ rank: 2 }, { rank: 3 }]);
    expect((await store.board('distance')).map((entry) => entry.score)).toEqual([9, 8, 7]);
  });

  test('a database that does not exist is named, and the password is not', async () => {
    const url = (await postgres.createDatabase()) + '_missing';
    await expect(place(url).store()).rejects.toMatchObject({
      message: expect.stringMatching(
        /^Cannot use the database postgres:\/\/127[\d.:]+\/\w+: database "\w+" does not exist\.$/,
      ),
    });
  });
});
