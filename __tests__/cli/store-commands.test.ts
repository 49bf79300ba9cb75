import { readdirSync } from 'node:fs';
import { readBoard } from '../../server/storage/boards.ts';
import { readReplay, saveRuns } from '../../server/storage/runs.ts';
import { startPostgres } from '../support/postgres.ts';
import { describeWith } from '../support/programs.ts';
import { aRun, cleanUp, place } from '../server/storage/fixtures.ts';
import { coinop } from './run-cli.ts';

afterEach(cleanUp);

test('remove-run takes a link or a place, as typed, while the store is open', async () => {
  const { location, database: open } = place();
  const remove = (run) => coinop('remove-run', run, '--data', location.dataFolder);
  expect(await remove('lap:1')).toMatchObject({
    code: 1,
    err: expect.stringMatching(/^error: There is no store at .*\n$/),
  });
  expect(readdirSync(location.dataFolder)).toEqual([]);

  const database = await open();
  const runs = [3, 2, 1].map((score) => aRun({ score, name: `N${score}` }));
  await saveRuns(database, runs);
  const results = await Promise.all(
    [`http://127.0.0.1/replay/${runs[2]!.id}`, ' Distance: 1', 'lap:1', 'N2'].map(remove),
  );
  expect(results.map(({ code, out, err }) => [code, out + err])).toEqual([
    [0, 'Removed the run of N1: 1 m at 2026-01-01T00:00:00.000Z.\n'],
    [0, 'Removed the run of N3: 3 m at 2026-01-01T00:00:00.000Z.\n'],
    [1, 'error: The lap board has no entry at rank 1.\n'],
    [1, expect.stringMatching(/^error: Name the run by/)],
  ]);
  expect(await readBoard(database.queries, 'distance')).toMatchObject([{ rank: 1, name: 'N2' }]);
});

describeWith('postgres')('copy-store', () => {
  let postgres;
  beforeAll(async () => void (postgres = await startPostgres()));
  afterAll(() => postgres.stop());

  test('copies every run, tie and replay, and can be run again', async () => {
    const url = await postgres.createDatabase();
    const sqlite = place();
    const from = await sqlite.database();
    const runs = Array.from({ length: 510 }, (_, index) =>
      aRun({ score: 1 + (index % 40), bestLapMs: index % 7 }),
    );
    await saveRuns(from, runs);
    const copy = () =>
      coinop('copy-store', '--data', sqlite.location.dataFolder, '--database', url);
    expect(await copy()).toMatchObject({ code: 0, out: 'Runs copied: 510. Already there: 0.\n' });

    const late = aRun({ score: 999 });
    await saveRuns(from, [late]);
    expect(await copy()).toMatchObject({ code: 0, out: 'Runs copied: 1. Already there: 510.\n' });

    const to = await place(url).database();
    for (const board of ['distance', 'lap'] as const) {
      expect(await readBoard(to.queries, board)).toEqual(await readBoard(from.queries, board));
    }
    const replays = 'select run_id from replays order by 1';
    expect(await to.rows(replays)).toEqual(await from.rows(replays));
    expect(await readReplay(to.queries, late.id)).toEqual(late.replay);
    const next = aRun({ score: 20, bestLapMs: 3 });
    expect(await saveRuns(to, [next])).toEqual(await saveRuns(from, [next]));
  });
});
