import { readdirSync } from 'node:fs';
import { leaderboard } from '../../../server/storage/version-1.ts';
import { readBoard } from '../../../server/storage/boards.ts';
import { saveMatches } from '../../../server/storage/saving.ts';
import { until } from '../../support/wait.ts';
import { aMatch, aRun, cleanUp, DISTANCE, onBothDatabases, storeProcess } from './fixtures.ts';

afterEach(cleanUp);

onBothDatabases((empty) => {
  test('names and replays come back as they went in, and a bad result holds up no other', async () => {
    const store = await (await empty()).store();
    const names = [`'); drop --`, '$1 ? \\ "', '走り屋👨‍👩‍👧', '007', 'null'];
    const replay = Uint8Array.from({ length: 70_000 }, (_, index) => index);
    const saves = names.map((name) => store.save(aRun({ name, replay })));
    const fraction = store.save(aRun({ distance: 1.5 }));
    const unplaced = store.save(aMatch('darts', [{ place: 0 }]));
    const last = store.save(aRun({ name: 'Last' }));
    await expect(fraction.stored).rejects.toThrow('"distance" must be a whole number, and is 1.5.');
    await expect(unplaced.stored).rejects.toThrow(/check constraint/i);
    expect(await last.stored).toMatchObject({ replayId: last.matchId, ranks: [{ distance: 6 }] });

    expect((await store.board(leaderboard('distance'))).map((entry) => entry.name)).toEqual([
      ...names,
      'Last',
    ]);
    expect(await store.board(leaderboard('lap'))).toEqual([]);
    expect(Buffer.from((await store.replay(saves[1]!.matchId))!.file).equals(replay)).toBe(true);
    for (const id of ['0123456789abcdef', "' or 1=1", '\0', '']) {
      expect(await store.replay(id)).toBeUndefined();
      expect(await store.latestResult(id)).toBeUndefined();
    }
    expect(store.outcomes.filter((outcome) => outcome === 'stored')).toHaveLength(6);
    expect(await store.close(5000)).toBe(2);
  });

  test('a room code is kept until it expires or is forgotten, in the order of the calls', async () => {
    const { store: open, database } = await empty();
    const { codes } = await open();
    const expiresAt = Date.now() + 3_600_000;
    const kept = { code: 'ABCDEF', game: 'darts', options: { laps: 3, wet: true }, expiresAt };
    await codes.keep({ ...kept, code: 'OLDOLD', expiresAt: Date.now() - 1 });
    expect(await codes.find('OLDOLD')).toBeUndefined();
    const answers = await Promise.all([
      codes.keep({ ...kept, game: 'spacewar' }),
      codes.keep(kept),
      codes.find('ABCDEF'),
      codes.forget('ABCDEF'),
      codes.find('ABCDEF'),
    ]);
    expect(answers).toEqual([undefined, undefined, kept, undefined, undefined]);
    expect(await (await database()).rows('select code from room_codes')).toEqual([]);
  });

  test('processes that start together migrate once, and rank among all their runs', async () => {
    const { location, database } = await empty();
    const writers = [1, 2, 3].map((first) =>
      storeProcess(
        location,
        `for (let score = ${first}; score <= 45; score += 3) await store.save(run(score)).stored;
         await store.close(5000);`,
      ),
    );
    for (const writer of await Promise.all(writers)) {
      expect(writer).toMatchObject({ errors: '', ending: 0 });
    }

    const opened = await database();
    expect(await opened.rows('select version from migrations')).toEqual([
      { version: 1 },
      { version: 2 },
      { version: 3 },
    ]);
    const onBoard = await opened.rows(`select score from board_entries
      join match_replays using (match_seq) where spare_from is null order by 1`);
    expect(onBoard).toEqual(Array.from({ length: 30 }, (_, index) => ({ score: 16 + index })));
    expect(await saveMatches(opened, [aRun({ distance: 1, at: '2999' })])).toMatchObject([
      { ranks: [{ distance: 46 }] },
    ]);
  });

  test('a save that has resolved survives kill -9', async () => {
    const { location, database } = await empty();
    const body = `await store.save(run(42)).stored; process.kill(process.pid, 'SIGKILL');`;
    expect(await storeProcess(location, body)).toMatchObject({ ending: 'SIGKILL' });
    expect(await readBoard((await database()).queries, DISTANCE)).toMatchObject([
      { score: 42, replayId: expect.any(String) },
    ]);
  });

  test('behind a lock it still opens and reads, and its results wait and are stored once', async () => {
    const { lock, store: open, location } = await empty();
    const unlock = await lock();
    const store = await open();
    const saves = [3, 2, 1].map((distance) => store.save(aRun({ distance })).stored);
    expect(await store.board(leaderboard('distance'))).toEqual([]);
    // PostgreSQL waits for a lock for longer than is worth a test's time.
    if (!location.databaseUrl) await until(() => store.outcomes.includes('retried'));
    expect(store.waiting).toBe(3);

    await unlock();
    expect((await Promise.all(saves)).map(({ ranks }) => ranks[0].distance)).toEqual([1, 2, 3]);
    expect(await store.board(leaderboard('distance'))).toHaveLength(3);
    expect(store.waiting).toBe(0);
  });

  test('closing stores what waits, or at its deadline leaves it for the next start', async () => {
    const { lock, location, store: open } = await empty();
    const unsaved = () => readdirSync(location.dataFolder).filter((name) => /unsaved/.test(name));
    const closing = (distance, deadlineMs) =>
      storeProcess(
        location,
        `store.save(run(${distance})).stored.then(() => 'stored', String).then(console.log);
         console.log(await store.close(${deadlineMs}), 'lost');`,
      );
    expect(await closing(2, 30_000)).toEqual({ output: 'stored\n0 lost\n', errors: '', ending: 0 });
    expect(unsaved()).toEqual([]);

    const unlock = await lock();
    expect(await closing(1, 50)).toEqual({
      output: expect.stringMatching(/waits for the next start.\n0 lost\n$/),
      errors: '',
      ending: 0,
    });
    await unlock();
    const next = await open();
    await until(() => unsaved().length === 0);
    const board = await next.board(leaderboard('distance'));
    expect(board).toMatchObject([{ score: 2 }, { score: 1 }]);
    expect([...(await next.replay(board[1]!.replayId!))!.file]).toEqual([7]);
  });

  test('a store from a newer release is refused', async () => {
    const { database } = await empty();
    await (await database()).rows('insert into migrations values (99)');
    await expect(database()).rejects.toThrow(/written by a newer Coinop \(database version 99\)/);
  });
});
