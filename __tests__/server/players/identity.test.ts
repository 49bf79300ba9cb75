import { createHmac } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { GAMES } from '../../../cli/games.ts';
import { verifyReplay } from '../../../engine/replay/verify.ts';
import { driving } from '../../support/operator.ts';
import {
  admin,
  bearer,
  call,
  clientWith,
  leaveAndStore,
  newPlayer,
  replayOf,
  shortRun,
} from '../../support/players.ts';
import { startPostgres, startRelay } from '../../support/postgres.ts';
import { describeWith } from '../../support/programs.ts';
import { openBuiltStore } from '../../support/replays.ts';
import { carOf, entered } from '../../support/rooms.ts';
import { startServer, withServer } from '../../support/server.ts';
import { until } from '../../support/wait.ts';

let server;
beforeAll(
  async () => (server = await startServer({ flags: ['--trust-proxy', '--log-level', 'debug'] })),
);
afterAll(() => server.stop());

const DISTANCE = '/api/boards/car_race/distance';
const rowsOf = async ({ id }, query = '') =>
  (await server.json(`${DISTANCE}?limit=100${query}`)).filter((row) => row.playerId === id);
const encode = (value) => Buffer.from(JSON.stringify(value)).toString('base64url');
const decode = (part) => JSON.parse(Buffer.from(part, 'base64url').toString());

test('a player keeps one row over two runs, under their own name whatever a join asks', async () => {
  const ada = await newPlayer(server, '  Ada\n');
  expect(ada).toMatchObject({ name: 'Ada', token: expect.any(String), secret: expect.any(String) });
  const racer = await driving(ada.client.create('car_race', { name: 'Mallory' }));
  racer.say('name', 'Mallory');
  const runs = [await leaveAndStore(server, ada, racer), await shortRun(server, ada)];
  const score = Math.max(...runs.map((run) => run.scores.distance));
  for (const query of [
    '',
    '&period=week',
    '&period=%20WEEK',
    '&track=tsukuba',
    `&around=${ada.id}`,
  ]) {
    expect(await rowsOf(ada, query)).toMatchObject([{ name: 'Ada', score }]);
  }
  expect(await server.json(`/api/players/${ada.id}`)).toMatchObject({
    name: 'Ada',
    ratings: {},
    bests: [{ game: 'car_race', board: 'distance', variant: 'tsukuba', score }],
    recent: runs.toReversed(),
  });
  const renewed = await call(server, 'POST /api/tokens', { secret: ` ${ada.secret}\n` });
  expect(renewed).toEqual({ status: 200, id: ada.id, name: 'Ada', token: expect.any(String) });
});

test('neither a secret, a code nor a token is in the store or the log', async () => {
  const ada = await newPlayer(server, 'Ada');
  const { code } = await ada.call('POST /api/me/link-codes');
  await (await entered(ada.client.create('move_test'))).leave();
  const files = readdirSync(server.data).map((name) =>
    readFileSync(join(server.data, name), 'latin1'),
  );
  const everything = [...files, server.output()].join();
  expect(everything).toContain(ada.id);
  for (const text of [ada.secret, ada.token, code]) expect(everything.includes(text)).toBe(false);
});

test('without a token of ours a join is anonymous, and its run is only on the released routes', async () => {
  const foreign = `${encode({ alg: 'HS256' })}.${encode({ iss: 'another app', sub: '1' })}.c2ln`;
  for (const token of [foreign, 'left-by-another-app']) {
    const room = await entered(clientWith(server, token).create('car_race', { name: 'Anon' }));
    expect(carOf(room).name).toBe('Anon');
    await room.leave();
  }
  await (await driving(server.client.create('car_race', { name: 'Anon' }))).leave();
  await until(async () =>
    (await server.json('/api/leaderboards/distance')).some((row) => row.name === 'Anon'),
  );
  expect(await server.json(DISTANCE)).not.toContainEqual(expect.objectContaining({ name: 'Anon' }));
});

