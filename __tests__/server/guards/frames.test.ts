import fc from 'fast-check';
import { CloseCode } from '../../../schema/messages.ts';
import { serverWithBystander } from '../../support/bystander.ts';
import { JOIN_ACKNOWLEDGEMENT, openRawSocket } from '../../support/raw-client.ts';

const suite = serverWithBystander();
const [DATA, BYTES, LEAVE] = [13, 17, Buffer.of(12)];
const REFUSED = {
  code: CloseCode.BAD_FRAME,
  reason:
    'Only sendBytes is accepted: "input" (1 or 5 bytes), "name", "ready", "clock" or "resync" (no bytes).',
};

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
  ['a command that the game lacks', typed(BYTES, 'command', 0, 0)],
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

test('seeded random frames are accepted exactly as docs/protocol.md says', async () => {
  const ALLOWED_LENGTHS = {
    input: [1, 5],
    name: [0, 1, 2, 3, 4, 5, 6],
    ready: [0],
    clock: [0],
    resync: [0],
  };
  const nearMiss = fc
    .tuple(
      fc.constantFrom(DATA, BYTES, BYTES),
      fc.constantFrom(...Object.keys(ALLOWED_LENGTHS), 'Input', 'inputs', ''),
      fc.uint8Array({ maxLength: 6 }),
    )
    .map(([opcode, type, payload]) => ({
      frame: typed(opcode, type, ...payload),
      isAccepted: opcode === BYTES && !!ALLOWED_LENGTHS[type]?.includes(payload.length),
    }));
  // Too short to spell any type, and too long to be an acknowledgement or a leave.
  const noise = fc
    .tuple(fc.integer({ min: 9, max: 18 }), fc.uint8Array({ minLength: 1, maxLength: 4 }))
    .map(([opcode, rest]) => ({ frame: Buffer.of(opcode, ...rest), isAccepted: false }));
  const codes = new Set();
  await fc.assert(
    fc.asyncProperty(
      fc.oneof({ arbitrary: nearMiss, weight: 3 }, noise),
      async ({ frame, isAccepted }) => {
        const { code } = await closingAfter(frame);
        expect(code).toBe(isAccepted ? 4000 : REFUSED.code);
        codes.add(code);
      },
    ),
    { seed: 1, numRuns: 150 },
  );
  expect(codes.size).toBe(2);
});

test('a frame over 4,096 bytes is refused by its length alone', async () => {
  expect((await closingAfter(Buffer.alloc(4097))).code).toBe(1009);
});

test.concurrent.each([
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

test('a burst of 500 inputs, as after a stall of the network, gets nobody kicked', async () => {
  expect((await closingAfter(...Array(500).fill(VALID_INPUT))).code).toBe(4000);
});
