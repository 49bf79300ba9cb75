// The requests and frames that Colyseus's 0.16 SDKs for Defold, Unity and Haxe write, as read from
// their sources. None of the SDKs runs here.
import { once } from 'node:events';
import { Decoder, Reflection } from '@colyseus/schema';
import { WebSocket } from 'ws';
import { CloseCode } from '../../schema/messages.ts';
import { serverWithBystander } from '../support/bystander.ts';
import { post } from '../support/raw-client.ts';
import { until } from '../support/wait.ts';

const suite = serverWithBystander();
const hex = (text) => Buffer.from(text.replaceAll(' ', ''), 'hex');
const [INPUT, NAME, CLOCK] = ['a5 696e707574', 'a4 6e616d65', 'a5 636c6f636b'];
const [JOINED, DATA, STATE, PATCH] = [10, 13, 14, 15];
const LEFT = 4000;

const JSON_HEADERS = { Accept: 'application/json', 'Content-Type': 'application/json' };
const USUAL = { query: '', headers: JSON_HEADERS, acknowledge: '0a', leave: '0c', bytes: '11' };
const SDKS = {
  Defold: {
    query: '?',
    headers: JSON_HEADERS,
    noOptions: ['[]'],
    acknowledge: '0a 00',
    leave: '0c 00',
    bytes: '0d',
  },
  Unity: { ...USUAL, noOptions: ['{}'] },
  // An empty map, and null.
  Haxe: { ...USUAL, noOptions: ['{}', ''] },
  'Haxe for JavaScript': { ...USUAL, noOptions: ['{"h":{}}'], wrap: (json) => `{"h":${json}}` },
};

const reserve = (sdk, path, body) => post(suite.server, path + sdk.query, body, sdk.headers);

/** A socket that has been offered its join, and keeps the state that it is sent. */
async function connect({ room, sessionId }, query = '') {
  const path = `${room.processId}/${room.roomId}?sessionId=${sessionId}${query}`;
  const socket = new WebSocket(`ws://127.0.0.1:${suite.server.port}/${path}`);
  const closed = once(socket, 'close').then(([code]) => code);
  const [offer] = await once(socket, 'message');
  expect(offer[0]).toBe(JOINED);
  const tokenEnd = 2 + offer[1];
  const decoder: Decoder = Reflection.decode(offer, { offset: tokenEnd + 1 + offer[tokenEnd] });
  const answers = [];
  socket.on('message', (frame: Buffer) => {
    if (frame[0] === STATE || frame[0] === PATCH) decoder.decode(frame, { offset: 1 });
    else if (frame[0] === DATA) answers.push(frame.toString('latin1', 2, 2 + frame[1] - 0xa0));
  });
  return {
    socket,
    closed,
    answers,
    token: offer.toString('latin1', 2, tokenEnd),
    walker: () => decoder.state.walkers?.get(sessionId),
    send: (...frames) => frames.forEach((frame) => socket.send(hex(frame))),
  };
}

const join = async (sdk) => connect(await reserve(sdk, 'create/move_test', sdk.noOptions[0]));

