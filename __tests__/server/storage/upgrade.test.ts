import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { sql } from 'kysely';
import { leaderboard } from '../../../server/storage/version-1.ts';
import { removeMatch } from '../../../server/storage/maintenance.ts';
import { readPostgresUrl } from '../../../server/storage/postgres-url.ts';
import { connectPostgres } from '../../../server/storage/postgres.ts';
import { connectSqlite, sqliteFile } from '../../../server/storage/sqlite.ts';
import { ROOT } from '../../support/server.ts';
import {
  aMatch,
  aRun,
  cleanUp,
  manyRuns,
  onBothDatabases,
  place,
  runBy,
  tracked,
} from './fixtures.ts';
import { version1Process } from './version-1-process.ts';

afterEach(cleanUp);

const fixture = (version) => join(ROOT, `__tests__/fixtures/stores/version-${version}`);

/** Puts a frozen store in place, and returns a connection that has not upgraded it. */
async function restore(version, { dataFolder, databaseUrl }) {
  const folder = databaseUrl ? place().location.dataFolder : dataFolder;
  copyFileSync(`${fixture(version)}.sqlite`, sqliteFile(folder));
  const file = tracked(connectSqlite(folder));
  if (!databaseUrl) return file;

  const postgres = tracked(connectPostgres(readPostgresUrl(databaseUrl)));
  for (const each of await file.rows('select * from sqlite_master where sql is not null')) {
    await postgres.rows(each.sql.replace(' blob ', ' bytea '));
    const rows = each.type === 'table' ? await file.rows(`select * from ${each.name}`) : [];
    const values = rows.map((row) => (row.file ? { ...row, file: Buffer.from(row.file) } : row));
    if (rows.length > 0) await postgres.queries.insertInto(each.name).values(values).execute();
  }
  return postgres;
}

const hex = (file) => Buffer.from(file).toString('hex');

onBothDatabases((empty) => {
  test.each([
    [1, 'select run_id as id, file from replays'],
    [2, 'select id, file from match_replays join matches on seq = match_seq'],
    [3, 'select id, file from match_replays join matches on seq = match_seq'],
  ])('a store written by version %i opens whole', async (version, everyReplay) => {
    const expected = JSON.parse(readFileSync(`${fixture(version)}.json`, 'utf8'));
    const { location, store: open } = await empty();
    const replays = await (await restore(version, location)).rows(everyReplay);
    const store = await open();

    for (const board of ['distance', 'lap'] as const) {
      expect((await store.board(leaderboard(board))).map(Object.values).map(String)).toEqual(
        expected[board],
      );
      const rows = await store.playerBoard({ ...leaderboard(board), period: 'all' });
      const released = (await store.board(leaderboard(board))).filter((row) => row.replayId);
      expect(rows.slice(0, released.length)).toEqual(
        released.map((row, index) => ({ ...row, rank: index + 1, playerId: null })),
      );
      for (const { replayId } of rows) expect(await store.replay(replayId)).toBeDefined();
    }
    expect(replays.length).toBeGreaterThanOrEqual(30);
    for (const { id, file } of replays) expect(hex((await store.replay(id)).file)).toBe(hex(file));
    for (const [sessionId, result] of Object.entries(expected.sessions ?? {})) {
      expect(await store.latestResult(sessionId)).toEqual(result);
    }
    for (const kept of expected.codes ?? [])
      expect(await store.codes.find(kept.code)).toEqual(kept);
    for (const player of expected.players ?? []) {
      expect(await store.call('dossier', { playerId: player.id })).toMatchObject(player);
    }
    const { ranks } = await store.save(aRun({ distance: 0 })).stored;
    expect(ranks).toEqual([{ distance: expected.runs + 1 }]);
  });

  test('a version 1 process on the same database sees our runs, and we see its', async () => {
    const { location, store: open } = await empty();
    const old = version1Process(await restore(1, location));
    const store = await open();
    const others = [aRun({ distance: 99_999, variant: 'oval' }), aMatch('spacewar', [{}, {}])];
    const saves = others.map((match) => store.save(match));
    await Promise.all(saves.map((save) => save.stored));

    // Each beats all before it, but for the fixture's best, so old replays keep leaving the board.
    for (const [index, run] of manyRuns(12, (index) => ({ distance: 500 + 9 * index })).entries()) {
      if (index % 3 === 0) expect((await store.save(run).stored).ranks).toEqual([{ distance: 2 }]);
      else expect(await old.save(run)).toBe(2);
    }
    const board = await store.board(leaderboard('distance'));
    expect(board).toEqual(await old.board());
    for (const { replayId } of board) {
      expect(hex((await store.replay(replayId)).file)).toBe(hex(await old.replay(replayId)));
    }
    for (const { matchId } of saves) expect((await store.replay(matchId)).file).toHaveLength(4);

    const newest = aRun({ distance: 700 });
    await old.save(newest);
    expect(hex((await store.replay(newest.id)).file)).toBe(hex(newest.replay));
    // Version 1 gives the number of the run that is removed to its next one.
    await removeMatch(location, { id: newest.id });
    expect(await old.board()).toEqual(board);
    expect(await old.save(aRun({ distance: 501 }))).toBe(13);
    expect((await store.board(leaderboard('distance')))[12]).toMatchObject({ score: 501 });
  });

  test('a version 1 process adds nothing to the players’ boards, and shows no name that has gone', async () => {
    const { location, store: open } = await empty();
    const old = version1Process(await restore(1, location));
    const store = await open();
    const playerBoard = () => store.playerBoard({ ...leaderboard('distance'), period: 'all' });
    const [early, oldBoard] = [await playerBoard(), await old.board()];
    await old.save(aRun({ distance: 88_888 }));
    expect(await store.board(leaderboard('distance'))).toContainEqual(
      expect.objectContaining({ score: 88_888 }),
    );
    expect(await playerBoard()).toEqual(early);

    const rude = await store.call('createPlayer', {
      name: 'Rude',
      secretHash: 'x',
      label: '',
      address: '',
    });
    const { replayId } = await store.save(runBy(rude, { distance: 99_999 })).stored;
    expect((await old.board())[0]).toMatchObject({ name: 'Rude', replayId });
    const act = (action, details) => store.call('carryOut', { action, details, address: '' });
    await act('rename', { playerId: rude.id, name: 'Polite', lock: true });
    expect((await old.board())[0]).toMatchObject({ name: 'Polite', replayId: null });
    await act('wipe', { playerId: rude.id });
    expect((await old.board()).map((row) => row.score)).toEqual(
      [88_888, ...oldBoard.map((row) => row.score)].slice(0, 30),
    );
    expect(await old.save(aRun({ distance: 90_000 }))).toBe(1);
  });

  test('a version 1 store of more than one batch opens whole', async () => {
    const { location, store: open } = await empty();
    const { queries } = await restore(1, location);
    await sql`with recursive more (n) as (select 35 union all select n + 1 from more where n < 1100)
      insert into runs select n, 'id' || n, 'Bot', 'tsukuba', 'left', 5000, 0, null, 9, '2026'
      from more`.execute(queries);
    const store = await open();
    expect((await store.save(aRun({ distance: 4999 })).stored).ranks).toEqual([{ distance: 1067 }]);
  });
});
