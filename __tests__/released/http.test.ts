import { copyFileSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { startRedis } from '../support/fleet.ts';
import { describeWith } from '../support/programs.ts';
import { scratchFolder, startServer, withServer } from '../support/server.ts';
import { until } from '../support/wait.ts';
import { enter, FIXTURES, getAsAdmin, matchmake, released } from './stock-client.ts';

const [number, string] = [expect.any(Number), expect.any(String)];
const SEATS = { car_race: 7, spacewar: 2, move_test: 16, paddle_duel: 2 };

const data = scratchFolder();
let server;
beforeAll(async () => {
  copyFileSync(join(FIXTURES, 'stores/version-1.sqlite'), join(data, 'coinop.sqlite'));
  server = await startServer({ data });
});
afterAll(async () => {
  await server.stop();
  rmSync(data, { recursive: true });
});

const refusal = (status, code, reason) => ({
  status,
  code,
  reason,
  error: string,
  message: string,
});

/** Metrics appear as `name type label,label`. */
async function metricsOf(source) {
  const text = await (await getAsAdmin(source, '/metrics')).text();
  return [...text.matchAll(/^# TYPE (\S+) (\S+)$/gm)].map(([, name, type]) => {
    const labels = new RegExp(`^${name}(?:_count)?{(.*)}`, 'm').exec(text)?.[1] ?? '';
    return `${name} ${type} ${labels.replace(/="[^"]*"/g, '')}`.trim();
  });
}

describe('joining', () => {
  test('each refusal has its code and reason', async () => {
    const { roomId } = await enter(server.client.create('move_test'));
    const token = { reconnectionToken: 'wrong' };
    for (const [path, options, expected] of [
      ['create/car_race', { name: 7 }, refusal(400, 400, 'bad_options')],
      ['create/car_race', { spectate: 'yes' }, refusal(400, 400, 'bad_options')],
      ['create/car_race', { ranked: 'no' }, refusal(400, 400, 'bad_options')],
      ['joinOrCreate/chess', {}, refusal(200, 4210, 'unknown_game')],
      ['join/spacewar', {}, refusal(200, 4211, 'no_open_room')],
      ['joinById/CCCCCCCC', {}, refusal(200, 4212, 'unknown_room')],
      [`reconnect/${roomId}`, token, refusal(200, 4214, 'expired')],
    ]) {
      expect(await matchmake(server, path, options)).toMatchObject(expected);
    }
    for (let watchers = 0; watchers < 32; watchers++) {
      await enter(server.client.joinById(roomId, { spectate: true }));
    }
    const full = await matchmake(server, `joinById/${roomId}`, { spectate: true });
    expect(full).toMatchObject(refusal(503, 503, 'spectators_full'));
  });

  test.each(Object.entries(SEATS))('a reservation for %s, and its summary', async (game, seats) => {
    const { room, ...reply } = await matchmake(server, `joinOrCreate/${game}`);
    expect(reply).toMatchObject({ status: 200, sessionId: string });
    const listed = { roomId: string, processId: string, clients: number, maxClients: seats };
    expect(room).toMatchObject({ name: game, ...listed });
    const { roomId } = await enter(server.client.consumeSeatReservation({ room, ...reply }));
    const summary = await until(async () =>
      (await server.json('/api/rooms')).find((each) => each.roomId === roomId),
    );
    expect(summary).toMatchObject({ game, players: 1, seats, spectators: 0 });
  });

  test('a code may be typed loosely, and a full room sends on to a public one', async () => {
    const { roomId } = await enter(server.client.create('paddle_duel'));
    expect(roomId).toMatch(/^[A-Z\d]{8}$/);
    const typed = `${roomId.slice(0, 4)}-${roomId.slice(4)}`.toLowerCase();
    expect((await enter(server.client.joinById(typed))).roomId).toBe(roomId);
    expect((await enter(server.client.joinById(roomId))).roomId).not.toBe(roomId);
  });

  test('join takes a seat in an open public room', async () => {
    const { roomId } = await enter(server.client.joinOrCreate('move_test'));
    expect((await enter(server.client.join('move_test'))).roomId).toBe(roomId);
  });

  test(
    'a server that may open no room refuses',
    withServer({ env: { COINOP_MAX_ROOMS: '0' } }, async (full) => {
      const reply = await matchmake(full, 'joinOrCreate/car_race');
      expect(reply).toMatchObject(refusal(503, 503, 'server_full'));
    }),
  );
});

describe('routes', () => {
  test.each([
    ['/healthz', { status: 'alive' }],
    ['/readyz', { status: 'ready' }],
    ['/api/online', { players: number, spectators: number }],
    ['/api/tracks/tsukuba', { id: 'tsukuba', name: string, width: number }],
  ])('%s', async (path, shape) => expect(await server.json(path)).toMatchObject(shape));

  test('a track has its centre line', async () => {
    const { centre } = await server.json('/api/tracks/tsukuba');
    expect(centre[0]).toEqual([number, number]);
  });

  test.each(['distance', 'lap'])('the %s board of a released store', async (board) => {
    const stored = JSON.parse(readFileSync(join(FIXTURES, 'stores/version-1.json'), 'utf8'));
    const expected = stored[board].map((row) => {
      const [rank, name, score, at, replayId] = row.split(',');
      return { rank: Number(rank), name, score: Number(score), at, replayId };
    });
    expect(await server.json(`/api/leaderboards/${board}`)).toMatchObject(expected);
  });

  test('a released replay downloads as it was stored', async () => {
    const response = await fetch(`${server.url}/api/replays/afa8b64a6725648f`);
    expect(response.headers.get('content-disposition')).toContain('afa8b64a6725648f.coinop');
    const file = readFileSync(join(FIXTURES, 'replays/format-1-rules-1-tsukuba-traffic.coinop'));
    expect(Buffer.from(await response.arrayBuffer())).toEqual(file);
  });

  test.each([
    ['/api/tracks/none', 404, 'not_found'],
    ['/api/leaderboards/none', 404, 'not_found'],
    ['/api/replays/0000000000000000', 404, 'not_found'],
    ['/api/none', 404, 'not_found'],
    ['/matchmake/create/car_race', 405, 'method_not_allowed'],
    ['/metrics', 401, 'unauthorized'],
    ['/monitor/', 401, 'unauthorized'],
  ])('%s answers %d', async (path, status, error) => {
    const response = await fetch(server.url + path);
    expect(response.status).toBe(status);
    expect(await response.json()).toMatchObject({ error, message: string });
  });

  test('any origin may read the API', async () => {
    const { headers } = await fetch(`${server.url}/api/online`);
    expect(headers.get('access-control-allow-origin')).toBe('*');
  });

  test.each(released('pages'))('%s is a page', async (path) => {
    const { status, headers } = await getAsAdmin(server, path);
    expect([status, headers.get('content-type')]).toEqual([200, expect.stringMatching(/html/)]);
  });

  test('the metrics keep their names, types and labels', async () => {
    await matchmake(server, 'joinOrCreate/chess');
    await enter(server.client.create('car_race'));
    await until(async () =>
      (await metricsOf(server)).includes('coinop_tick_lateness_seconds histogram hz'),
    );
    expect(await metricsOf(server)).toEqual(expect.arrayContaining(released('metrics').always));
    const text = await (await getAsAdmin(server, '/metrics')).text();
    for (const outcome of ['stored', 'retried', 'refused']) {
      expect(text).toContain(`coinop_score_writes_total{outcome="${outcome}"}`);
    }
    await until(async () =>
      /coinop_tick_lateness_seconds_bucket{le="0.0417",hz="24"}/.test(
        await (await getAsAdmin(server, '/metrics')).text(),
      ),
    );
  });
});

describeWith('redis')('a process of a fleet, with low limits', () => {
  let redis;
  let limited;
  beforeAll(async () => {
    redis = await startRedis();
    const env = {
      COINOP_REDIS_URL: redis.url,
      COINOP_PUBLIC_ADDRESS: 'arcade.example/process/1',
      COINOP_IP_LIMIT: '2',
      COINOP_TRUST_PROXY: 'on',
    };
    limited = await startServer({ env });
  });
  afterAll(async () => {
    await limited.stop();
    await redis.down();
  });

  /** Asks from one address, again and again, until it is refused for that reason. */
  const refusedFor = (reason, address, path: () => string) =>
    until(async () => {
      const reply = await matchmake(limited, path(), {}, { 'X-Forwarded-For': address });
      return reply.reason === reason && reply;
    });

  test('names itself in a reservation', async () => {
    const { room } = await matchmake(limited, 'joinOrCreate/move_test');
    expect(room.publicAddress).toBe('arcade.example/process/1');
  });

  let guesses = 0;
  const newGuess = () => `joinById/${String(guesses++).padStart(8, 'C')}`;
  test.each([
    ['address_limit', '192.0.2.1', () => 'joinOrCreate/move_test'],
    ['private_rooms', '192.0.2.2', () => 'create/move_test'],
    ['wrong_guesses', '192.0.2.3', newGuess],
    ['join_rate', '192.0.2.4', () => 'joinOrCreate/chess'],
  ])('refuses for %s', async (reason, address, path) => {
    expect(await refusedFor(reason, address, path)).toMatchObject(refusal(429, 429, reason));
  });

  test('has the metrics of a fleet', async () => {
    expect(await metricsOf(limited)).toEqual(expect.arrayContaining(released('metrics').inFleet));
  });
});
