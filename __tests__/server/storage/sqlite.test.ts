import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { verifyReplay } from '../../../games/replay/verify.ts';
import { rankOf, readBoard } from '../../../server/storage/boards.ts';
import { openDatabase } from '../../../server/storage/database.ts';
import { dropUnlistedReplays, findRun, saveRuns } from '../../../server/storage/runs.ts';
import { sqliteFile } from '../../../server/storage/sqlite.ts';
import { WriteQueue } from '../../../server/storage/write-queue.ts';
import { silentLog } from '../../support/replays.ts';
import { freePort, ROOT } from '../../support/server.ts';
import { until } from '../../support/wait.ts';
import { aRun, cleanUp, place } from './fixtures.ts';

afterEach(cleanUp);

test('a store written by version 1 opens whole', async () => {
  const fixture = join(ROOT, '__tests__/fixtures/stores/version-1');
  const expected = JSON.parse(readFileSync(`${fixture}.json`, 'utf8'));
  const { location, store: open } = place();
  copyFileSync(`${fixture}.sqlite`, sqliteFile(location.dataFolder));
  const store = await open();

  for (const [board, key] of [
    ['distance', 'score'],
    ['lap', 'bestLapMs'],
  ] as const) {
    const entries = await store.board(board);
    expect(entries.map(Object.values).map(String)).toEqual(expected[board]);
    for (const { name, score, replayId } of entries) {
      expect(verifyReplay((await store.replay(replayId!))!)).toMatchObject({ name, [key]: score });
    }
  }
  expect(await store.save(aRun({ score: 1 }))).toMatchObject({ rank: expected.runs + 1 });
});

test('while the database is full a run waits, and is stored once there is room', async () => {
  const database = await place().database();
  const outcomes: string[] = [];
  const write = (runs) => saveRuns(database, runs);
  const queue = new WriteQueue(write, silentLog, (outcome) => outcomes.push(outcome));
  await database.rows('pragma max_page_count = 1');
  const saving = queue.add(aRun({ replay: new Uint8Array(50_000) }));
  await until(() => outcomes.includes('retried'));
  expect(await database.rows('select id from runs')).toEqual([]);

  await database.rows('pragma max_page_count = 10000');
  expect(await saving).toMatchObject({ rank: 1 });
});

test('no query of a board or a rank reads all runs, or sorts them', async () => {
  const database = await place().database();
  const run = aRun({ bestLapMs: 80_000 });
  await saveRuns(database, [run]);
  const row = (await findRun(database.queries, run.id))!;
  const nodes = [];
  const watched = database.queries.withPlugin({
    transformQuery: ({ node }) => (nodes.push(node), node),
    transformResult: async ({ result }) => result,
  });
  for (const board of ['distance', 'lap'] as const) {
    await readBoard(watched, board);
    await rankOf(watched, board, row);
  }
  await dropUnlistedReplays(watched);

  const steps: string[] = [];
  for (const node of nodes) {
    const query = database.queries.getExecutor().compileQuery(node, { queryId: '' });
    const plan = { ...query, sql: `explain query plan ${query.sql}` };
    steps.push(...(await database.queries.executeQuery(plan)).rows.map((step) => step.detail));
  }
  expect(steps.filter((step) => /^SCAN (runs$|tallies)|TEMP B-TREE/.test(step))).toEqual([]);
  expect(steps.join()).toMatch(/runs_by_distance \(score=\? AND .*finished_at/);
});

test('an unusable folder or file is refused in one sentence, and left as it is', async () => {
  const { location, store } = place();
  const file = sqliteFile(location.dataFolder);
  const notes = 'Not a database, but somebody’s notes. '.repeat(50);
  writeFileSync(file, notes);
  await expect(store()).rejects.toMatchObject({
    message: `Cannot use the database ${file}: file is not a database.`,
  });
  expect(readFileSync(file, 'utf8')).toBe(notes);
  await expect(openDatabase({ dataFolder: join(file, 'data') })).rejects.toThrow(/not a directory/);
});

test.each([
  ['postgres://ada:hunter2@127.0.0.1:PORT/db?password=hunter2', /ECONNREFUSED/],
  ['postgres://127.0.0.1:PORT/hunter2@127.0.0.1/db', /percent-encoded/],
  ['mysql://ada:hunter2@127.0.0.1:PORT/db', /must look like postgres:/],
  ['password=hunter2', /must look like postgres:/],
])('the refusal of %s holds no password', async (url, reason) => {
  const databaseUrl = url.replace('PORT', String(await freePort()));
  const { message } = await openDatabase({ dataFolder: '', databaseUrl }).catch((error) => error);
  expect(message).toMatch(reason);
  expect(message).not.toMatch(/hunter2|\n/);
});
