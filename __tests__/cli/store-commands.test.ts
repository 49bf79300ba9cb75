import { readdirSync } from 'node:fs';
import { readBoard } from '../../server/storage/boards.ts';
import { keepCode } from '../../server/storage/codes.ts';
import { saveMatches } from '../../server/storage/saving.ts';
import { aMatch, aRun, cleanUp, DISTANCE, manyRuns, place } from '../server/storage/fixtures.ts';
import { startPostgres } from '../support/postgres.ts';
import { describeWith } from '../support/programs.ts';
import { coinop } from './run-cli.ts';

afterEach(cleanUp);

test('remove-run takes a link, an id or a place, as typed, while the store is open', async () => {
  const { location, database: open } = place();
  const remove = (run) => coinop('remove-run', run, '--data', location.dataFolder);
  expect(await remove('lap:1')).toMatchObject({
    code: 1,
    err: expect.stringMatching(/^error: There is no store at .*\n$/),
  });
  expect(readdirSync(location.dataFolder)).toEqual([]);

  const database = await open();
  const runs = [3, 2, 1].map((distance) => aRun({ distance, name: `N${distance}` }));
  const duel = aMatch('spacewar', [{ name: 'Ada' }, { name: 'Bob' }]);
  await saveMatches(database, [...runs, duel]);
  const results = await Promise.all(
    [`http://127.0.0.1/replay/${runs[2]!.id}`, ' Distance：１', duel.id, 'lap:1', 'N2'].map(remove),
  );
  expect(results.map(({ code, out, err }) => [code, out + err])).toEqual([
    [0, 'Removed the run of N1: 1 m at 2026-01-01T00:00:00.000Z.\n'],
    [0, 'Removed the run of N3: 3 m at 2026-01-01T00:00:00.000Z.\n'],
    [0, 'Removed the spacewar match of Ada, Bob at 2026-01-01T00:00:00.000Z.\n'],
    [1, 'error: The lap board has no entry at rank 1.\n'],
    [1, expect.stringMatching(/^error: Name the run by/)],
  ]);
  expect(await readBoard(database.queries, DISTANCE)).toMatchObject([{ rank: 1, name: 'N2' }]);
});

describeWith('postgres')('copy-store', () => {
  let postgres;
  beforeAll(async () => void (postgres = await startPostgres()));
  afterAll(() => postgres.stop());

  test('copies results, boards and codes, and can be run again', async () => {
    const url = await postgres.createDatabase();
    const sqlite = place();
    const from = await sqlite.database();
    await saveMatches(from, [
      aMatch('darts', [{ scores: { points: -3 } }, { sessionId: '', scores: { points: 8 } }]),
      aMatch('spacewar', [{}, {}], { replay: null }),
      ...manyRuns(508, (index) => ({ distance: 1 + (index % 40), lap: index % 7 })),
    ]);
    const code = { code: 'ABCDEF', game: 'darts', options: { laps: 3 }, expiresAt: 2e12 };
    await keepCode(from.queries, code);
    const copy = () =>
      coinop('copy-store', '--data', sqlite.location.dataFolder, '--database', url);
    expect(await copy()).toMatchObject({ code: 0, out: 'Runs copied: 510. Already there: 0.\n' });

    await saveMatches(from, [aRun({ distance: 999 })]);
    await keepCode(from.queries, { ...code, expiresAt: 3e12 });
    expect(await copy()).toMatchObject({ code: 0, out: 'Runs copied: 1. Already there: 510.\n' });

    const to = await place(url).database();
    // Spare replays are laid down anew, so only whether one is spare stays the same.
    const plain = ({ file, spare_from, ...row }) =>
      JSON.stringify([row, file && [...new Uint8Array(file)], spare_from === null]);
    // Those of players are in __tests__/server/storage/players.test.ts.
    const tables = (await from.queries.introspection.getTables()).filter(({ name }) =>
      /^(match|standings|board_|runs|replays|tallies|imported|room_|migrations)/.test(name),
    );
    expect(tables.length).toBeGreaterThan(9);
    for (const { name } of tables) {
      const rowsOf = async ({ rows }) => (await rows(`select * from ${name}`)).map(plain).sort();
      const expected = await rowsOf(from);
      expect([name, expected]).not.toEqual([name, []]);
      expect([name, await rowsOf(to)]).toEqual([name, expected]);
    }
  });
});
