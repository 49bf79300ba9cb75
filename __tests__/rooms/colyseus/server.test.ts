// What the adapter assumes of Colyseus's server and matchmaker, tried on a stock room.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { Room } from 'colyseus';
import express from 'express';
import { inspectRoom, runPanelCall, stockPanel } from '../../../rooms/colyseus/monitor.ts';
import { createRoom, listen, ownProcessId } from '../../../rooms/colyseus/server.ts';
import { COLYSEUS_CHANNEL_PREFIXES } from '../../../server/fleet/redis-names.ts';
import { until } from '../../support/wait.ts';

class Plain extends Room {
  static game = { name: 'plain' };
  autoDispose = false;

  onCreate(setup) {
    Object.assign(this, { setup, roomId: setup.roomId });
    if (setup.throws) throw new Error('Injected fault');
  }
}

const listeners = new Map();
const published = [];
const listed = new Map();
const shared = {
  channels: {
    subscribe: async (channel, listener) => void listeners.set(channel, listener),
    unsubscribe: async (channel) => void listeners.delete(channel),
    publish: async (channel, message) => void published.push({ channel, message }),
  },
  directory: {
    save: async (room) => void listed.set(room.roomId, JSON.parse(JSON.stringify(room))),
    remove: async (room) => void listed.delete(room.roomId),
    all: async () => [...listed.values()],
  },
};

const app = express()
  .use('/monitor', stockPanel())
  .use((_request, response) => response.send('ours'));
const http = createServer(app);
const transport = new WebSocketTransport({ server: http, pingInterval: 0 });
const get = (path) => fetch(`http://127.0.0.1:${http.address().port}${path}`);
const rooms = [];
const open = async (setup) => rooms[rooms.push(await createRoom('plain', setup)) - 1];
let intervalsStarted;

beforeAll(async () => {
  const intervals = jest.spyOn(globalThis, 'setInterval');
  const place = { port: 0, host: '127.0.0.1', publicAddress: 'arcade.example' };
  await listen({ ...place, transport, games: [Plain], shared, log: { debug() {} } });
  intervalsStarted = intervals.mock.calls.length;
  intervals.mockRestore();
});
afterAll(async () => {
  await Promise.all(rooms.map((room) => room.disconnect()));
  await once(http.close(), 'close');
});

test('listening starts no timer, and announces nothing', () => {
  expect([intervalsStarted, published]).toEqual([0, []]);
});

test('an address with "/matchmake" in it is left to the app', async () => {
  expect(await (await get('/?next=/matchmake')).text()).toBe('ours');
});

test('a room is made here from the very setup given, and is listed by then', async () => {
  const services = { call() {} };
  const room = await open({ roomId: 'MADE', services });
  expect(room.setup.services).toBe(services);
  const place = { processId: ownProcessId(), publicAddress: 'arcade.example' };
  expect(listed.get('MADE')).toMatchObject({ name: 'plain', private: false, ...place });
});

test('a room that throws while it is made leaves nothing', async () => {
  await expect(open({ roomId: 'THROWS', throws: true })).rejects.toThrow('Injected fault');
  expect([listed.has('THROWS'), listeners.has('$THROWS')]).toEqual([false, false]);
});

test('a closed room cannot list itself again, and its id can be used anew', async () => {
  const first = await open({ roomId: 'AGAIN' });
  await first.disconnect();
  await first.listing.save();
  expect([listed.has('AGAIN'), listeners.has('$AGAIN')]).toEqual([false, false]);
  expect(await open({ roomId: 'AGAIN' })).not.toBe(first);
  expect([listed.has('AGAIN'), listeners.has('$AGAIN')]).toEqual([true, true]);
});

test("the monitor lists the directory's rooms, and inspects one here", async () => {
  await open({ roomId: 'HERE' });
  listed.set('THERE', { roomId: 'THERE' });
  const shown = (await (await get('/monitor/api')).json()).rooms.map((room) => room.roomId);
  expect(shown).toEqual(expect.arrayContaining(['HERE', 'THERE']));
  expect(await inspectRoom('HERE')).toMatchObject({ roomId: 'HERE', clients: [] });
});

test('it reaches a room elsewhere over the channels that a Redis user must be allowed', async () => {
  const done = runPanelCall('THERE', { method: '_forceClientDisconnect', args: '["ada"]' });
  const { channel, message } = await until(() => published.at(-1));
  const [method, callId, args] = message;
  expect([channel, method, args]).toEqual(['$THERE', '_forceClientDisconnect', ['ada']]);
  const prefixes = [...listeners.keys()].map((name) => /^(\$|\w+:)/.exec(name)?.[0]);
  expect(new Set(prefixes)).toEqual(new Set(COLYSEUS_CHANNEL_PREFIXES));
  listeners.get(`ipc:${callId}`)([0, 'done']);
  expect(await done).toBe('done');
});
