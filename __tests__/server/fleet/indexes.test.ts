import fc from 'fast-check';
import { FirstRelease } from '../../../server/fleet/first-release.ts';
import { indexesOf, inOrder, rankIn, topOf } from '../../../server/fleet/indexes.ts';
import { RedisDirectory } from '../../../server/fleet/redis-directory.ts';
import { RedisLink } from '../../../server/fleet/redis-link.ts';
import { startRedis, withFleet } from '../../support/fleet.ts';
import { describeWith } from '../../support/programs.ts';
import { entered } from '../../support/rooms.ts';
import { until } from '../../support/wait.ts';

const OPEN = { of: 'open', game: 'arena', variant: 'small' };
const listing = (roomId, players, metadata = {}, rest = {}) => ({
  roomId,
  name: 'arena',
  processId: 'other',
  private: false,
  metadata: { players, seats: 4, open: players < 4, variant: 'small', ...metadata },
  ...rest,
});
const idsOf = (rooms) => rooms.map((room) => room.roomId).join('');

test('each index has its own rooms, in its own order', () => {
  const rooms = [
    listing('A', 0),
    listing('B', 4),
    listing('C', 1),
    listing('D', 1, { phase: 'waiting', seeker: {} }),
    listing('E', 3),
    listing('F', 2, { variant: 'large' }),
    listing('G', 2, {}, { private: true }),
    listing('H', 2, {}, { name: 'chess' }),
  ];
  const order = (of) => idsOf(topOf(rooms, { ...OPEN, of }, 10).rooms);
  expect(['open', 'watchable', 'seeking', 'lobby'].map(order)).toEqual([
    'EDCA',
    'BEDCA',
    'D',
    'EFCDBA',
  ]);
  expect(topOf(rooms, OPEN, 2)).toMatchObject({ rooms: { length: 2 }, total: 4 });
});

test.each([true, false])(
  'going through an index meets every room once (filling them: %s)',
  async (isFilled) => {
    const rooms = Array.from({ length: 100 }, (_, number) => listing(`R${number}`, number % 4));
    const met = [];
    for await (const room of inOrder({ top: async (...asked) => topOf(rooms, ...asked) }, OPEN)) {
      met.push(room);
      room.metadata.open = !isFilled;
    }
    expect(met).toEqual(rooms.toSorted((a, b) => b.metadata.players - a.metadata.players));
  },
);

describeWith('redis')('in Redis', () => {
  let redis, link, directory;
  beforeAll(async () => {
    redis = await startRedis();
    link = await RedisLink.open(redis.url, console);
    directory = new RedisDirectory(link, new FirstRelease([]), () => []);
  });
  beforeEach(() => link.commands.flushall());
  afterAll(async () => {
    link.close();
    await redis.down();
  });

  test('the indexes agree with the listings, whoever saves and removes what', async () => {
    const change = fc.record({
      action: fc.constantFrom('save', 'save', 'remove'),
      roomId: fc.constantFrom('A', 'B', 'C'),
      players: fc.nat(4),
      seeker: fc.constantFrom(undefined, {}),
      processId: fc.constantFrom('one', 'two'),
      version: fc.nat(2),
    });
    const agree = fc.asyncProperty(fc.array(change, { size: 'medium' }), async (changes) => {
      await link.commands.flushall();
      for (const { action, roomId, players, seeker, ...owner } of changes) {
        await directory[action](listing(roomId, players, { seeker }, owner));
      }
      const stored = await directory.stored();
      for (const index of indexesOf(listing('', 0))) {
        const ranksOf = (rooms) => rooms.map((room) => rankIn(index, room));
        const { listings, total } = await directory.firstIn(index, 2);
        const expected = topOf(stored, index, 2);
        expect([ranksOf(listings), total]).toEqual([ranksOf(expected.rooms), expected.total]);
      }
    });
    await fc.assert(agree, { seed: 20, numRuns: 40 });
    expect(link.isUp).toBe(true);
  });

  test('a room that the first release has unlisted leaves the index', async () => {
    await directory.save(listing('A', 1));
    await link.commands.hdel('roomcaches', 'A');
    expect(await directory.firstIn(OPEN, 4)).toEqual({ listings: [], total: 0 });
  });

  test('a few at a time, every listing is looked at', async () => {
    await Promise.all(
      Array.from({ length: 1000 }, (_, at) => directory.save(listing(`R${at}`, 1))),
    );
    const seen = new Set();
    for (let turn = 0; turn < 15; turn++) {
      const few = await directory.nextFew();
      expect(few.length).toBeLessThan(200);
      for (const { roomId } of few) seen.add(roomId);
    }
    expect(seen.size).toBe(1000);
  });

  test(
    'joins, waiting duels, lobbies and repairs never read the whole list',
    withFleet([], async (a, b, { redis: { command } }) => {
      await command('CONFIG', 'RESETSTAT');
      const racer = await entered(a.client.joinOrCreate('car_race'));
      expect((await entered(b.client.joinOrCreate('car_race'))).roomId).toBe(racer.roomId);
      const watcher = await entered(b.client.joinOrCreate('car_race', { spectate: true }));
      expect(watcher.roomId).toBe(racer.roomId);
      const duellist = await entered(b.client.joinOrCreate('spacewar'));
      await entered(b.client.create('move_test'));
      for (const server of [a, b]) {
        const lobby = await until(async () => {
          const answer = await server.json('/api/lobby');
          return (
            answer.players === 4 && answer.spectators === 1 && answer.roomCount === 2 && answer
          );
        });
        expect(idsOf(lobby.rooms)).toBe(idsOf([racer, duellist]));
      }
      await until(async () =>
        /hmget[^]*hscan|hscan[^]*hmget/.test(await command('INFO', 'commandstats')),
      );
      expect(await command('INFO', 'commandstats')).not.toContain('hvals');
    }),
  );
});
