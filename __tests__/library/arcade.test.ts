// A project's own games and hooks on the real server, under a base path.
import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { connect, ConnectError, openReplay } from 'coinop/client';
import { createArcade } from 'coinop/server';
import { ADMIN_PASSWORD, startServer } from '../support/server.ts';
import { until } from '../support/wait.ts';
import dodge from './games/dodge.ts';
import skirmish from './games/skirmish.ts';
import { projectWithOtherGames } from './project.ts';

const ADMIN = { authorization: `Basic ${btoa(`admin:${ADMIN_PASSWORD}`)}` };
let project, running, server;
const connections = [];

beforeAll(async () => {
  project = await projectWithOtherGames();
  running = await startServer({ cwd: project.root, flags: ['--base-path', ' fun/ゲーム/ '] });
  server = `${running.url}/fun/${encodeURIComponent('ゲーム')}`;
});
afterEach(() => connections.splice(0).forEach((each) => each.leave()));
afterAll(async () => {
  await running.stop();
  project.remove();
});

const json = async (path, init?) => (await fetch(server + path, init)).json();

async function enter(request) {
  const connection = await connect({ server, ...request });
  const results = [];
  connection.onResult((result) => results.push(result));
  connections.push(connection);
  return Object.assign(connection, {
    saved: () => until(() => results.find((each) => each.saved)),
    told: results,
  });
}

/** Steers off the edge. */
async function finishRun(request) {
  const runner = await enter({ game: dodge, private: true, ...request });
  runner.setInput({ steer: 1 });
  return { runner, result: await runner.saved() };
}

test('it serves only its own games, and only under the base path', async () => {
  expect((await json('/api/games')).map(({ name }) => name)).toEqual(['skirmish', 'dodge']);
  expect(running.output()).toContain(`Play at ${server}"`);
  expect(await json('/healthz')).toEqual({ status: 'alive' });
  expect((await fetch(`${server}/monitor/api`, { headers: ADMIN })).status).toBe(200);
  expect(await (await fetch(server)).text()).toContain(`<base href="${new URL(server).pathname}/"`);
  for (const path of ['/', '/api/games', '/healthz', '/matchmake/joinOrCreate/dodge']) {
    expect(await running.json(path)).toMatchObject({
      error: 'not_found',
      message: expect.stringContaining('/fun/'),
    });
  }
  expect((await fetch(`${server}/api/leaderboards/distance`)).status).toBe(404);
});

test('a run is stored, ranked, told to the hook, replayed and verified', async () => {
  const { runner, result } = await finishRun({ name: 'Not Ada', token: 'ada' });
  const { matchId, replayId, scores } = result;
  expect(await json('/api/leaderboards/dodge/ticks')).toContainEqual(
    expect.objectContaining({ name: 'Ada', score: scores.ticks, replayId }),
  );
  const told = (await json('/api/results')).filter((each) => each.matchId === matchId);
  expect(told).toMatchObject([
    { game: 'dodge', replayId, standings: [{ userId: 'user-1', name: 'Ada', scores }] },
  ]);

  const replay = await openReplay({ server, game: dodge, id: replayId });
  expect(replay.result.standings).toMatchObject([{ name: 'Ada', scores }]);
  const xAt = (seconds) => replay.frameAt(seconds).world.runners[0].x;
  expect([xAt(0), replay.frameAt(0).ownSeat]).toEqual([20, 0]);
  // Half a tick before the end, it is half a step back.
  expect(xAt(replay.seconds) - xAt(replay.seconds - 0.025)).toBeCloseTo(0.5);
  await expect(openReplay({ server, game: skirmish, id: replayId })).rejects.toThrow('"dodge"');
  await expect(openReplay({ server, game: dodge, id: 'none' })).rejects.toThrow('keeps no replay');

  for (const target of [`${server}/replay/${replayId}`, server, `${server}/boards/dodge/ticks`]) {
    expect(await project.coinop('verify', target)).toMatchObject({
      code: 0,
      out: expect.stringContaining('Valid'),
    });
  }
  runner.setInput({});
  runner.ready();
  await until(() => runner.frame().ownSeat === 0 || runner.told.length > 1);
});

test('friends meet by code, choose, see their input at once, and get a result of their variant', async () => {
  const host = await enter({
    game: skirmish,
    name: 'Host',
    private: true,
    options: { ground: 'mud' },
  });
  const friend = await enter({ game: skirmish, name: 'Friend', code: host.code.toLowerCase() });
  friend.command('weapon', 'cannon');
  await until(() => host.frame().seats[1]?.commands.weapon === 'cannon');
  for (const each of [host, friend]) each.ready();
  await until(() => host.frame().phase === 'playing');
  expect(host.frame()).toMatchObject({
    ownSeat: 0,
    options: { ground: 'mud' },
    seats: [{ name: 'Host', isBot: false }, { name: 'Friend' }, { isBot: true }, { isBot: true }],
  });
  expect(host.frame().world.tanks[1].weapon).toBe('cannon');

  const late = await enter({ game: skirmish, name: 'Late', code: host.code });
  expect(late.frame()).toMatchObject({
    ownSeat: undefined,
    seats: { 2: { name: 'Bot', isBot: true } },
  });
  late.leave();

  // Far more changes than the server takes messages.
  for (let turn = 0; turn < 2000; turn++)
    host.setInput({ drive: { x: 0, y: -(turn % 100) / 100 } });
  await until(() => friend.frame().world.tanks[0].y < -15);
  expect(host.status.kind).toBe('connected');

  friend.leave();
  await until(() => host.frame().seats[1].isBot);
  host.leave();
  const [row] = await until(async () => {
    const board = await json('/api/leaderboards/skirmish/fired?ground=MUD');
    return board.length === 2 && board;
  });
  expect(row).toMatchObject({ rank: 1, name: 'Host', score: 0 });
  expect(await json('/api/leaderboards/skirmish/fired')).toEqual([]);
  expect((await project.coinop('verify', server)).code).toBe(0);
});

