import { random, randomInt } from '../../../engine/random.ts';
import { copyStore } from '../../../server/storage/maintenance.ts';
import { carryOut } from '../../../server/storage/moderation/actions.ts';
import { fileReport } from '../../../server/storage/moderation/reports.ts';
import { readNews } from '../../../server/storage/orders.ts';
import { readPlayerBoard } from '../../../server/storage/player-boards.ts';
import { deletePlayer, renamePlayer } from '../../../server/storage/players/accounts.ts';
import {
  createPlayer,
  findBearer,
  keepLinkCode,
  MAX_DEVICES,
  noteVisit,
  useLinkCode,
} from '../../../server/storage/players/devices.ts';
import {
  readAccount,
  readProfile,
  searchPlayers,
} from '../../../server/storage/players/profiles.ts';
import { readReplay } from '../../../server/storage/replays.ts';
import { saveMatches, writeMatches } from '../../../server/storage/saving.ts';
import { sweep } from '../../../server/storage/upkeep.ts';
import { aMatch, aRun, cleanUp, DISTANCE, LAP, onBothDatabases, place, runBy } from './fixtures.ts';

const MINUTE_MS = 60_000;
const DAY_MS = 24 * 60 * MINUTE_MS;
/** A Wednesday. */
const START_MS = Date.parse('2027-03-10T12:00:00Z');

let nowMs;
beforeEach(() => {
  nowMs = START_MS;
  jest.spyOn(Date, 'now').mockImplementation(() => nowMs);
});
afterEach(() => (jest.restoreAllMocks(), cleanUp()));

const now = () => new Date(nowMs).toISOString();
let secrets = 0;
const device = () => ({ secretHash: `secret ${++secrets}`, label: '', address: '192.0.2.1' });

async function storeAt(where) {
  const database = await where.database();
  const write = (work, argument?) => writeMatches(database, (queries) => work(queries, argument));
  const save = async (match, spareBytes?) => (await saveMatches(database, [match], spareBytes))[0];
  return {
    ...database,
    database,
    write,
    save,
    player: (name) => write(createPlayer, { name, ...device() }),
    /** A second later than whatever came before. */
    async run(player, scores, spareBytes?) {
      nowMs += 1000;
      const match = runBy(player, scores, { at: now() });
      return { ...(await save(match, spareBytes)), id: match.id };
    },
    board: (more = {}) =>
      readPlayerBoard(database.queries, { ...DISTANCE, period: 'all', limit: 100, ...more }),
    act: (action, details) => write(carryOut, { action, details, address: 'operator' }),
  };
}

const lines = (rows) => rows.map(({ rank, name, score }) => `${rank} ${name} ${score}`);

