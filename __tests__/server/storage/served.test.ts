import { copyFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { sqliteFile } from '../../../server/storage/sqlite.ts';
import { coinop } from '../../cli/run-cli.ts';
import { driving } from '../../support/operator.ts';
import { startPostgres, startRelay } from '../../support/postgres.ts';
import { describeWith } from '../../support/programs.ts';
import { ROOT, startServer } from '../../support/server.ts';
import { until } from '../../support/wait.ts';
import { aMatch, aRun, atCleanUp, cleanUp, place } from './fixtures.ts';

afterEach(cleanUp);

async function serving(options) {
  const server = await startServer(options);
  atCleanUp(() => server.stop());
  return server;
}

test("a version 1 store's boards verify, and any game's result and replay are served", async () => {
  const { location, store: open } = place();
  const fixture = join(ROOT, '__tests__/fixtures/stores/version-1.sqlite');
  copyFileSync(fixture, sqliteFile(location.dataFolder));
  const server = await serving({ data: location.dataFolder });
  const store = await open();
  const duel = aMatch('spacewar', [{}, { sessionId: 'Ab_9-xyz0' }], { ending: 'won' });
  const { matchId, stored } = store.save(duel);
  await Promise.all([stored, store.save(aRun({ distance: 99_999, variant: 'oval' })).stored]);

  expect(await coinop('verify', server.url)).toMatchObject({ code: 0 });
  expect(await server.json('/api/leaderboards/distance')).toHaveLength(30);
  expect(await server.json('/api/sessions/Ab_9-xyz0/result')).toEqual({
    matchId,
    game: 'spacewar',
    variant: '',
    ending: 'won',
    place: 2,
    scores: {},
    ranks: {},
    replayId: matchId,
    at: expect.stringMatching(/^\d{4}-.*Z$/),
  });
  const replay = await fetch(`${server.url}/api/replays/${matchId}`);
  expect([...new Uint8Array(await replay.arrayBuffer())]).toEqual([...duel.replay]);
  for (const path of [
    'sessions/nobody/result',
    'sessions/%00/result',
    'replays/0123456789abcdef',
  ]) {
    expect(await server.json(`/api/${path}`)).toMatchObject({ error: 'not_found' });
  }
});

describeWith('postgres')('with PostgreSQL far away', () => {
  test('SIGTERM stores every live run, once', async () => {
    const postgres = await startPostgres();
    atCleanUp(postgres.stop);
    const { location, database: open, store } = place(await postgres.createDatabase());
    const database = await open();
    const { relay, url } = await startRelay(location.databaseUrl!, { roundTripMs: 10 });
    atCleanUp(() => relay.close());
    const flags = ['--database', url, '--drain-seconds', '0'];
    const server = await serving({ data: location.dataFolder, flags });
    const join = () => driving(server.client.joinOrCreate('car_race'));
    const racers = await Promise.all(Array.from({ length: 42 }, join));

    server.process.kill('SIGTERM');
    expect(await server.exited).toBe(0);
    expect(server.output()).not.toMatch(/not stored/);
    await until(() => racers.every((racer) => racer.closed));
    const told = racers.map((racer) => [racer.sessionId, racer.received('run_over')[0].score]);
    // On a machine that stalls, some may have gone by way of the file and the next start.
    await store();
    await until(() => readdirSync(location.dataFolder).length === 0);
    const stored = await database.rows(`select session_id, score
      from standings join board_entries using (match_seq) where board = 'distance'`);
    expect(stored.map(Object.values).sort()).toEqual(told.filter(([, score]) => score > 0).sort());
  });
});
