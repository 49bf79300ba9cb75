import { itemAt } from '../../../engine/item-at.ts';
import { randomInt } from '../../../engine/random.ts';
import { readBoard } from '../../../server/storage/boards.ts';
import { removeMatch } from '../../../server/storage/maintenance.ts';
import { latestResult } from '../../../server/storage/stored-matches.ts';
import { readReplay } from '../../../server/storage/replays.ts';
import { saveMatches } from '../../../server/storage/saving.ts';
import { aMatch, aRun, cleanUp, DISTANCE, LAP, manyRuns, onBothDatabases } from './fixtures.ts';

afterEach(cleanUp);

async function keptIds(database) {
  const rows = await database.rows('select id from match_replays join matches on seq = match_seq');
  return new Set(rows.map((row) => row.id));
}

const idsOf = (matches) => new Set(matches.map((match) => match.id));

onBothDatabases((empty) => {
  test('ranks, boards and the replays on them agree with sorting every run', async () => {
    const database = await (await empty()).database();
    const dice = { seed: 5 };
    // Many ties, and either side of the edges of buckets of every width.
    const nearAnEdge = () =>
      itemAt([256, 65_536, 16_777_216], randomInt(dice, 0, 2)) * randomInt(dice, 1, 2) +
      randomInt(dice, -1, 1);
    const runs = [];
    const scoreOf = (run, board) => run.standings[0].scores[board];
    const sorted = (board, sign) =>
      runs
        .filter((run) => scoreOf(run, board))
        .sort((a, b) => sign * (scoreOf(a, board) - scoreOf(b, board)) || a.at.localeCompare(b.at));
    const boards = () => ({ distance: sorted('distance', -1), lap: sorted('lap', 1) });

    for (let round = 0; round < 20; round++) {
      const batch = manyRuns(6, () => ({
        distance: nearAnEdge(),
        lap: randomInt(dice, 0, 1) * nearAnEdge(),
        at: `2026-01-01T00:00:0${randomInt(dice, 0, 3)}.000Z`,
      }));
      runs.push(...batch);
      const expected = batch.map((run) => {
        const [distance, lap] = Object.values(boards()).map((board) => board.indexOf(run) + 1);
        const replayId = Math.min(distance, lap || Infinity) <= 30 ? run.id : null;
        return { isNew: true, replayId, ranks: [{ distance, ...(lap && { lap }) }] };
      });
      expect(await saveMatches(database, batch, 0)).toEqual(expected);
    }

    const listed = [];
    for (const key of [DISTANCE, LAP]) {
      const top = boards()[key.board].slice(0, 30);
      listed.push(...top);
      expect(await readBoard(database.queries, key)).toEqual(
        top.map((run, index) => {
          const [{ name }] = run.standings;
          const score = scoreOf(run, key.board);
          return { rank: index + 1, name, score, at: run.at, replayId: run.id };
        }),
      );
    }
    expect(await keptIds(database)).toEqual(idsOf(listed));
  });

  test('each seat is ranked, at any whole number, but no bot and no duel', async () => {
    const database = await (await empty()).database();
    const points = [-5, 0, 2 ** 53 - 1, 0, -300_000];
    const darts = aMatch('darts', [
      ...points.map((points) => ({ scores: { points, throws: 3 } })),
      { sessionId: '', scores: { points: 99 } },
    ]);
    const duel = aMatch('spacewar', [{ scores: { points: 5 } }, { sessionId: '' }]);
    expect(await saveMatches(database, [darts, duel])).toMatchObject([
      { replayId: darts.id, ranks: [...[4, 2, 1, 3, 5].map((points) => ({ points })), {}] },
      { replayId: duel.id, ranks: [{}, {}] },
    ]);
    const board = await readBoard(database.queries, {
      game: 'darts',
      board: 'points',
      variant: '',
    });
    expect(board.map((entry) => entry.score)).toEqual(points.toSorted((a, b) => b - a));
    expect(await database.rows('select score from board_entries')).toHaveLength(5);
    expect((await readReplay(database.queries, duel.id)).file).toEqual(duel.replay);
  });

  test("a second circuit has its own boards, and leaves the first one's replays", async () => {
    const database = await (await empty()).database();
    const first = manyRuns(30);
    const second = manyRuns(31, (index) => ({ distance: 9000 - index, variant: 'oval' }));
    await saveMatches(database, first, 0);
    const saved = await saveMatches(database, second, 0);
    expect(saved.map(({ ranks }) => ranks[0].distance)).toEqual(
      second.map((_, index) => index + 1),
    );
    expect(await keptIds(database)).toEqual(idsOf([...first, ...second.slice(0, 30)]));
    expect((await readBoard(database.queries, DISTANCE))[0]).toMatchObject({ score: 30 });
  });

  test('replays on no board keep to the budget, and go in the order they became spare', async () => {
    const database = await (await empty()).database();
    const replay = new Uint8Array(100);
    const save = (...matches) => saveMatches(database, matches, 350);
    const duel = () => aMatch('spacewar', [{}, {}], { replay });
    const board = manyRuns(30, (index) => ({ distance: 10 + index, replay }));
    const duels = [duel(), duel(), duel(), duel()];
    await save(...board);
    for (const each of duels) await save(each);
    expect(await keptIds(database)).toEqual(idsOf([...board, ...duels.slice(1)]));

    // The oldest run of all leaves the board, and is the newest spare. Its better has no replay.
    expect(await save(aRun({ distance: 999, replay: null }))).toMatchObject([{ replayId: null }]);
    const late = [duel(), duel()];
    await save(...late);
    expect(await keptIds(database)).toEqual(idsOf([...board, ...late]));
    await save(duel());
    expect(await readReplay(database.queries, board[0].id)).toBeUndefined();
  });

  test('a removed run leaves every rank, and the one that moves up keeps its replay', async () => {
    const { location, database: open } = await empty();
    const database = await open();
    const cheat = aRun({ distance: 9000, lap: 1000 });
    const [bare, spare] = [aRun({ distance: 1, replay: null }), aRun({ distance: 2 })];
    const rest = manyRuns(29, () => ({ distance: 50 }));
    await saveMatches(database, [cheat, bare, spare, ...rest]);

    const removal = await removeMatch(location, { board: LAP, rank: 1 });
    expect(removal).toEqual({ match: { ...cheat, startedAt: undefined }, withoutReplay: 0 });
    expect(await readBoard(database.queries, LAP)).toEqual([]);
    expect(await readReplay(database.queries, cheat.id)).toBeUndefined();
    await saveMatches(database, [aMatch('spacewar', [{}])], 0);
    expect(await keptIds(database)).toEqual(idsOf([spare, ...rest]));

    expect(await removeMatch(location, { id: spare.id })).toMatchObject({ withoutReplay: 1 });
    expect(await saveMatches(database, [aRun({ distance: 51, lap: 2000 })])).toMatchObject([
      { ranks: [{ distance: 1, lap: 1 }] },
    ]);
    await expect(removeMatch(location, { id: cheat.id })).rejects.toThrow('No run or match has');
  });

  test('a match tried again, after its answer was lost, is stored once', async () => {
    const database = await (await empty()).database();
    const run = aRun({ lap: 80_000 });
    const [first] = await saveMatches(database, [run]);
    expect(await saveMatches(database, [run, aRun({ distance: 1 })])).toMatchObject([
      { ...first, isNew: false },
      { ranks: [{ distance: 2 }] },
    ]);
    expect(await database.rows('select id from matches')).toHaveLength(2);
    expect(await database.rows('select id from runs')).toHaveLength(2);
  });

  test('a match whose replay cannot be written leaves nothing behind', async () => {
    const database = await (await empty()).database();
    await database.rows('alter table match_replays rename to elsewhere');
    await expect(saveMatches(database, [aRun()])).rejects.toThrow(/match_replays/);
    expect(await database.rows('select id from matches')).toEqual([]);
    expect(await database.rows('select counts from board_tallies')).toEqual([]);
  });

  test('a batch of 1,000 takes hardly more queries than a batch of one', async () => {
    const database = await (await empty()).database();
    await saveMatches(database, manyRuns(30));
    async function queriesFor(batch) {
      const texts = [];
      const plugin = {
        transformQuery({ node, queryId }) {
          texts.push(database.queries.getExecutor().compileQuery(node, queryId).sql);
          return node;
        },
        transformResult: async ({ result }) => result,
      };
      const write = (work) => database.write((queries) => work(queries.withPlugin(plugin)));
      await saveMatches({ ...database, write }, batch);
      return texts;
    }
    const forOne = await queriesFor([aRun({ distance: 40, lap: 5 })]);
    const thousand = manyRuns(1000, (index) => ({ distance: 50 + index, lap: 9 + index }));
    // Ties take one more, which the plugin sees with its part.
    expect((await queriesFor(thousand)).length).toBeLessThanOrEqual(forOne.length + 2);
    expect(forOne).not.toEqual([]);
  });

  test("a session's latest result is the one that ended last, with its own seat's ranks", async () => {
    const database = await (await empty()).database();
    const players = [
      { scores: { points: 9 } },
      { sessionId: 'ada', scores: { points: 7, darts: 3 } },
    ];
    const last = aMatch('darts', players, { at: '2026-02-01T00:00:00.000Z', ending: 'won' });
    await saveMatches(database, [last, aMatch('spacewar', [{ sessionId: 'ada' }])]);
    expect(await latestResult(database.queries, 'ada')).toEqual({
      matchId: last.id,
      game: 'darts',
      variant: '',
      ending: 'won',
      place: 2,
      scores: { points: 7, darts: 3 },
      ranks: { points: 2 },
      replayId: last.id,
      at: last.at,
    });
    expect(await latestResult(database.queries, 'bob')).toBeUndefined();
  });
});