test('two who wait in different public rooms are brought together', async () => {
  const players = [];
  for (const name of 'ABCDE') players.push(await enter({ game: skirmish, name }));
  const [first, last] = [players.shift(), players.pop()];
  expect(first.code).not.toBe(last.code);
  for (const each of [first, last]) each.command('weapon', 'cannon');
  for (const each of players) each.leave();
  const weaponsSeenBy = (each) => each.frame().seats.filter((seat) => seat?.commands.weapon).length;
  await until(() => first.code === last.code && weaponsSeenBy(first) === 2);
  expect([first.status.kind, last.status.kind]).toEqual(['connected', 'connected']);
});

test.each([
  ['chess/wins', 404, 'Try skirmish, dodge'],
  ['dodge/constructor', 404, 'The boards of dodge are: ticks'],
  ['skirmish/fired?ground=ice', 400, 'one of: grass, mud'],
])('the board %s is refused', async (path, status, words) => {
  const response = await fetch(`${server}/api/leaderboards/${path}`);
  expect([response.status, (await response.json()).message]).toEqual([
    status,
    expect.stringContaining(words),
  ]);
});

test.each([
  ['wrong', 401, 'not_signed_in'],
  ['broken', 503, 'unavailable'],
  ['hanging', 503, 'unavailable'],
])('the token "%s" gets no seat', async (token, code, reason) => {
  const refusal = await connect({ server, game: dodge, token }).catch((error) => error);
  expect(refusal).toBeInstanceOf(ConnectError);
  expect(refusal).toMatchObject({ code, reason });
  expect(refusal.message).not.toContain('directory');
});

test('a result hook that throws is logged, and costs nothing', async () => {
  const { result } = await finishRun({ name: 'Jinx' });
  expect(result.replayId).toBe(result.matchId);
  await until(() => running.output().includes('The hook broke.'));
});

test('what another site may call never sees a cookie or a password', async () => {
  const ambient = { origin: 'https://other.example', cookie: 'id=1', ...ADMIN };
  const open = await fetch(`${server}/API/headers`, { headers: ambient });
  expect(open.headers.get('access-control-allow-origin')).toBe('https://other.example');
  expect(await open.json()).not.toHaveProperty('cookie');
  expect(await json('/api/headers', { headers: ambient })).not.toHaveProperty('authorization');
  expect(await json('/api/headers', { headers: { authorization: 'Bearer x' } })).toHaveProperty(
    'authorization',
  );

  for (const path of ['/headers', '/metrics', '/monitor/api']) {
    const { status, headers } = await fetch(server + path, { headers: ambient });
    expect([status, headers.get('access-control-allow-origin')]).toEqual([200, null]);
  }
  expect(await json('/headers', { headers: ambient })).toMatchObject({ cookie: 'id=1' });
});

test('the load test plays its games with their own bots', async () => {
  const flags = [
    '--endpoint',
    server,
    '--room',
    'Dodge',
    '--numClients',
    '3',
    '--duration',
    '2',
    '--json',
  ];
  const report = JSON.parse((await project.coinop('loadtest', ...flags)).out);
  expect(report).toMatchObject({ room: 'dodge', joins: 3 });
});

test.each([
  [[], 'at least one game'],
  [[{ name: 'plain' }], 'made by defineGame'],
  [[dodge, dodge], 'Two games are named "dodge"'],
])('a wrong list of games is refused (%#)', (games, words) => {
  expect(() => createArcade({ games })).toThrow(words);
});

test('in a program of its own, it listens, fails, stops and listens again, and lets the process end', async () => {
  const program = `import arcade from './dist/server/arcade.mjs';
    import { connect } from 'coinop/client';
    const listen = (more) => arcade.listen({ port: 0, data: 'embedded', logLevel: 'error', ...more });
    const say = (error) => console.log(error.message);
    await listen({ port: ${running.port} }).catch(say);
    for (const turn of [1, 2]) {
      const { url, stop } = await listen();
      await listen().catch(say);
      const runner = await connect({ server: url, game: arcade.games[1] });
      while (runner.frame().tick < 10) await new Promise((resolve) => setTimeout(resolve, 20));
      console.log('Lost:', await stop(0));
    }`;
  writeFileSync(join(project.root, 'program.js'), program);
  const { stdout } = await promisify(execFile)(process.execPath, ['program.js'], {
    cwd: project.root,
    timeout: 50_000,
  });
  expect(stdout).toMatch(
    /^Cannot listen.*\n(This process runs an arcade already.*\nLost: 0\n){2}$/,
  );
});
