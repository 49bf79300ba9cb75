import { get } from 'node:http';
import { Button } from '../../../engine/buttons.ts';
import { CloseCode } from '../../../schema/messages.ts';
import { asAdmin, driving, metricsOf } from '../../support/operator.ts';
import { entered, messageOf } from '../../support/rooms.ts';
import { ADMIN_PASSWORD, startServer, type TestServer } from '../../support/server.ts';
import { until } from '../../support/wait.ts';

let server: TestServer;
beforeAll(async () => (server = await startServer({ flags: ['--trust-proxy'] })));
afterAll(() => server.stop());

const drivingAlone = (name) => driving(server.client.create('car_race', { name }));

/** Not through `fetch`, which sets some of these headers by itself. */
function call(query, headers = {}) {
  const url = `${server.url}/monitor/api/room/call?${new URLSearchParams(query)}`;
  return new Promise((resolve) =>
    get(url, { auth: `admin:${ADMIN_PASSWORD}`, headers }, (reply) =>
      resolve(reply.resume().statusCode),
    ),
  );
}

test('health needs no password, and everything else does', async () => {
  const statusOf = async (path) => (await fetch(server.url + path)).status;
  for (const path of ['/healthz', '/readyz']) expect(await statusOf(path)).toBe(200);
  for (const path of ['/metrics', '/monitor', '/MONITOR/api', '/monitor/bundle.js']) {
    expect(await statusOf(path)).toBe(401);
    expect((await asAdmin(server.url + path)).status).toBe(200);
  }
  const authorization = `Basic ${btoa(`root:${ADMIN_PASSWORD}`)}`;
  expect((await asAdmin(`${server.url}/metrics`, { authorization })).status).toBe(401);
});

test('an address that keeps giving wrong passwords is shut out, and no other', async () => {
  const from = (address, password?) =>
    asAdmin(`${server.url}/metrics`, { 'x-forwarded-for': address }, password);
  const replies = await Promise.all(Array.from({ length: 30 }, () => from('192.0.2.1', 'wrong')));
  expect(replies.filter((reply) => reply.status === 401).length).toBeGreaterThanOrEqual(20);
  const refusal = await replies.find((reply) => reply.status === 429).json();
  expect(refusal.message).toMatch(/20 wrong passwords a minute/);
  expect((await from('192.0.2.2')).status).toBe(200);
});

test('the metrics follow what happens', async () => {
  const before = await metricsOf(server);
  const { client } = server;
  const racer = await drivingAlone('Ada');
  racer.press(Button.UP, 0);
  const join = (options = {}) => entered(client.joinById(racer.roomId, options));
  const others = await Promise.all([...Array.from({ length: 7 }, join), join({ spectate: true })]);
  await client.joinById('AAAAAAAA').catch(() => {});
  racer.drop();
  const back = await entered(client.reconnect(racer.reconnectionToken));
  expect(await metricsOf(server)).toMatchObject({
    'coinop_rooms{game="car_race"}': 2,
    'coinop_players{game="car_race"}': 8,
    'coinop_spectators{game="car_race"}': 1,
    'coinop_rooms{game="move_test"}': 0,
  });
  await Promise.all([back, ...others].map((player) => player.leave()));

  const stored = 'coinop_score_writes_total{outcome="stored"}';
  await until(async () => (await metricsOf(server))[stored] === before[stored] + 1);
  const after = await metricsOf(server);
  const rise = (name) => after[name] - (before[name] ?? 0);
  expect(rise('coinop_joins_total{game="car_race"}')).toBe(9);
  expect(rise('coinop_redirects_total{game="car_race"}')).toBe(1);
  expect(rise('coinop_refusals_total{reason="unknown_room"}')).toBe(1);
  expect(rise('coinop_reconnections_total{game="car_race"}')).toBe(1);
  expect([rise('coinop_inputs_total'), rise('coinop_late_inputs_total')]).toEqual([3, 1]);
  for (const name of [
    'coinop_sent_bytes_total',
    'coinop_tick_duration_seconds_sum{hz="24"}',
    'coinop_tick_lateness_seconds_count{hz="24"}',
    'process_cpu_seconds_total',
  ]) {
    expect(rise(name)).toBeGreaterThan(0);
  }
  expect(Object.keys(after)).toEqual(
    expect.arrayContaining([
      'coinop_tick_lateness_seconds_bucket{le="0.0417",hz="24"}',
      'process_resident_memory_bytes',
      'nodejs_active_resources{type="Timeout"}',
    ]),
  );
});

test('kicking a player and closing a room both score the run', async () => {
  const [kicked, closed] = await Promise.all([drivingAlone('Kicked'), drivingAlone('Closed')]);
  const args = JSON.stringify([kicked.sessionId]);
  expect(await call({ roomId: kicked.roomId, method: '_forceClientDisconnect', args })).toBe(200);
  expect(await until(() => kicked.closed)).toMatchObject({ code: CloseCode.KICKED });

  expect(await call({ roomId: closed.roomId, method: 'disconnect', args: '[]' })).toBe(200);
  expect((await messageOf(closed, 'run_over')).score).toBeGreaterThan(0);
  expect(await until(() => closed.closed)).toMatchObject({ code: CloseCode.ROOM_CLOSED });
  await until(async () => {
    const names = (await server.json('/api/leaderboards/distance')).map((run) => run.name);
    return names.includes('Kicked') && names.includes('Closed');
  });
});

test('the call route takes only those two calls, and only from the panel', async () => {
  const { roomId, connection } = await entered(server.client.create('move_test'));
  for (const query of [
    { method: 'broadcast', args: '["draining",{}]' },
    { method: 'close', args: '[4000,""]' },
    { method: 'services' },
    { method: 'disconnect', args: '{' },
    { method: '_forceClientDisconnect', args: '[{}]' },
  ]) {
    expect(await call({ roomId, ...query })).toBe(403);
  }
  expect(await call({ roomId: 'AAAAAAAA', method: 'disconnect' })).toBe(404);
  expect(await call({ roomId: 'constructor', method: 'disconnect' })).toBe(404);

  const close = (headers) =>
    call({ roomId, method: 'disconnect' }, { 'user-agent': 'Mozilla/5.0', ...headers });
  for (const headers of [
    { 'sec-fetch-site': 'cross-site' },
    { 'sec-fetch-site': 'same-site', referer: `${server.url}/monitor/` },
    { 'sec-fetch-site': 'none' },
    { referer: 'http://elsewhere.example/' },
    { origin: 'null' },
    {},
  ]) {
    expect(await close(headers)).toBe(403);
  }
  expect(connection.isOpen).toBe(true);
  expect(await close({ referer: `${server.url}/monitor/` })).toBe(200);
});
