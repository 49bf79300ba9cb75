import fc from 'fast-check';
import { serverWithBystander } from '../../support/bystander.ts';
import { exchange, post } from '../../support/raw-client.ts';

const suite = serverWithBystander();
const get = (path, init = {}) => fetch(suite.server.url + path, init);
const rawRequest = (line, headers = '') =>
  `${line} HTTP/1.1\r\nHost: x\r\nConnection: close\r\n${headers}\r\n`;

test('the page has a content security policy and the usual headers', async () => {
  const { headers } = await get('/');
  expect(headers.get('content-security-policy')).toMatch(/^default-src 'self';/);
  expect(headers.get('content-security-policy')).not.toMatch(/unsafe|https?:|\*/);
  expect(headers.get('x-content-type-options')).toBe('nosniff');
  expect(headers.get('x-powered-by')).toBeNull();
});

test('page addresses give the page, and its assets are precompressed and cached for good', async () => {
  const page = await get('/play/car_race/ACDE3479');
  expect(page.headers.get('cache-control')).toBe('no-cache');
  const [script] = /\/assets\/[^"]+\.js/.exec(await page.text());
  for (const encoding of ['br', 'gzip']) {
    const { headers } = await get(script, { headers: { 'accept-encoding': encoding } });
    expect(headers.get('content-encoding')).toBe(encoding);
    expect(headers.get('cache-control')).toContain('immutable');
  }
});

test.each(['/api/rooms', '/matchmake/joinOrCreate/car_race'])(
  '%s is open to any site, also with credentials',
  async (path) => {
    const { headers } = await get(path, {
      method: 'OPTIONS',
      headers: { origin: 'http://other.example' },
    });
    expect(headers.get('access-control-allow-origin')).toBe('http://other.example');
    expect(headers.get('access-control-allow-credentials')).toBe('true');
  },
);

test.each([
  ['GET', '/api/tracks/nowhere', 404],
  ['GET', '/api/leaderboards/constructor', 404],
  ['GET', "/api/replays/'%20OR%201=1", 404],
  ['GET', '/api/replays/%00', 404],
  ['GET', '/api/replays/%E0%A4%A', 400],
  ['GET', '/..%2f..%2fpackage.json', 404],
  ['POST', '/api/leaderboards/distance', 404],
  ['PUT', '/matchmake/create/car_race', 405],
])('%s %s is a JSON error, %i', async (method, path, status) => {
  const response = await get(path, { method });
  expect(response.status).toBe(status);
  expect(await response.json()).toEqual({ error: expect.any(String), message: expect.any(String) });
});

test('"/matchmake" in a query takes nothing from the API', async () => {
  expect(await suite.server.json('/api/rooms?next=/matchmake')).toEqual([]);
});

test('a range that makes no sense gets the whole file', async () => {
  expect((await get('/', { headers: { range: 'bytes=9-1' } })).status).toBe(200);
});

test('a reservation tells nothing of the room but where it is', async () => {
  const { room } = await post(suite.server, 'create/car_race');
  expect(Object.keys(room)).toEqual(['name', 'roomId', 'processId', 'clients', 'maxClients']);
});

test('seeded random bodies and targets get a seat, or a code and a sentence', async () => {
  const key = fc.constantFrom('name', 'spectate', 'ranked', 'reconnectionToken', '__proto__');
  const body = fc.oneof(fc.json(), fc.uint8Array(), fc.dictionary(key, fc.jsonValue()));
  const method = fc.constantFrom('joinOrCreate', 'join', 'joinById', 'reconnect', 'constructor');
  const target = fc.oneof(
    fc.constant('move_test'),
    fc.string({ unit: 'grapheme' }).map((t) => `x${encodeURIComponent(t)}`),
  );
  await fc.assert(
    fc.asyncProperty(method, target, body, async (...[name, where, options]) => {
      const reply = await post(suite.server, `${name}/${where}`, options);
      if (reply.sessionId) return;
      expect([400, 4210, 4211, 4212]).toContain(reply.code);
      expect(reply.error).toMatch(/^[A-Z].*\.$/);
    }),
    { seed: 1, numRuns: 400 },
  );
  expect(suite.server.output()).not.toMatch(/"level":[56]0/);
});

test.concurrent.each(['/', '/x/constructor?sessionId=__proto__', '/x/y', '//[', '/%'])(
  'a socket to %s is closed',
  async (path) => {
    const upgrade =
      'Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n';
    expect(await exchange(suite.server, rawRequest(`GET ${path}`, upgrade))).toMatch(
      /^HTTP\/1.1 (101|400)/,
    );
    expect(suite.server.output()).not.toMatch(/"level":[56]0/);
  },
);

test.concurrent.each([
  ['headers', 'GET / HTTP/1.1\r\nHost: x\r\n'],
  ['body', `${rawRequest('POST /matchmake/create/car_race', 'Content-Length: 99\r\n')}{`],
  ['first byte', ''],
])('a request whose %s never comes is ended with 408', async (_part, bytes) => {
  expect(await exchange(suite.server, bytes)).toMatch(/^HTTP\/1.1 408/);
});
