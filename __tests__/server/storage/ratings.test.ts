import { NEW_RATING, rate } from '../../../server/ratings.ts';
import { copyStore } from '../../../server/storage/maintenance.ts';
import { deletePlayer, wipePlayer } from '../../../server/storage/players/accounts.ts';
import { createPlayer } from '../../../server/storage/players/devices.ts';
import {
  readRatingBoard,
  readRatings,
  readStrength,
} from '../../../server/storage/ratings/reading.ts';
import { saveMatches, writeMatches } from '../../../server/storage/saving.ts';
import { claimUnsaved, writeUnsaved } from '../../../server/storage/unsaved-file.ts';
import { aMatch, cleanUp, onBothDatabases, place } from './fixtures.ts';

const DAY_MS = 24 * 60 * 60_000;
const game = 'spacewar';

let nowMs;
beforeEach(() => {
  nowMs = Date.parse('2027-03-10T12:00:00Z');
  jest.spyOn(Date, 'now').mockImplementation(() => nowMs);
});
afterEach(() => (jest.restoreAllMocks(), cleanUp()));

/** Of players in the order of their places, a second after the last. By default each is a side. */
function rated(players, ratedSides = players.map((_, seat) => [seat])) {
  const standings = players.map(({ id }) => ({ playerId: id }));
  return aMatch(game, standings, { at: new Date((nowMs += 1000)).toISOString(), ratedSides });
}

async function storeAt(where) {
  const database = await where.database();
  const write = (work, argument) => writeMatches(database, (queries) => work(queries, argument));
  const { queries } = database;
  return {
    write,
    save: (...matches) => saveMatches(database, matches),
    async players(count) {
      const made = [];
      while (made.length < count) {
        const device = { secretHash: `secret ${Math.random()}`, label: '', address: '192.0.2.1' };
        made.push(await write(createPlayer, { name: `P${made.length}`, ...device }));
      }
      return made;
    },
    ratingOf: async ({ id }) => (await readRatings(queries, id))[game],
    strengthOf: (...players) =>
      readStrength(queries, { game, playerIds: players.map((p) => p?.id) }),
    board: (more = {}) => readRatingBoard(queries, { game, limit: 100, ...more }),
  };
}

const gainIn = ({ ratings }, index = 0) => ratings[index].after - ratings[index].before;

onBothDatabases((empty) => {
  test('a result counts once, however often and from wherever it is stored', async () => {
    const where = await empty();
    const store = await storeAt(where);
    const [ada, bo] = await store.players(2);
    const match = rated([ada, bo]);
    const { matches } = await claimUnsaved(writeUnsaved(where.location.dataFolder, [match]).file);
    const [first] = await store.save(...matches);
    const [again] = await store.save(match);
    const [winner, loser] = rate([NEW_RATING, NEW_RATING], [1, 2]);
    expect(first.ratings).toEqual({
      0: { before: 1500, after: expect.closeTo(winner.rating, 5), isProvisional: true },
      1: { before: 1500, after: expect.closeTo(loser.rating, 5), isProvisional: true },
    });
    expect(again.ratings).toEqual(first.ratings);
    expect(await store.ratingOf(ada)).toMatchObject({ rating: first.ratings[0].after, matches: 1 });
    expect(await store.strengthOf(ada, undefined)).toEqual({
      rating: expect.closeTo((winner.rating + 1500) / 2, 5),
      lastOpponents: [bo.id],
    });
  });

  test('results that overlap build on each other, in one batch or out of order', async () => {
    const store = await storeAt(await empty());
    const [ada, ...others] = await store.players(4);
    const [early, ...later] = others.map((other) => rated([ada, other]));
    const saved = [...(await store.save(...later)), ...(await store.save(early))];
    const changes = saved.map(({ ratings }) => ratings[0]);
    expect(changes.map(({ before }) => before)).toEqual([1500, changes[0].after, changes[1].after]);
    expect(await store.ratingOf(ada)).toMatchObject({ rating: changes[2].after, matches: 3 });
  });

  test('bots, casual matches and members of one party do not count', async () => {
    const store = await storeAt(await empty());
    const [ada, bo, cy] = await store.players(3);
    const [casual] = await store.save({ ...rated([ada, bo]), ratedSides: undefined });
    expect(casual.ratings).toBeUndefined();
    const [race] = await store.save(rated([{}, ada, bo, cy], [[1, 2], [3]]));
    const [duelWinner] = rate([NEW_RATING, NEW_RATING], [1, 2]);
    expect(Object.keys(race.ratings)).toEqual(['1', '2', '3']);
    for (const index of [1, 2]) expect(race.ratings[index].after).toBeCloseTo(duelWinner.rating, 5);
  });

  test('one opponent earns less and less, until a day has passed', async () => {
    const store = await storeAt(await empty());
    const [ada, bo] = await store.players(2);
    async function worthOfNextWin() {
      const before = await Promise.all([ada, bo].map(store.ratingOf));
      const [inFull] = rate(
        before.map((known) => ({ ...NEW_RATING, ...known })),
        [1, 2],
      );
      const [saved] = await store.save(rated([ada, bo]));
      return Number((gainIn(saved) / (inFull.rating - saved.ratings[0].before)).toFixed(2));
    }
    const worths = [];
    while (worths.length < 5) worths.push(await worthOfNextWin());
    expect(worths).toEqual([1, 0.8, 0.67, 0.57, 0.5]);
    nowMs += DAY_MS;
    expect(await worthOfNextWin()).toBe(1);
  });

  test('a rating is on the board from when it settles until a long absence', async () => {
    const store = await storeAt(await empty());
    const players = await store.players(6);
    await store.save(rated(players));
    expect(await store.board()).toEqual([]);
    await store.save(
      ...Array.from({ length: 12 }, (_, at) => rated(at % 3 ? players : players.toReversed())),
    );
    const rows = await store.board();
    const { rating, deviation } = await store.ratingOf(players[0]);
    expect(rows.map(({ rank, name }) => `${rank} ${name}`)).toEqual(
      players.map(({ name }, at) => `${at + 1} ${name}`),
    );
    expect(rows[0]).toMatchObject({ score: Math.round(rating), replayId: null });
    expect(await store.board({ around: players[3].id, limit: 3 })).toEqual(rows.slice(2, 5));
    expect(await store.board({ around: players[5].id, limit: 3 })).toEqual(rows.slice(3));

    nowMs += 200 * DAY_MS;
    expect((await store.ratingOf(players[0])).deviation).toBeGreaterThan(deviation + 50);
    expect(await store.board()).toEqual([]);
    nowMs += 20_000 * DAY_MS;
    expect(await store.ratingOf(players[0])).toMatchObject({ rating, deviation: 350 });
  });

  test('ratings are copied, also again, and go with a wipe or with their player', async () => {
    const [from, to] = [place(), await empty()];
    const [source, target] = [await storeAt(from), await storeAt(to)];
    const [ada, bo, cy] = await source.players(3);
    for (const matches of [1, 2]) {
      await source.save(rated([ada, bo, cy]));
      await copyStore(from.location, to.location);
      expect(await target.ratingOf(ada)).toEqual({ ...(await source.ratingOf(ada)), matches });
    }
    const underWay = rated([ada, bo]);
    await target.write(wipePlayer, ada.id);
    await target.write(deletePlayer, cy.id);
    await target.save(underWay);
    const left = await Promise.all([ada, bo, cy].map(target.ratingOf));
    expect(left).toMatchObject([undefined, { matches: 2 }, undefined]);
    expect((await target.strengthOf(bo)).lastOpponents).toEqual([]);
  });
});