onBothDatabases((empty) => {
  const newStore = async () => storeAt(await empty());

  test('a player has one row, their best, and is told when they beat it', async () => {
    const store = await newStore();
    const [ada, other] = [await store.player('Ada'), await store.player('Ada')];
    await store.save(aRun({ distance: 9999 }));
    await store.run(other, { distance: 200 });
    const told = async (scores) => (await store.run(ada, scores)).boards[0];
    expect(await told({ distance: 100, lap: 80 })).toEqual({
      distance: { isBest: true, weekRank: 2 },
      lap: { isBest: true, weekRank: 1 },
    });
    expect(await told({ distance: 300, lap: 80 })).toMatchObject({
      distance: { isBest: true, weekRank: 1 },
      lap: { isBest: false, weekRank: 1 },
    });
    expect(await told({ distance: 5 })).toEqual({
      distance: { isBest: false, weekRank: 1 },
    });
    expect((await store.board()).map((row) => [row.playerId, row.score])).toEqual([
      [ada.id, 300],
      [other.id, 200],
    ]);
    expect(lines(await store.board(LAP))).toEqual(['1 Ada 80']);
  });

  test('a result that is saved twice counts once, and is told the same', async () => {
    const store = await newStore();
    const match = runBy(await store.player('Ada'), { distance: 7 }, { at: now() });
    const first = await store.save(match);
    expect(await store.save(match)).toEqual({ ...first, isNew: false });
    expect(await store.board()).toHaveLength(1);
  });

  test('a week ends on Monday at 00:00 UTC, and its board lasts through the next', async () => {
    const store = await newStore();
    const ada = await store.player('Ada');
    const weeks = async () => [
      lines(await store.board({ period: 'week' })),
      lines(await store.board({ period: 'last-week' })),
    ];
    await store.run(ada, { distance: 900 });
    nowMs = Date.parse('2027-03-21T23:59:58.999Z');
    const second = await store.run(ada, { distance: 500 }, 0);
    expect(await weeks()).toEqual([['1 Ada 500'], ['1 Ada 900']]);
    nowMs++;
    expect(await weeks()).toEqual([[], ['1 Ada 500']]);
    expect((await store.run(ada, { distance: 3 })).boards[0].distance).toMatchObject({
      weekRank: 1,
    });

    await store.write(sweep);
    expect(await weeks()).toEqual([['1 Ada 3'], ['1 Ada 500']]);
    expect(await readReplay(store.queries, second.id)).toBeDefined();
    nowMs += 14 * DAY_MS;
    await store.write(sweep);
    for (const table of ['board_entries', 'board_tallies']) {
      expect(await store.rows(`select * from ${table} where board like '%@2%'`)).toEqual([]);
    }
    expect(lines(await store.board())).toEqual(['1 Ada 900']);
  });

  test('through any saves, removals and wipes, boards are as a sort gives them, with replays', async () => {
    const store = await newStore();
    const chance = { seed: 16 };
    const pick = (items) => items[randomInt(chance, 0, items.length - 1)];
    const players = [];
    for (let count = 0; count < 45; count++) players.push(await store.player(`P${count}`));
    let runs = [];

    for (let step = 0; step < 40; step++) {
      nowMs += 1000;
      const batch = Array.from({ length: randomInt(chance, 1, 15) }, () =>
        runBy(pick(players), { distance: randomInt(chance, 1, 40) }, { at: now() }),
      );
      await saveMatches(store.database, batch);
      runs.push(...batch);
      const [best] = await store.board({ around: pick(players).id, limit: 1 });
      if (!best) continue;
      const isWipe = random(chance) < 0.2;
      await (isWipe
        ? store.act('wipe', { playerId: best.playerId })
        : store.act('removeRecord', { matchId: best.replayId }));
      runs = runs.filter((run) =>
        isWipe ? run.standings[0].playerId !== best.playerId : run.id !== best.replayId,
      );
    }

    // With no room for spare replays, only those that a board needs are left.
    await store.save(aRun({ distance: 0 }), 0);
    const sorted = runs
      .map(({ id, at, standings: [{ playerId, name, scores }] }) => {
        return { playerId, name, score: scores.distance, at, replayId: id };
      })
      .sort((a, b) => b.score - a.score);
    const expected = sorted
      .filter((run) => sorted.find((each) => each.playerId === run.playerId) === run)
      .map((run, index) => ({ rank: index + 1, ...run }));
    expect(expected.length).toBeGreaterThan(35);
    for (const period of ['all', 'week']) expect(await store.board({ period })).toEqual(expected);
    for (const [index, { playerId: around }] of expected.entries()) {
      const first = Math.max(0, Math.min(index - 2, expected.length - 5));
      expect(await store.board({ around, limit: 5 })).toEqual(expected.slice(first, first + 5));
    }
    const kept = await store.rows('select id from matches join match_replays on match_seq = seq');
    const needed = new Set([...expected, ...sorted.slice(0, 30)].map((row) => row.replayId));
    expect(kept.map(({ id }) => id).sort()).toEqual([...needed].sort());
  });

  test('when a best is removed, the next one that still has its replay moves up', async () => {
    const store = await newStore();
    const ada = await store.player('Ada');
    await saveMatches(
      store.database,
      Array.from({ length: 30 }, () => aRun({ distance: 999 })),
    );
    const best = await store.run(ada, { distance: 300 });
    await store.run(ada, { distance: 200 }, 0);
    const third = await store.run(ada, { distance: 100 });
    await store.act('removeRecord', { matchId: best.id, playerId: ada.id });
    await store.save(aRun({ distance: 1 }), 0);
    expect(await store.board()).toMatchObject([{ score: 100, replayId: third.id }]);
    expect(await readReplay(store.queries, third.id)).toBeDefined();
  });

  test('a wipe leaves the others their match, and catches a result that was on its way', async () => {
    const store = await newStore();
    const [ada, rude] = [await store.player('Ada'), await store.player('Rude')];
    const appearances = [ada, rude].map(({ id, name }, seat) => ({ seat, name, playerId: id }));
    const darts = (startedAt) => {
      const standings = appearances.map((each) => ({ ...each, scores: { points: 5 } }));
      return aMatch('darts', standings, { appearances, startedAt, at: now() });
    };
    const points = async () =>
      lines(await store.board({ game: 'darts', board: 'points', variant: '' }));
    const before = now();
    const matches = [darts(before)];
    await store.save(matches[0]);
    nowMs += 1000;
    expect(await store.act('wipe', { playerId: rude.id })).toMatchObject({ records: 1 });
    nowMs += 1000;
    matches.push(darts(before));
    await store.save(matches[1]);

    expect(await points()).toEqual(['1 Ada 5']);
    for (const { id } of matches) {
      const { names } = await readReplay(store.queries, id);
      expect(names.map((each) => each.current).sort()).toEqual(['Ada', 'Player']);
    }
    expect((await readProfile(store.queries, rude.id)).recent).toEqual([]);
    await store.save(darts(now()));
    expect(await points()).toEqual(['1 Ada 5', '2 Rude 5']);

    await store.act('ban', { playerId: rude.id, reason: 'Spam', wipe: true });
    nowMs += 1000;
    await store.save(darts(now()));
    expect(await points()).toEqual(['1 Ada 5']);
  });

  test('deleting leaves nothing of a player but a ban, and a late result does not bring them back', async () => {
    const store = await newStore();
    const [zed, ada] = [await store.player('Zed'), await store.player('Ada')];
    const { id: matchId } = await store.run(zed, { distance: 5 });
    await store.write(fileReport, { reporterId: ada.id, matchId, reason: '' });
    await store.write(fileReport, { reporterId: zed.id, playerId: ada.id, reason: 'Zed says' });
    await store.write(keepLinkCode, { playerId: zed.id, codeHash: 'code' });
    await store.act('rename', { playerId: zed.id, name: 'Zed 2', lock: true });
    await store.act('ban', { playerId: zed.id, reason: 'Spam' });
    await store.write(deletePlayer, zed.id);
    nowMs += DAY_MS;
    await store.save(runBy(zed, { distance: 9 }, { at: now(), appearances: [] }));
    await store.write(sweep);

    const tables = 'players devices link_codes standings appearances reports audit_log orders runs';
    for (const table of tables.split(' ')) {
      expect(JSON.stringify(await store.rows(`select * from ${table}`))).not.toMatch(/Zed/);
    }
    expect(await store.board()).toEqual([]);
    expect((await readNews(store.queries)).restrictions.bans).toMatchObject([{ playerId: zed.id }]);
  });

  test('someone who never finishes a game is forgotten a week after their last visit', async () => {
    const store = await newStore();
    const [idle, visitor, racer] = [
      await store.player('A'),
      await store.player('B'),
      await store.player('C'),
    ];
    await store.run(racer, { distance: 5 });
    const left = async () => {
      await store.write(sweep);
      return (await store.rows('select id from players order by name')).map(({ id }) => id);
    };
    nowMs += 6 * DAY_MS;
    for (const each of [visitor, racer]) await store.write(noteVisit, { ...each, address: '' });
    expect(await left()).toEqual([idle.id, visitor.id, racer.id]);
    nowMs += 2 * DAY_MS;
    expect(await left()).toEqual([visitor.id, racer.id]);
    nowMs += 999 * DAY_MS;
    expect(await left()).toEqual([racer.id]);
  });

  test('a link code works once and for ten minutes, and devices are bounded', async () => {
    const store = await newStore();
    const first = device();
    const ada = await store.write(createPlayer, { name: 'Ada', ...first });
    const make = () => store.write(keepLinkCode, { playerId: ada.id, codeHash: 'code' });
    const use = () => store.write(useLinkCode, { ...device(), codeHash: 'code' });
    await make();
    nowMs += 10 * MINUTE_MS;
    expect(await use()).toBeUndefined();
    for (let count = 0; count < MAX_DEVICES; count++) {
      await make();
      expect(await use()).toMatchObject({ id: ada.id });
    }
    expect(await use()).toBeUndefined();
    expect((await readAccount(store.queries, ada.id)).devices).toHaveLength(MAX_DEVICES);
    expect(await findBearer(store.queries, first)).toBeUndefined();
  });

  test('someone of the operator’s is stored with their first result, and a locked name stays', async () => {
    const store = await newStore();
    const id = '00000000000000aa';
    const play = async (name) => {
      const standing = { playerId: id, userId: 'user-1', name, scores: { distance: 5 } };
      await store.save(aMatch('car_race', [standing], { variant: 'tsukuba', at: now() }));
      return lines(await store.board());
    };
    expect(await play('Ada')).toEqual(['1 Ada 5']);
    expect(await play('Ada L.')).toEqual(['1 Ada L. 5']);
    await store.act('rename', { playerId: id, name: 'Guest', lock: true });
    expect(await store.write(renamePlayer, { id, name: 'Ada' })).toBe(false);
    expect(await play('Ada')).toEqual(['1 Guest 5']);
    expect(await searchPlayers(store.queries, ' user-1 ')).toMatchObject([{ id }]);
  });

  test('a search takes a name as it is typed, a tag or an id, and never a pattern', async () => {
    const store = await newStore();
    const players = [];
    for (const name of ['Zoë', 'タロウ', '100%', '!!!']) players.push(await store.player(name));
    const find = async (typed) =>
      (await searchPlayers(store.queries, typed)).map((each) => each.name);
    const { id } = players[0];
    for (const typed of [
      ' ZOE ',
      'ｚｏ',
      `zoe #${id.slice(0, 4)}`,
      `#${id.slice(0, 9).toUpperCase()}`,
      id,
    ]) {
      expect(await find(typed)).toEqual(['Zoë']);
    }
    expect(await find('たろう')).toEqual(['タロウ']);
    expect(await find('!!!')).toEqual(['!!!']);
    for (const typed of ['%', '_', "' or ''='"]) expect(await find(typed)).toEqual([]);
  });

  test('copy-store carries every table, and can be repeated', async () => {
    const [from, to] = [place(), await empty()];
    const source = await storeAt(from);
    const [ada, rude] = [await source.player('Ada'), await source.player('Rude')];
    await source.save(aRun({ distance: 50, predatesPlayers: true }));
    await source.save(aRun({ distance: 60 }));
    await source.run(rude, { distance: 1 });
    const { id: matchId } = await source.run(ada, { distance: 70, lap: 9 });
    const duellists = [{ playerId: ada.id }, { playerId: rude.id }];
    await source.save(aMatch('spacewar', duellists, { ratedSides: [[0], [1]] }));
    await source.write(keepLinkCode, { playerId: ada.id, codeHash: 'code' });
    await source.write(fileReport, { reporterId: rude.id, matchId, reason: 'Too fast' });
    await source.act('ban', { playerId: rude.id, reason: 'Spam', wipe: true });
    await source.act('hideName', { name: 'Nasty' });
    const target = await storeAt(to);
    expect(await copyStore(from.location, to.location)).toEqual({ copied: 4, present: 0 });
    expect(await copyStore(from.location, to.location)).toEqual({ copied: 0, present: 4 });

    // Those that are left out are numbered anew, or are of one running fleet.
    const numbered =
      /^(match|standings|board_|appearances|runs|replays|tallies|imported|orders|room_)/;
    const tables = await source.rows("select name from sqlite_master where type = 'table'");
    for (const { name } of tables.filter(({ name }) => !numbered.test(name))) {
      const all = `select * from ${name} order by 1`;
      expect(await source.rows(all)).not.toEqual([]);
      expect(await target.rows(all)).toEqual(await source.rows(all));
    }
    for (const period of ['all', 'week']) {
      expect(await target.board({ period })).toEqual(await source.board({ period }));
    }
    expect(await target.board()).toMatchObject([
      { playerId: ada.id },
      { playerId: null, score: 50 },
    ]);
    expect(await readReplay(target.queries, matchId)).toEqual(
      await readReplay(source.queries, matchId),
    );
    expect(await readProfile(target.queries, ada.id)).toEqual(
      await readProfile(source.queries, ada.id),
    );
  });
});
