import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { cpSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { asAdmin, driving, expectScoredAndStopped } from '../support/operator.ts';
import { entered } from '../support/rooms.ts';
import { patienceIn, ROOT, scratchFolder, startServer } from '../support/server.ts';

const BROWSER = { accept: 'text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8' };
const INLINE_SCRIPT = 'console.log("inline");';

const copy = scratchFolder();
const cli = join(copy, 'dist/node/server/cli.js');
const built = (path) => readFileSync(join(ROOT, 'dist/client', path), 'utf8');
const page = `${built('index.html')}<script>${INLINE_SCRIPT}</script>`;
const assets = readdirSync(join(ROOT, 'dist/client/assets')).filter((name) => /\.js$/.test(name));
let server;

// Every test here meets a server whose files were deleted as soon as it had started.
beforeAll(async () => {
  for (const path of ['dist/node', 'dist/client', 'package.json', '__tests__/support/patient.js']) {
    cpSync(join(ROOT, path), join(copy, path), { recursive: true });
  }
  symlinkSync(join(ROOT, 'node_modules'), join(copy, 'node_modules'));
  for (const suffix of ['.br', '.gz']) rmSync(join(copy, `dist/client/index.html${suffix}`));
  writeFileSync(join(copy, 'dist/client/index.html'), page);
  server = await startServer({ cli, nodeFlags: [patienceIn(copy)] });
  rmSync(join(copy, 'dist/client'), { recursive: true });
  await expect(startServer({ cli })).rejects.toThrow(/no page in .*npm run build/);
  rmSync(join(copy, 'dist'), { recursive: true });
});

afterAll(async () => {
  await server.stop();
  rmSync(copy, { recursive: true });
});

const ask = (path, headers = {}) => fetch(server.url + path, { headers });

/** Unlike `fetch`, it adds no headers and decodes nothing. */
async function askBare(path, headers) {
  const [response] = await once(get(server.url + path, { headers, agent: false }), 'response');
  return response.resume();
}

test.each(['/', '/index.html', '/play/car_race/C4RJ9XNA).', '/watch/spacewar/%E0%A4%A'])(
  '%s is the page that the server started with',
  async (path) => {
    const response = await ask(path);
    expect([response.status, await response.text()]).toEqual([200, page]);
    expect(response.headers.get('cache-control')).toBe('no-cache');
  },
);

test('so are its assets, those that are loaded late too', async () => {
  for (const name of assets) {
    const response = await ask(`/assets/${name}`);
    expect(response.headers.get('cache-control')).toContain('immutable');
    expect(response.headers.get('content-type')).toContain('text/javascript');
    expect((await response.text()) === built(`assets/${name}`)).toBe(true);
  }
});

test.each([
  ['gzip, deflate, br', 'br'],
  ['gzip, br;q=0', 'gzip'],
  ['identity', undefined],
])('a client that accepts %s gets %s', async (accepted, encoding) => {
  const { headers } = await askBare(`/assets/${assets[0]}`, { 'accept-encoding': accepted });
  expect([headers['content-encoding'], headers.vary]).toEqual([encoding, 'Accept-Encoding']);
});

test('a page that has not changed is not sent again', async () => {
  const { etag } = (await askBare('/', {})).headers;
  expect((await askBare('/', { 'if-none-match': etag })).statusCode).toBe(304);
  expect((await askBare('/lobby', { ...BROWSER, 'if-none-match': etag })).statusCode).toBe(404);
});

test('the security policy allows the scripts in the page, and no other inline ones', async () => {
  const policy = (await ask('/')).headers.get('content-security-policy');
  expect(policy).toContain(createHash('sha256').update(INLINE_SCRIPT).digest('base64'));
  expect(policy).toMatch(/^default-src 'self';.*;script-src 'self'( 'sha256-[^']+')+$/);
});

test.each(['/lobby', '/a/b.html', '/%zz', '/apiary'])(
  'a browser that asks for %s gets the page with 404, and a program gets JSON',
  async (path) => {
    const response = await ask(path, BROWSER);
    expect([response.status, await response.text()]).toEqual([404, page]);
    expect(await (await ask(path)).json()).toMatchObject({ error: 'not_found' });
  },
);

test.each(['/assets/of-another-version.js', '/api/nothing'])(
  '%s is a 404 that is never the page and is not cached',
  async (path) => {
    const response = await ask(path, BROWSER);
    expect([response.status, response.headers.get('cache-control')]).toEqual([404, 'no-store']);
    expect(await response.json()).toMatchObject({ error: 'not_found' });
  },
);

test('every game, the monitor and storage work to the end, with no module left to load', async () => {
  for (const game of ['spacewar', 'move_test', 'paddle_duel']) {
    await entered(server.client.create(game));
  }
  for (const path of ['/monitor/api', '/metrics', '/api/leaderboards/lap', '/api/rooms']) {
    expect((await asAdmin(server.url + path)).status).toBe(200);
  }
  const racer = await driving(server.client.create('car_race'));
  server.process.kill('SIGINT');
  await expectScoredAndStopped(server, racer);
  expect(server.output()).not.toMatch(/"level":[56]0/);
});
