import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sql } from 'kysely';
import { leaderboard } from '../../../server/storage/version-1.ts';
import { readPostgresUrl } from '../../../server/storage/postgres-url.ts';
import { connectPostgres } from '../../../server/storage/postgres.ts';
import { saveMatches } from '../../../server/storage/saving.ts';
import {
  queryPostgres,
  selfSigned,
  startPgBouncer,
  startPostgres,
  startRelay,
  type TestPostgres,
} from '../../support/postgres.ts';
import { describeWith } from '../../support/programs.ts';
import { until } from '../../support/wait.ts';
import { aQueue, aRun, atCleanUp, cleanUp, manyRuns, place, tracked } from './fixtures.ts';

afterEach(cleanUp);

const rankOf = ({ ranks }) => ranks[0].distance;

describeWith('postgres')('PostgreSQL', () => {
  let postgres: TestPostgres;
  beforeAll(async () => void (postgres = await startPostgres()));
  afterAll(() => postgres.stop());

  /** A database that has its tables. */
  async function migrated() {
    const url = await postgres.createDatabase();
    return { url, name: new URL(url).pathname.slice(1), ...(await place(url).database()) };
  }

  describe('after a failover', () => {
    /** The first try at a second run goes silent, before or after the database commits it. */
    test.each(['during', 'after'])(
      'a connection that goes silent %s a write is replaced',
      async (when) => {
        const direct = await migrated();
        const { relay, url } = await startRelay(direct.url);
        const database = tracked(connectPostgres(readPostgresUrl(url), 1000));
        atCleanUp(() => relay.close());
        let fault;
        const write = (work) =>
          database.write(async (queries) => {
            const result = await work(queries);
            if (fault === 'after') await sql`commit`.execute(queries);
            if (fault) relay.silence();
            // The old connections stay lost. New ones get through.
            relay.restore();
            fault = undefined;
            return result;
          });
        const queue = aQueue((matches) => saveMatches({ ...database, write }, matches));
        await queue.add(aRun({ distance: 2 }));

        fault = when;
        expect(rankOf(await queue.add(aRun({ distance: 1 })))).toBe(2);
        expect(queue.outcomes).toContain('retried');
        expect(await direct.rows('select id from matches')).toHaveLength(2);
      },
    );

    test('a connection to what is now a read-only server is replaced', async () => {
      const direct = await migrated();
      const { relay, url } = await startRelay(direct.url);
      atCleanUp(() => relay.close());
      const store = await place(url).store();
      await store.save(aRun({ distance: 2 })).stored;
      const setReadOnly = (value) =>
        queryPostgres(
          direct.url.replace(direct.name, 'postgres'),
          `alter database ${direct.name} set default_transaction_read_only = ${value}`,
        );
      // A connection keeps for good the setting that it began with.
      await setReadOnly('on');
      relay.cut();
      relay.restore();
      const kept = {
        code: 'ABCDEF',
        game: 'darts',
        options: {},
        expiresAt: Date.now() + 3_600_000,
      };
      await until(() => store.codes.keep(kept).catch((error) => /read-only/.test(error.message)));
      const saving = store.save(aRun({ distance: 1 })).stored;
      // The first may be the connection that was cut.
      await until(() => store.outcomes.filter((outcome) => outcome === 'retried').length >= 2);

      await setReadOnly('off');
      expect(rankOf(await saving)).toBe(2);
      await until(() =>
        store.codes.keep(kept).then(
          () => true,
          () => false,
        ),
      );
    });
  });

  test('through a crash of the database, results wait and the last board is served', async () => {
    const { store: open, lock } = place(await postgres.createDatabase());
    const store = await open();
    const { replayId } = await store.save(aRun({ distance: 9 })).stored;
    const before = await store.board(leaderboard('distance'));
    // The lock keeps the first save in mid-transaction when the database goes.
    const unlock = await lock();
    const saves = [store.save(aRun({ distance: 8 })).stored];
    await store.board(leaderboard('lap'));
    await postgres.down();
    await expect(unlock()).rejects.toThrow();
    saves.push(store.save(aRun({ distance: 7 })).stored);
    await until(() => store.outcomes.includes('retried'));
    expect(await store.board(leaderboard('distance'))).toEqual(before);
    await expect(store.replay(replayId!)).rejects.toThrow();
    await expect(store.codes.find('ABCDEF')).rejects.toThrow();

    await postgres.up();
    expect((await Promise.all(saves)).map(rankOf)).toEqual([2, 3]);
    expect((await store.board(leaderboard('distance'))).map((entry) => entry.score)).toEqual([
      9, 8, 7,
    ]);
  });

  test('a database that is read-only, or that the user may not change, is refused at the start', async () => {
    const { url, name, rows } = await migrated();
    await rows('create role reader login');
    await rows('grant select, insert on all tables in schema public to reader');
    await expect(place(url.replace('coinop', 'reader')).database()).rejects.toThrow(
      /permission denied for table matches\.$/,
    );
    await rows(`alter database ${name} set default_transaction_read_only = on`);
    await expect(place(url).database()).rejects.toThrow(/in a read-only transaction\.$/);
  });

  test('a database that does not exist is named, and the password is not', async () => {
    const url = (await postgres.createDatabase()) + '_missing';
    await expect(place(url).store()).rejects.toMatchObject({
      message: expect.stringMatching(
        /^Cannot use the database postgres:\/\/127[\d.:]+\/\w+: database "\w+" does not exist\.$/,
      ),
    });
  });

  test('a URL may name a socket, and have spaces round it', async () => {
    const { url, name } = await migrated();
    const { folder, port } = postgres;
    const isOnSocket = async (typed) => {
      const { rows } = await place(typed).database();
      return (await rows('select inet_server_addr() is null as yes'))[0].yes;
    };
    expect(await isOnSocket(` ${url}\n`)).toBe(false);
    for (const typed of [
      `postgres://coinop@/${name}?host=${folder}&port=${port}`,
      `postgresql://coinop:100% sure@:${port}/${name}?host=${folder}&sslmode=require`,
      `postgres://?host=${folder}&port=${port}&user=coinop&dbname=${name}`,
      `postgres://coinop@${encodeURIComponent(folder)}:${port}/${name}`,
    ]) {
      expect(await isOnSocket(typed)).toBe(true);
    }
  });

  describeWith('pgbouncer')('behind PgBouncer in transaction mode', () => {
    test('two processes migrate, take turns and read, and leave no setting behind', async () => {
      const bouncer = await startPgBouncer(postgres, await postgres.createDatabase());
      atCleanUp(bouncer.stop);
      const { store: open } = place(bouncer.url);
      const stores = await Promise.all([open(), open()]);
      await Promise.all(
        stores.map(async (store) => {
          for (const run of manyRuns(5)) await store.save(run).stored;
        }),
      );
      const board = await stores[0].board(leaderboard('distance'));
      expect(board.map((entry) => entry.score)).toEqual([5, 5, 4, 4, 3, 3, 2, 2, 1, 1]);
      expect((await stores[1].replay(board[0]!.replayId!)).file).toHaveLength(4);
      expect(await queryPostgres(bouncer.url, 'show lock_timeout')).toEqual([
        { lock_timeout: '0' },
      ]);
    });
  });

  describeWith('openssl')('sslmode', () => {
    /** Whether the connection is encrypted, or why there is none. */
    const outcome = (url) =>
      place(url)
        .database()
        .then(({ rows }) => rows('select ssl from pg_stat_ssl where pid = pg_backend_pid()'))
        .then(([{ ssl }]) => (ssl ? 'encrypted' : 'plain'), String);

    test('on a server without TLS, only a mode that insists is refused', async () => {
      const { url } = await migrated();
      expect(await outcome(`${url}?sslmode=prefer`)).toBe('plain');
      expect(await outcome(`${url}?sslmode=require`)).toMatch(/does not support SSL/);
    });

    test('with a self-signed certificate, each mode means what it means to psql', async () => {
      const { url, rows } = await migrated();
      const [own, other] = ['server', 'other'].map((name) => selfSigned(postgres.folder, name));
      const rules = join(postgres.folder, 'pg_hba.conf');
      const before = readFileSync(rules, 'utf8');
      writeFileSync(rules, `hostnossl all strict all reject\n${before}`);
      await rows('create role strict login superuser');
      await rows('alter system set ssl = on');
      await rows('select pg_reload_conf()');
      await until(async () => (await outcome(`${url}?sslmode=require`)) === 'encrypted');

      const named = url.replace('127.0.0.1', 'localhost');
      const strict = url.replace('coinop', 'strict');
      for (const [typed, expected] of [
        [url, /^encrypted/],
        [`${url}?sslmode=disable`, /^plain/],
        [`${url}?sslmode=allow`, /^plain/],
        [`${strict}?sslmode=allow`, /^encrypted/],
        [`${strict}?sslmode=disable`, /pg_hba.conf rejects/],
        [`${url}?sslmode=require&sslrootcert=${other}`, /self-signed certificate/],
        [`${url}?sslmode=verify-ca&sslrootcert=${own}`, /^encrypted/],
        [`${url}?sslmode=verify-ca&sslrootcert=${other}`, /self-signed certificate/],
        [`${url}?sslmode=verify-full&sslrootcert=${own}`, /does not match/],
        [`${named}?sslmode=verify-full&sslrootcert=${own}`, /^encrypted/],
        [`${named}?sslmode=verify-full`, /self-signed certificate/],
      ]) {
        expect([typed, await outcome(typed)]).toEqual([typed, expect.stringMatching(expected)]);
      }
    });
  });
});
