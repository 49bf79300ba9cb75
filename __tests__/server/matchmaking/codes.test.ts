import { rmSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'libsql';
import { closeAsOperator, untilOnlyKept, untilStored } from '../../support/codes.ts';
import { metricsOf } from '../../support/operator.ts';
import { post } from '../../support/raw-client.ts';
import { entered } from '../../support/rooms.ts';
import { scratchFolder, startServer } from '../../support/server.ts';
import { until } from '../../support/wait.ts';

const data = scratchFolder();
let server;
beforeAll(async () => (server = await startServer({ data })));
afterAll(async () => {
  await server.stop();
  rmSync(data, { recursive: true });
});

const create = (game = 'car_race') => entered(server.client.create(game));
const roomsOf = async (game) => (await metricsOf(server))[`coinop_rooms{game="${game}"}`];

test('a code tells of its room, open or only kept, and opens it again', async () => {
  const host = await create('spacewar');
  const { roomId } = host;
  const summary = { roomId, game: 'spacewar', variant: '', seats: 2, spectators: 0, private: true };
  const typed = `/api/rooms/${roomId.slice(0, 4)}-${roomId.slice(4).toLowerCase()}`;
  expect(await server.json(typed)).toEqual({ ...summary, phase: 'waiting', players: 1 });

  await host.leave();
  await untilOnlyKept(server, roomId);
  expect(await server.json(typed)).toEqual({ ...summary, phase: 'empty', players: 0 });
  expect(await roomsOf('spacewar')).toBe(0);

  const guests = await Promise.all([1, 2].map(() => entered(server.client.joinById(roomId))));
  expect(guests.map((guest) => guest.roomId)).toEqual([roomId, roomId]);
  await until(() => guests[0].state.phase !== 'waiting');
  expect(await server.json('/api/rooms')).toEqual([]);
  expect((await metricsOf(server))['coinop_reopenings_total{game="spacewar"}']).toBe(1);
});

test('a host who leaves and comes straight back always finds the room', async () => {
  let host = await create('move_test');
  const { roomId } = host;
  for (let count = 0; count < 10; count++) {
    await host.leave();
    host = await entered(server.client.joinById(roomId));
    expect(host.roomId).toBe(roomId);
  }
  expect(await roomsOf('move_test')).toBe(1);
});

test('a code that is none is a 404 with its reason', async () => {
  for (const code of ['AAAAAAAA', '%00', '__proto__']) {
    const response = await fetch(`${server.url}/api/rooms/${code}`);
    expect([response.status, await response.json()]).toEqual([
      404,
      { error: 'not_found', reason: 'unknown_room', message: expect.stringMatching(/^No room/) },
    ]);
  }
});

test('codes work while another program has the database locked', async () => {
  const database = new Database(join(data, 'coinop.sqlite'), { timeout: 30_000 });
  database.exec('begin exclusive');
  let roomId;
  try {
    const host = await create('move_test');
    roomId = host.roomId;
    await host.leave();
    await untilOnlyKept(server, roomId);
    expect((await entered(server.client.joinById(roomId))).roomId).toBe(roomId);
  } finally {
    database.exec('rollback');
    database.close();
  }
  await untilStored(server, roomId);
});

test('codes outlive a stop and a crash, unless the operator closed their room', async () => {
  const [stopped, closed] = [await create(), await create()];
  await closeAsOperator(server, closed.roomId);
  await until(() => closed.closed);
  expect((await post(server, `joinById/${closed.roomId}`)).reason).toBe('unknown_room');
  await untilStored(server, closed.roomId, false);
  server.process.kill('SIGINT');
  await server.exited;

  server = await startServer({ data });
  const crashed = await create('paddle_duel');
  await untilStored(server, crashed.roomId);
  await server.stop();

  server = await startServer({ data });
  for (const { roomId, name } of [stopped, crashed]) {
    expect(await entered(server.client.joinById(roomId))).toMatchObject({ roomId, name });
  }
  expect((await post(server, `joinById/${closed.roomId}`)).reason).toBe('unknown_room');
});
