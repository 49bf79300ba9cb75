import fc from 'fast-check';
import { ACCEPTED_FRAMES, parseFrame } from '../../../rooms/colyseus/frames.ts';
import { CloseCode } from '../../../schema/messages.ts';
import { serverWithBystander } from '../../support/bystander.ts';
import { JOIN_ACKNOWLEDGEMENT, openRawSocket, post } from '../../support/raw-client.ts';
import { carOf, entered } from '../../support/rooms.ts';
import { sleep, until } from '../../support/wait.ts';

const suite = serverWithBystander();
const [DATA, BYTES, LEAVE] = [13, 17, Buffer.of(12)];
const REFUSED = { code: CloseCode.BAD_FRAME, reason: ACCEPTED_FRAMES };

const typed = (opcode, type, ...payload) =>
  Buffer.of(
    opcode,
    ...(type.length < 32 ? [0xa0 + type.length] : [0xd9, type.length]),
    ...Buffer.from(type),
    ...payload,
  );
const VALID_INPUT = typed(BYTES, 'input', 1, 9, 0, 0, 0);

/** How the server closes a joined socket that sends these frames and then leaves. */
async function closingAfter(...frames) {
  const { socket, closed } = await openRawSocket(suite.server);
  for (const frame of [JOIN_ACKNOWLEDGEMENT, ...frames, LEAVE]) socket.send(frame);
  return closed;
}

test.each([
  ['a type of 200 characters', typed(BYTES, 'x'.repeat(200))],
  ['the type __no_message_handler', typed(BYTES, '__no_message_handler')],
  ['the type constructor', typed(BYTES, 'constructor')],
  ['a numeric type', Buffer.of(BYTES, 1)],
  ['MessagePack, however harmless', typed(DATA, 'input', 1)],
  [
    'MessagePack that claims huge arrays',
    typed(DATA, 'input', ...Array(4).fill([0xdd, 1, 0xff, 0xff, 0xff]).flat()),
  ],
  ['an input of six bytes', Buffer.of(...VALID_INPUT, 0)],
  ['ready with a payload', typed(BYTES, 'ready', 0)],
  ['a score', typed(BYTES, 'score', 99)],
  ['a second acknowledgement', JOIN_ACKNOWLEDGEMENT],
  ['text', 'hello'],
])('%s closes that connection, saying what is accepted', async (_name, frame) => {
  expect(await closingAfter(frame)).toEqual(REFUSED);
});

test('of the prefixes of a stamped input, only the unstamped input is accepted', async () => {
  const codes = [];
  for (let length = 0; length <= VALID_INPUT.length; length++) {
    codes.push((await closingAfter(VALID_INPUT.subarray(0, length))).code);
  }
  expect(codes).toEqual(codes.map((_, length) => ([8, 12].includes(length) ? 4000 : REFUSED.code)));
});

test('seeded random frames are either ours or refused', async () => {
  const bytes = fc.uint8Array({ maxLength: 8 });
  const nearMiss = fc
    .tuple(
      fc.constantFrom(DATA, BYTES),
      fc.constantFrom('input', 'name', 'ready', 'clock', 'resync'),
      bytes,
    )
    .map(([opcode, type, payload]) => typed(opcode, type, ...payload));
  const noise = fc.tuple(fc.integer({ min: 9, max: 18 }), fc.uint8Array({ minLength: 1 }));
  const frames = fc.oneof(
    nearMiss,
    noise.map(([opcode, rest]) => Buffer.of(opcode, ...rest)),
  );
  await fc.assert(
    fc.asyncProperty(frames, async (frame) => {
      expect((await closingAfter(frame)).code).toBe(parseFrame(frame) ? 4000 : REFUSED.code);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('a frame over 4,096 bytes is refused by its length alone', async () => {
  expect((await closingAfter(Buffer.alloc(4097))).code).toBe(1009);
});

test.each([
  ['inputs', (socket) => socket.send(VALID_INPUT)],
  ['pongs', (socket) => socket.pong()],
  // `ws` itself cuts a burst of pings, so each of these waits for its answer.
  ['pings', (socket) => new Promise((resolve) => socket.once('pong', resolve).ping())],
])('a flood of %s is cut off, naming the limit', async (_name, send) => {
  const { socket, closed } = await openRawSocket(suite.server);
  socket.send(JOIN_ACKNOWLEDGEMENT);
  for (let count = 0; count < 5000 && socket.readyState === socket.OPEN; count++) {
    await Promise.race([send(socket), closed]);
  }
  expect(await closed).toEqual({
    code: CloseCode.TOO_MANY_MESSAGES,
    reason: 'Over 120 messages a second.',
  });
});

test.concurrent('mashing keys, 100 changes a second for 8 s, gets nobody kicked', async () => {
  const racer = await entered(suite.server.client.create('car_race'));
  for (let count = 0; count < 800; count++) {
    racer.press((count % 32) & ~1);
    await sleep(10);
  }
  racer.say('name', 'Still here');
  await until(() => carOf(racer).name === 'Still here');
  expect(racer.closed).toBeUndefined();
});

test.concurrent(
  'unused reservations and unacknowledged joins lose their seats in 8 s',
  async () => {
    const { client } = suite.server;
    const host = await entered(client.create('car_race'));
    const path = `joinById/${host.roomId}`;
    const reservedAt = host.state.tick;
    for (let count = 0; count < 5; count++) await post(suite.server, path);
    const silent = await openRawSocket(suite.server, path);
    expect((await entered(client.joinById(host.roomId))).roomId).not.toBe(host.roomId);

    expect((await silent.closed).code).toBe(CloseCode.JOIN_TIMEOUT);
    await until(() => host.state.tick >= reservedAt + 8 * 24);
    const guests = await Promise.all(Array.from({ length: 6 }, () => client.joinById(host.roomId)));
    expect(guests.map((guest) => guest.roomId)).toEqual(Array(6).fill(host.roomId));
  },
);

test.concurrent(
  'a silent link is dropped, and an idle player who answers pings is not',
  async () => {
    const { client } = suite.server;
    const idle = await entered(client.create('car_race'));
    const silent = await entered(client.joinById(idle.roomId));
    silent.connection.transport['ws'].pause();
    await until(() => carOf(idle, silent.sessionId)?.away);
    expect([idle.closed, carOf(idle).away]).toEqual([undefined, false]);
    silent.drop();
  },
);
