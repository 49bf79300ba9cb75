// What rooms/colyseus/room.ts assumes of the stock classes. If one fails after an upgrade of
// Colyseus, the override that it names is no longer needed, or no longer works.
import { EventEmitter } from 'node:events';
import { Room, SchemaSerializer } from '@colyseus/core';
import '@colyseus/monitor';
import { schema } from '@colyseus/schema';
import { Receiver } from 'ws';
import { PatchSerializer } from '../../../rooms/colyseus/patch-serializer.ts';
import { PING_FRAME, toWebSocketFrame } from '../../../rooms/colyseus/web-socket-frame.ts';
import { MoveTestRoom } from '../../../rooms/MoveTestRoom.ts';

const CounterState = schema({ count: 'uint8' });
const fakeClient = (sessionId) => ({
  sessionId,
  ref: new EventEmitter(),
  raw: jest.fn(),
  leave: jest.fn(),
  state: 1,
});

class StockRoom extends Room {
  listing = { updateOne: jest.fn(), save: jest.fn(), remove: jest.fn() };
}

beforeEach(() => jest.useFakeTimers());
afterEach(() => jest.useRealTimers());

test('__init: the stock one starts timers and adds accessors, and ours does neither', () => {
  const ours = new MoveTestRoom();
  ours.__init();
  expect([jest.getTimerCount(), Object.getOwnPropertyDescriptor(ours, 'state').get]).toEqual([
    0,
    undefined,
  ]);
  const stock = new StockRoom();
  stock.__init();
  expect([
    jest.getTimerCount(),
    typeof Object.getOwnPropertyDescriptor(stock, 'state').get,
  ]).toEqual([2, 'function']);
});

test('_onJoin: the stock one takes only a client that is in reservedSeats, and then clears that', async () => {
  const room = new StockRoom();
  await expect(room._onJoin(fakeClient('a'), {})).rejects.toThrow();
  room.reservedSeats.b = [{}, undefined];
  const client = fakeClient('b');
  await room._onJoin(client, {});
  expect([room.reservedSeats.b, typeof client.reconnectionToken]).toEqual([undefined, 'string']);
});

test('hasReservedSeat: the stock one refuses a token while the old socket seems open', async () => {
  const room = new StockRoom();
  const client = fakeClient('a');
  room.reservedSeats.a = [{}, undefined];
  await room._onJoin(client, {});
  expect(room.hasReservedSeat('a', client.reconnectionToken)).toBe(false);
});

test('_decrementClientCount: the stock one writes to the listing', async () => {
  const room = new StockRoom();
  room.clients.push(fakeClient('stays'));
  await room._decrementClientCount();
  expect(room.listing.updateOne).toHaveBeenCalled();
});

test('_onMessage: the stock one closes with a reason that holds the type, and `ws` throws on a long one', () => {
  const type = Buffer.from('x'.repeat(200));
  const frame = Buffer.of(17, 0xd9, type.length, ...type);
  const client = fakeClient('a');
  jest.spyOn(console, 'error').mockImplementation(() => {});
  new StockRoom()._onMessage(client, frame);
  const [[, reason]] = client.leave.mock.calls;
  expect(reason.length).toBeGreaterThan(123);
});

test('_forceClientDisconnect: the monitor’s closes with no code, which looks like a drop', async () => {
  const room = new StockRoom();
  const client = fakeClient('a');
  room.clients.push(client);
  await room._forceClientDisconnect('a');
  expect(client.leave.mock.calls).toEqual([[]]);
});

test('the stock serializer writes over a patch that may still be queued, and ours sends the same bytes', () => {
  const [stock, ours] = [new SchemaSerializer(), new PatchSerializer()];
  const [stockState, ourState] = [new CounterState(), new CounterState()];
  stock.reset(stockState);
  ours.reset(ourState);
  const kept = [];
  for (const count of [1, 2]) {
    stockState.count = count;
    stock.applyPatches([{ state: 1, raw: (patch) => kept.push(patch) }]);
    expect(ours.patchOf((set) => set(ourState, 'count', count))).toEqual(kept.at(-1));
  }
  expect(kept[0]).toEqual(kept[1]);
});

test.each([0, 125, 126, 0xffff, 0x10000])(
  '`ws` reads our frame of %i bytes, and a ping after it',
  (length) => {
    const heard = [];
    const receiver = new Receiver({ allowSynchronousEvents: true })
      .on('message', (data) => heard.push(data.length))
      .on('ping', () => heard.push('ping'));
    receiver.write(Buffer.concat([toWebSocketFrame(new Uint8Array(length)), PING_FRAME]));
    expect(heard).toEqual([length, 'ping']);
  },
);