test('a token of ours that is forged or expired gets 401', async () => {
  const { token } = await newPlayer(server, 'Ada');
  const [head, body, signature] = token.split('.');
  const store = await openBuiltStore({ dataFolder: server.data });
  await store.close(5000);
  const signed = (claims, key = Buffer.from(store.signingKey, 'hex')) => {
    const text = `${head}.${encode({ ...decode(body), ...claims })}`;
    return `${text}.${createHmac('sha256', key).update(text).digest('base64url')}`;
  };
  await (await entered(clientWith(server, signed({})).create('move_test'))).leave();
  for (const [bad, message] of [
    [signed({ exp: 1 }), /expired/],
    [signed({ exp: undefined }), /not valid/],
    [signed({}, Buffer.alloc(32)), /not valid/],
    [`${head}.${encode({ ...decode(body), sub: '0'.repeat(16) })}.${signature}`, /not valid/],
    [`${encode({ alg: 'none' })}.${body}.`, /not valid/],
    [`${head}.broken.${signature}`, /not valid/],
  ]) {
    await expect(clientWith(server, bad).create('car_race')).rejects.toMatchObject({
      code: 401,
      message: expect.stringMatching(message),
    });
    expect(await call(server, 'GET /api/me', undefined, bearer(bad))).toMatchObject({
      status: 401,
    });
  }
});

test('a code, however it is typed, brings the player to another device once', async () => {
  const ada = await newPlayer(server, 'Ada');
  const { code } = await ada.call('POST /api/me/link-codes');
  const sloppy = ` ${code.slice(0, 4).toLowerCase()}－${code.slice(4)}\u3000`;
  expect(await call(server, 'POST /api/link-codes/preview', { code: sloppy })).toMatchObject({
    id: ada.id,
  });
  const phone = { 'user-agent': 'Mozilla/5.0 (Android 14; Mobile) Gecko/130.0 Firefox/130.0' };
  const tries = await Promise.all(
    [1, 2, 3].map(() => call(server, 'POST /api/tokens', { code: sloppy }, phone)),
  );
  expect(tries.map((each) => each.status).sort()).toEqual([200, 401, 401]);
  const second = tries.find((each) => each.status === 200);
  expect(second).toMatchObject({
    id: ada.id,
    name: 'Ada',
    secret: expect.not.stringContaining(ada.secret),
  });
  expect((await ada.call('GET /api/me')).devices).toMatchObject([
    { isCurrent: true },
    { isCurrent: false, label: 'Firefox, Android' },
  ]);

  const left = await call(server, 'POST /api/me/link-codes', {}, bearer(second.token));
  expect(await ada.call('DELETE /api/me/devices')).toEqual({ status: 200, signedOut: 1 });
  await expect(clientWith(server, second.token).create('car_race')).rejects.toMatchObject({
    code: 401,
  });
  for (const proof of [{ secret: second.secret }, { code: left.code }]) {
    expect(await call(server, 'POST /api/tokens', proof)).toMatchObject({ status: 401 });
  }
  expect(await call(server, 'POST /api/tokens', { secret: ada.secret })).toMatchObject({
    status: 200,
  });
});

test('guesses of codes are limited by address, and then not even a right one is looked at', async () => {
  const { code } = await (await newPlayer(server, 'Ada')).call('POST /api/me/link-codes');
  const guess = (code, from) =>
    call(server, 'POST /api/tokens', { code }, { 'x-forwarded-for': from });
  const answers = await Promise.all(
    Array.from({ length: 100 }, (_, n) => guess(`WRONG${n}`, '192.0.2.9')),
  );
  expect(answers.filter((each) => each.status === 401).length).toBeLessThan(64);
  expect(answers.find((each) => each.status === 429).message).toMatch(/wrong link codes/);
  expect(await guess(code, '192.0.2.10')).toMatchObject({ status: 200 });
});

test('a new name reaches a live race, the boards and old replays, which still verify', async () => {
  const ada = await newPlayer(server, 'Before');
  const { replayId } = await shortRun(server, ada);
  const racer = await entered(ada.client.create('car_race'));
  expect(await ada.call('PATCH /api/me', { name: '後の名前' })).toMatchObject({ name: '後の名前' });
  await until(() => carOf(racer).name === '後の名前');
  await racer.leave();
  // The token in this client still has the old name.
  const again = await entered(ada.client.create('car_race'));
  expect(carOf(again).name).toBe('後の名前');
  await again.leave();
  expect(await rowsOf(ada)).toMatchObject([{ name: '後の名前' }]);
  expect(await server.json('/api/leaderboards/distance')).toContainEqual(
    expect.objectContaining({ name: '後の名前', replayId }),
  );
  expect(verifyReplay(await replayOf(server, replayId), GAMES).standings[0].name).toBe('後の名前');
});

