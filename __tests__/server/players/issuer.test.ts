import { generateKeyPairSync, sign } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { admin, bearer, call, clientWith, shortRun } from '../../support/players.ts';
import { carOf, entered } from '../../support/rooms.ts';
import { startServer } from '../../support/server.ts';

const ISSUER = 'https://login.example';
const encode = (value) => Buffer.from(JSON.stringify(value)).toString('base64url');

function newKey(kid) {
  const { publicKey, privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  function token(claims = {}, header = {}) {
    const usual = { iss: ISSUER, aud: 'arcade', sub: 'user-1', exp: Date.now() / 1000 + 600 };
    const text = `${encode({ alg: 'ES256', kid, ...header })}.${encode({ ...usual, ...claims })}`;
    const signature = sign('sha256', Buffer.from(text), {
      key: privateKey,
      dsaEncoding: 'ieee-p1363',
    });
    return `${text}.${signature.toString('base64url')}`;
  }
  return { jwk: { ...publicKey.export({ format: 'jwk' }), kid }, token };
}

const first = newKey('first');
let published = [first];
let isDown = false;
let fetches = 0;
const issuer = createServer((request, response) => {
  fetches++;
  if (isDown) request.destroy();
  else
    response
      .setHeader('Connection', 'close')
      .end(JSON.stringify({ keys: published.map((key) => key.jwk) }));
});

let server;
beforeAll(async () => {
  await once(issuer.listen(0, '127.0.0.1'), 'listening');
  const env = {
    COINOP_JWKS_URL: `http://127.0.0.1:${issuer.address().port}/keys`,
    COINOP_JWT_ISSUER: ISSUER,
    COINOP_JWT_AUDIENCE: ' arcade ',
  };
  server = await startServer({ env });
});
afterAll(() => Promise.all([server.stop(), once(issuer.close(), 'close')]));

const me = (token) => call(server, 'GET /api/me', undefined, bearer(token));
const join = (token, options = {}) =>
  entered(clientWith(server, token).create('car_race', options));

test('an issuer that is down at first costs only its own users, who are told to try again', async () => {
  isDown = true;
  await expect(join(first.token())).rejects.toMatchObject({
    code: 503,
    message: expect.stringMatching(/sign-in service/),
  });
  await (await entered(server.client.create('car_race'))).leave();
  isDown = false;
});

test('one subject is one player, with the name in the token, and no secret of ours', async () => {
  const token = first.token({ name: 'Ada Lovelace', nickname: 'Ada' });
  const { id, ...account } = await me(token);
  expect(account).toMatchObject({ name: 'Ada', isNameFixed: true, devices: [] });
  await shortRun(server, { id, client: clientWith(server, first.token({ nickname: 'Ada' })) });
  expect(await server.json('/api/boards/car_race/distance')).toMatchObject([
    { playerId: id, name: 'Ada' },
  ]);
  expect((await me(first.token({ sub: 'user-2' }))).id).not.toBe(id);
  expect(await call(server, 'POST /api/me/link-codes', {}, bearer(token))).toMatchObject({
    status: 403,
  });
  expect(JSON.stringify(await server.json(`/api/players/${id}`))).not.toContain('user-1');
});

test('a ban outlasts deleting oneself', async () => {
  const token = first.token({ sub: 'rude' });
  const room = await join(token, { name: 'Chosen' });
  expect(carOf(room).name).toBe('Chosen');
  const [{ rooms }] = (await admin(server, 'GET /fleet')).rows;
  const [{ playerId }] = rooms.find(({ roomId }) => roomId === room.roomId).attendees;
  expect(await admin(server, 'POST /bans', { playerId, reason: 'Spam' })).toMatchObject({
    status: 200,
  });
  expect(await call(server, 'DELETE /api/me', undefined, bearer(token))).toMatchObject({
    status: 200,
  });
  await expect(join(token)).rejects.toMatchObject({ code: 403 });
});

test.each([
  ['another audience', () => first.token({ aud: 'shop' }), /"aud"/],
  ['its time over', () => first.token({ exp: Date.now() / 1000 - 60 }), /expired/],
  ['no end', () => first.token({ exp: undefined }), /"exp"/],
  ['no subject', () => first.token({ sub: undefined }), /"sub"/],
  ['a subject that cannot be stored', () => first.token({ sub: 'a\0' }), /"sub"/],
  ['alg none', () => first.token({}, { alg: 'none' }).replace(/[^.]+$/, ''), /not valid/],
  ['a shared-secret algorithm', () => first.token({}, { alg: 'HS256' }), /not valid/],
  ['another key of the same id', () => newKey('first').token(), /not valid/],
])('a token with %s gets 401', async (_fault, token, message) => {
  await expect(join(token())).rejects.toMatchObject({
    code: 401,
    message: expect.stringMatching(message),
  });
});

test('another issuer’s token is no token', async () => {
  const token = first.token({ iss: 'https://elsewhere.example', name: 'Ada' });
  const room = await join(token, { name: 'Anon' });
  expect(carOf(room).name).toBe('Anon');
  await room.leave();
  expect(await me(token)).toMatchObject({ status: 401 });
});

test('a new key works at once, a withdrawn one no longer, and known keys outlast an outage', async () => {
  const { id } = await me(first.token());
  const second = newKey('second');
  published = [second];
  expect(await me(second.token())).toMatchObject({ id });
  expect(await me(first.token())).toMatchObject({ status: 401 });
  isDown = true;
  const before = fetches;
  const unknown = await Promise.all(Array.from({ length: 40 }, () => me(first.token())));
  expect(new Set(unknown.map((each) => each.status))).toEqual(new Set([503]));
  expect(fetches - before).toBeLessThan(20);
  expect(await me(second.token())).toMatchObject({ id });
});
