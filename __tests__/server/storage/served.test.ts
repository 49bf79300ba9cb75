import { copyFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { sqliteFile } from '../../../server/storage/sqlite.ts';
import { coinop } from '../../cli/run-cli.ts';
import { driving } from '../../support/operator.ts';
import { startPostgres, startRelay, type TestPostgres } from '../../support/postgres.ts';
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

describeWith('postgres')('SIGTERM with live runs', () => {
  let postgres: TestPostgres;
  beforeAll(async () => void (postgres = await startPostgres()));
  afterAll(() => postgres.stop());

  /** A server whose database is behind a relay. */
  async function farFromItsDatabase(roundTripMs: number) {
    const direct = place(await postgres.createDatabase());
    await direct.database();
    const { dataFolder, databaseUrl } = direct.location;
    const { relay, url } = await startRelay(databaseUrl!, { roundTripMs });
    atCleanUp(() => relay.close());
    const flags = ['--database', url, '--drain-seconds', '0'];
    const server = await serving({ data: dataFolder, flags });

    /** Stops it under this many racers, and returns the score that each was told. */
    async function stopUnder(count: number) {
      const join = () => driving(server.client.joinOrCreate('car_race'));
      const racers = await Promise.all(Array.from({ length: count }, join));
      server.process.kill('SIGTERM');
      await until(() => racers.every((racer) => racer.closed));
      return racers.map((racer) => [racer.sessionId, racer.received('run_over')[0].score]);
    }

    /** What a next start has, by session. */
    async function storedScores() {
      await direct.store();
      await until(() => readdirSync(dataFolder).length === 0);
      const rows = await (
        await direct.database()
      ).rows(
        `select session_id, score from standings join board_entries using (match_seq)
         where board = 'distance'`,
      );
      return rows.map(Object.values).sort();
    }
    return { server, relay, stopUnder, storedScores };
  }

  const scored = (told) => told.filter(([, score]) => score > 0).sort();

  test('stores every run in a database that is far away', async () => {
    const { server, stopUnder, storedScores } = await farFromItsDatabase(10);
    const told = await stopUnder(42);
    expect(await server.exited).toBe(0);
    expect(await storedScores()).toEqual(scored(told));
    expect(server.output()).not.toMatch(/not stored/);
  });

  test('while the database is away, leaves every run for the next start', async () => {
    const { server, relay, stopUnder, storedScores } = await farFromItsDatabase(0);
    relay.cut();
    const told = await stopUnder(3);
    expect(await server.exited).toBe(0);
    expect(server.output()).toMatch(/Results wait in a file for the next start/);
    expect(server.output()).not.toMatch(/not stored/);
    expect(await storedScores()).toEqual(scored(told));
  });
});
