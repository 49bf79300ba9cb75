import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Recovery } from '../../../server/storage/recovery.ts';
import { saveMatches } from '../../../server/storage/saving.ts';
import { claimUnsaved, writeUnsaved } from '../../../server/storage/unsaved-file.ts';
import { until } from '../../support/wait.ts';
import { aMatch, aRun, atCleanUp, cleanUp, keptLog, manyRuns, place } from './fixtures.ts';

afterEach(cleanUp);
afterEach(() => jest.useRealTimers());

async function setUp() {
  const { location, database: open, store } = place();
  const database = await open();
  const folder = location.dataFolder;
  const log = keptLog();
  function recovery(write = (matches) => saveMatches(database, matches)) {
    const made = new Recovery(folder, { write, log });
    atCleanUp(() => made.close());
    return made;
  }
  const files = () => readdirSync(folder).filter((name) => name.startsWith('unsaved'));
  const storedIds = async () => (await database.rows('select id from matches')).map(({ id }) => id);
  return { database, folder, log, recovery, files, storedIds, store };
}

const idsOf = (matches) => matches.map((match) => match.id).sort();

test('the file gives back each result as it was, also after Windows has saved it', async () => {
  const { dataFolder } = place().location;
  const matches = [
    aRun({ name: '走り屋\n"', lap: 5 }),
    aMatch('spacewar', [{}, { sessionId: '' }], { replay: null }),
  ];
  const { file, count } = writeUnsaved(join(dataFolder, 'not', 'made', 'yet'), matches);
  expect(count).toBe(2);
  writeFileSync(file, `\uFEFF${readFileSync(file, 'utf8').replaceAll('\n', '\r\n')}`);
  expect(await claimUnsaved(file)).toMatchObject({ matches, damagedLines: 0 });
  expect(await claimUnsaved(file)).toBeUndefined();
});

test('processes that share a folder store each result once, confirmed before or not', async () => {
  const { database, folder, recovery, files, storedIds, log } = await setUp();
  const runs = manyRuns(9);
  await saveMatches(database, runs.slice(0, 2));
  for (const start of [0, 3, 6]) writeUnsaved(folder, runs.slice(start, start + 3));
  await Promise.all([recovery().run(), recovery().run(), recovery().run()]);
  expect((await storedIds()).sort()).toEqual(idsOf(runs));
  expect(files()).toEqual([]);
  expect(log.lines.filter((line) => line.level !== 'info')).toEqual([]);
});

test('a file that is cut off loses only its last entry, and is set aside', async () => {
  const { folder, recovery, files, storedIds, log } = await setUp();
  const runs = manyRuns(3);
  const { file } = writeUnsaved(folder, runs);
  writeFileSync(file, readFileSync(file).subarray(0, -20));
  await recovery().run();
  await recovery().run();
  expect((await storedIds()).sort()).toEqual(idsOf(runs.slice(0, 2)));
  expect(files()).toEqual([expect.stringMatching(/\.damaged$/)]);
  expect(log.lines).toMatchObject([
    { level: 'info', results: 2 },
    { level: 'error', entries: 1, keptAs: join(folder, files()[0]!) },
  ]);
});

test('a process that ends before it has stored a file leaves it to the next', async () => {
  const { folder, recovery, files, storedIds } = await setUp();
  const runs = manyRuns(2);
  writeUnsaved(folder, runs);
  const first = recovery(() => Promise.reject(new Error('away')));
  const running = first.run();
  await until(() => first.waiting === 2);
  first.close();
  await running;
  expect(files()).toHaveLength(1);
  await recovery().run();
  expect((await storedIds()).sort()).toEqual(idsOf(runs));
});

test('a running process takes up a file that is left after its start', async () => {
  const { folder, recovery, files, storedIds } = await setUp();
  jest.useFakeTimers();
  await recovery().run();
  const run = aRun();
  writeUnsaved(folder, [run]);
  jest.advanceTimersByTime(30_000);
  jest.useRealTimers();
  await until(() => files().length === 0 && storedIds().then((ids) => ids.length > 0));
  expect(await storedIds()).toEqual([run.id]);
});

test('results that fit in neither the database nor a file are counted as lost', async () => {
  const { location, store: open, lock } = place();
  const log = keptLog();
  const store = await open({ log });
  await lock();
  // The open database does not notice that a file has taken its folder's place.
  rmSync(location.dataFolder, { recursive: true });
  writeFileSync(location.dataFolder, '');
  const saves = Promise.allSettled(manyRuns(2).map((run) => store.save(run).stored));
  expect(await store.close(0)).toBe(2);
  await saves;
  const cause = expect.stringMatching(/could not write the result to a file: EEXIST/);
  expect(log.lines.filter(({ level }) => level === 'error')).toMatchObject([{ cause }, { cause }]);
});

test('a result that comes after closing goes to a file too', async () => {
  const { store: open, recovery, storedIds } = await setUp();
  const store = await open();
  await store.close(5000);
  const { matchId, stored } = store.save(aRun());
  await expect(stored).rejects.toThrow('waits for the next start');
  await recovery().run();
  expect(await storedIds()).toEqual([matchId]);
});