test('a player exports all that is theirs, and deleting takes them out of a rival’s replay too', async () => {
  const [zed, rival] = [await newPlayer(server, 'Zed"quote'), await newPlayer(server, 'Rival')];
  const own = await shortRun(server, zed);
  const first = await driving(zed.client.create('car_race'));
  const { replayId } = await leaveAndStore(
    server,
    rival,
    await driving(rival.client.joinById(first.roomId)),
  );
  expect((await replayOf(server, replayId)).includes('Zed')).toBe(true);
  expect(await zed.call('GET /api/me/export')).toMatchObject({
    id: zed.id,
    address: '127.0.0.1',
    devices: [{ id: expect.any(String) }],
    matches: [own],
    bests: [{ replayId: own.replayId }],
  });

  expect(await zed.call('DELETE /api/me')).toMatchObject({ status: 200 });
  await until(() => first.closed);
  const served = await replayOf(server, replayId);
  expect(served.includes('Zed')).toBe(false);
  expect(verifyReplay(served, GAMES).standings[0].name).toBe('Rival');
  // A later result is stored after the one that the deletion ended.
  await shortRun(server, rival);
  for (const path of [DISTANCE, '/api/leaderboards/distance']) {
    expect(JSON.stringify(await server.json(path))).not.toContain('Zed');
  }
  expect(await call(server, `GET /api/players/${zed.id}`)).toMatchObject({ status: 404 });
  expect(await call(server, `GET /api/replays/${own.replayId}`)).toMatchObject({ status: 404 });
  await expect(zed.client.create('car_race')).rejects.toMatchObject({ code: 401 });
});

test.each([
  ['POST /api/players', { name: 7 }, 400, /name/],
  ['POST /api/players', [], 400, /object/],
  ['POST /api/tokens', {}, 400, /secret.*code/],
  ['POST /api/tokens', { secret: 'nul\0' }, 401, /not known/],
  ['GET /api/me', undefined, 401, /token/],
  ['GET /api/players/%00', undefined, 404, /no such player/],
  [`GET ${DISTANCE}?period=year`, undefined, 400, /period/],
  [`GET ${DISTANCE}?limit=101`, undefined, 400, /limit/],
  [`GET ${DISTANCE}?around=x`, undefined, 400, /around/],
  [`GET ${DISTANCE}?track=moon`, undefined, 400, /track/],
  ['GET /api/boards/car_race/distance@all', undefined, 404, /distance, lap/],
])('%s with %j is refused with its cause', async (request, body, status, message) => {
  expect(await call(server, request, body)).toMatchObject({
    status,
    message: expect.stringMatching(message),
  });
});

test(
  'a school can make its players at once, and a flood cannot',
  withServer({ env: { COINOP_IP_LIMIT: undefined } }, async (limited) => {
    const answers = [];
    while (answers.length < 300) answers.push(await call(limited, 'POST /api/players'));
    expect(answers.slice(0, 256).every((each) => each.status === 201)).toBe(true);
    expect(answers.findLast((each) => each.status === 429).message).toMatch(
      /256 new players an hour/,
    );
    await entered(limited.client.create('car_race'));
  }),
);

describeWith('postgres')('while the database is away', () => {
  test('a token still gives a seat, a ban still holds, and the run is the player’s later', async () => {
    const postgres = await startPostgres();
    const { relay, url } = await startRelay(await postgres.createDatabase());
    const far = await startServer({ flags: ['--database', url] });
    try {
      const [ada, rude] = [await newPlayer(far, 'Ada'), await newPlayer(far, 'Rude')];
      await admin(far, 'POST /bans', { playerId: rude.id, reason: 'Spam' });
      relay.hold();
      const racer = await driving(ada.client.create('car_race'));
      expect(carOf(racer).name).toBe('Ada');
      await racer.leave();
      await expect(rude.client.create('car_race')).rejects.toMatchObject({ code: 403 });
      relay.restore();
      expect(await until(async () => (await far.json(DISTANCE))[0])).toMatchObject({
        playerId: ada.id,
      });
    } finally {
      await Promise.all([far.stop(), relay.close()]);
      await postgres.stop();
    }
  });
});
