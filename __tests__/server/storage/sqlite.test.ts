import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readBoard } from '../../../server/storage/boards.ts';
import { openDatabase } from '../../../server/storage/database.ts';
import { latestResult } from '../../../server/storage/stored-matches.ts';
import { readPlayerBoard } from '../../../server/storage/player-boards.ts';
import { createPlayer } from '../../../server/storage/players/devices.ts';
import { readProfile } from '../../../server/storage/players/profiles.ts';
import { readReplay } from '../../../server/storage/replays.ts';
import { saveMatches } from '../../../server/storage/saving.ts';
import { sqliteFile } from '../../../server/storage/sqlite.ts';
import { ROOT } from '../../support/server.ts';
import { until } from '../../support/wait.ts';
import { aQueue, aRun, cleanUp, DISTANCE, keptLog, manyRuns, place, runBy } from './fixtures.ts';

afterEach(cleanUp);

const ADA = { name: 'Ada', secretHash: 'hash', label: '', address: '192.0.2.1' };

test('while the database is full a result waits, and is stored once there is room', async () => {
  const database = await place().database();
  const log = keptLog();
  const queue = aQueue((matches) => saveMatches(database, matches), { log });
  await database.rows('pragma max_page_count = 1');
  const saving = queue.add(aRun({ replay: new Uint8Array(50_000) }));
  await until(() => queue.outcomes.includes('retried'));
  expect(await database.rows('select id from matches')).toEqual([]);
  expect(log.lines).toMatchObject([{ cause: 'database or disk is full' }]);

  await database.rows('pragma max_page_count = 10000');
  expect(await saving).toMatchObject({ ranks: [{ distance: 1 }] });
});

test('no query of a save or a read goes through a whole table that grows', async () => {
  const database = await place().database();
  await saveMatches(database, manyRuns(30));
  const nodes = [];
  // Subqueries pass through `transformQuery` too, but only whole queries have a result.
  const asked = new Map();
  const plugin = {
    transformQuery: ({ node, queryId }) => (asked.set(queryId, node), node),
    transformResult: async ({ result, queryId }) => (nodes.push(asked.get(queryId)), result),
  };
  const write = (work) => database.write((queries) => work(queries.withPlugin(plugin)));
  const player = await write((queries) => createPlayer(queries, ADA));
  await saveMatches(database, [runBy(player, { distance: 20 })]);
  const run = runBy(player, { distance: 30, lap: 80_000 });
  await saveMatches({ ...database, write }, [run], 0);
  const watched = database.queries.withPlugin(plugin);
  await readBoard(watched, DISTANCE);
  await readPlayerBoard(watched, { ...DISTANCE, period: 'week', limit: 9, around: player.id });
  await readProfile(watched, player.id);
  await readReplay(watched, run.id);
  await latestResult(watched, run.standings[0].sessionId);

  const steps: string[] = [];
  for (const node of nodes) {
    const query = database.queries.getExecutor().compileQuery(node, { queryId: '' });
    const plan = { ...query, sql: `explain query plan ${query.sql}` };
    steps.push(...(await database.queries.executeQuery(plan)).rows.map((step) => step.detail));
  }
  const scans = steps.filter((step) =>
    /^SCAN (match|standings|board_|runs|tallies|players|appearances|entry USING)/.test(step),
  );
  expect(scans).toEqual([]);
  expect(steps.join()).toMatch(/board_entries_in_order \([^)]*sort_key=\? AND \(?finished_at/);
});

test('a file that cannot be written is refused at the start', async () => {
  const { location, store } = place();
  const file = sqliteFile(location.dataFolder);
  // Permissions do not bind root. An unknown "write version" makes SQLite treat it as read-only.
  const bytes = readFileSync(join(ROOT, '__tests__/fixtures/stores/version-2.sqlite'));
  bytes.set([3, 2], 18);
  writeFileSync(file, bytes);
  await expect(store()).rejects.toMatchObject({
    message: `Cannot use the database ${file}: attempt to write a readonly database.`,
  });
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