describe.each(Object.entries(SDKS))('the bytes of %s', (_name, sdk) => {
  const { wrap = (json) => json } = sdk;

  test.each(sdk.noOptions)('the options %j get a reply with all that it reads', async (body) => {
    // No `publicAddress`, not even an empty one, which Defold and Haxe would connect to.
    expect(await reserve(sdk, 'create/move_test', body)).toEqual({
      status: 200,
      sessionId: expect.any(String),
      room: {
        name: 'move_test',
        roomId: expect.any(String),
        processId: expect.any(String),
        clients: expect.any(Number),
        maxClients: expect.any(Number),
      },
    });
  });

  test('a refusal has its sentence in `error`', async () => {
    expect(await reserve(sdk, 'joinOrCreate/chess', sdk.noOptions[0])).toMatchObject({
      code: 4210,
      error: expect.stringContaining('no such game'),
    });
  });

  test('join, play, rename, reconnect and leave', async () => {
    const seat = await reserve(sdk, 'create/move_test', wrap('{"name":"Ada"}'));
    const first = await connect(seat);
    first.send(sdk.acknowledge);
    await until(() => first.walker()?.name === 'Ada');
    first.send(`${sdk.bytes} ${INPUT} 08`, `${sdk.bytes} ${NAME} 5a6fc3ab`);
    await until(() => first.walker().buttons === 8 && first.walker().name === 'Zoë');

    first.socket.terminate();
    const body = wrap(`{"reconnectionToken":"${first.token}"}`);
    const again = await reserve(sdk, `reconnect/${seat.room.roomId}`, body);
    expect(again.sessionId).toBe(seat.sessionId);
    const second = await connect(again, `&reconnectionToken=${first.token}`);
    second.send(sdk.acknowledge, `${sdk.bytes} ${INPUT} 04 01000000`);
    await until(() => second.walker()?.buttons === 4);
    second.send(sdk.leave);
    expect(await second.closed).toBe(LEFT);
  });

  test('what the join callback sends, ahead of the acknowledgement, counts', async () => {
    const client = await join(sdk);
    client.send(`${sdk.bytes} ${INPUT} 02`, `${sdk.bytes} ${CLOCK}`, sdk.acknowledge);
    await until(() => client.walker()?.buttons === 2 && client.answers.includes('clock'));
    client.send(sdk.leave);
    expect(await client.closed).toBe(LEFT);
  });

  test('the join callback may leave', async () => {
    const client = await join(sdk);
    client.send(sdk.leave, sdk.acknowledge);
    expect(await client.closed).toBe(LEFT);
  });
});

test('only 16 messages wait for the acknowledgement', async () => {
  const client = await join(SDKS.Haxe);
  client.send(...Array(15).fill(`11 ${INPUT} 00`), `11 ${CLOCK}`, `11 ${CLOCK}`, '0a', '0c');
  expect(await client.closed).toBe(LEFT);
  expect(client.answers).toEqual(['clock']);
});

test.each([
  ["Defold's opcode after the usual acknowledgement", ['0a', `0d ${INPUT} 01`]],
  ["Defold's opcode ahead of the usual acknowledgement", [`0d ${INPUT} 01`, '0a']],
  ["Defold's leave after the usual acknowledgement", ['0a', '0c 00']],
  ["Defold's acknowledgement twice", ['0a 00', '0a 00']],
  ['both acknowledgements', ['0a 00', '0a']],
  ['an acknowledgement with another byte', ['0a 01']],
  ['an acknowledgement with two zeros', ['0a 00 00']],
  ['a leave with another byte', ['0a 00', '0c 01']],
  ['a numeric type from Defold', ['0a 00', '0d 00']],
  ['a table from Defold', ['0a 00', `0d ${INPUT} 81 a1 78 01`]],
  ['MessagePack that claims huge arrays', ['0a 00', `0d ${INPUT} ${'dd01ffffff'.repeat(4)}`]],
])('%s is refused', async (_name, frames) => {
  const client = await join(SDKS.Defold);
  client.send(...frames, '0c');
  expect(await client.closed).toBe(CloseCode.BAD_FRAME);
});

test("Defold's opcode carries bytes, which are never read as MessagePack", async () => {
  const client = await join(SDKS.Defold);
  // As MessagePack, this input would be an array of 33 million items.
  client.send('0a 00', `0d ${INPUT} dd 01ffffff`, `0d ${CLOCK}`, '0c 00');
  expect(await client.closed).toBe(LEFT);
  expect(client.answers).toEqual(['clock']);
});

test('an empty array is no reconnection, and a full one is no options', async () => {
  expect(await post(suite.server, 'reconnect/ABCDEFGH', '[]')).toMatchObject({
    status: 400,
    error: expect.stringContaining('"reconnectionToken"'),
  });
  expect(await post(suite.server, 'create/move_test', '[{}]')).toMatchObject({ status: 400 });
});

test("an option called `h`, or one among others, is not taken for Haxe's map", async () => {
  for (const options of [{ h: 1 }, { h: [] }, { h: { name: 7 }, name: 'Ada' }]) {
    expect(await post(suite.server, 'create/move_test', options)).toMatchObject({ status: 200 });
  }
  const wrapped = { h: { name: 7 } };
  expect(await post(suite.server, 'create/move_test', wrapped)).toMatchObject({ status: 400 });
});
