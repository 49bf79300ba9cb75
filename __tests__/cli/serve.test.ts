import { rmSync } from 'node:fs';
import { publicAddress } from '../../cli/address-flags.ts';
import { welcomeLines } from '../../server/operations/welcome.ts';
import { startRedis } from '../support/fleet.ts';
import { asAdmin } from '../support/operator.ts';
import { describeWith } from '../support/programs.ts';
import { freePort, scratchFolder, withServer } from '../support/server.ts';
import { coinop } from './run-cli.ts';

jest.mock('node:os', () => ({
  ...jest.requireActual('node:os'),
  networkInterfaces: () => ({
    lo: [{ address: '127.0.0.1', family: 'IPv4', internal: true }],
    eth0: [{ address: '192.0.2.7', family: 'IPv4', internal: false }],
  }),
}));

const data = scratchFolder();
afterAll(() => rmSync(data, { recursive: true }));

async function expectOneLine(flags: string[], cause: RegExp) {
  const { code, out, err } = await coinop('serve', '--port', '0', '--data', data, ...flags);
  const output = out + err;
  expect(code).toBe(1);
  expect(output.trimEnd().split('\n')).toEqual([expect.stringMatching(cause)]);
  expect(output).not.toContain('hunter2');
}

const joining = (url) => ['--redis', url, '--public-address', '127.0.0.1:1'];

test.each([
  [['--port', 'eighty'], /--port.*whole number/],
  [['--drain-seconds', '-1'], /--drain-seconds.*0 or more/],
  [['--host', ' '], /--host.*address/],
  [['--log-level', 'loud'], /--log-level.*debug/],
  [['--public-address', 'two words'], /--public-address.*HOST/],
  [['--redis', 'redis://127.0.0.1'], /needs --public-address/],
  [joining('http://:hunter2@127.0.0.1'), /--redis must be a URL/],
])('%j gives one clear line', (flags, cause) => expectOneLine(flags, cause));

test('so does a Redis or a database that cannot be reached', async () => {
  const place = `:hunter2@127.0.0.1:${await freePort()}`;
  await expectOneLine(joining(`redis://${place}`), /Redis at 127.*ECONNREFUSED/);
  await expectOneLine(['--database', `postgres://me${place}/db`], /ECONNREFUSED/);
});

describeWith('redis')('a Redis with a password', () => {
  test('says when it is wrong', async () => {
    const redis = await startRedis(['--requirepass', 'right']);
    const url = redis.url.replace('//', '//:hunter2@');
    await expectOneLine(joining(url), /Redis.*WRONGPASS/).finally(redis.down);
  });
});

test(
  'a password is made and printed, and a taken port gives one clear line',
  withServer({ env: { COINOP_ADMIN_PASSWORD: '' } }, async (server) => {
    const [, password] = /password: (\w{24})/.exec(server.output());
    expect((await asAdmin(`${server.url}/metrics`, {}, password)).status).toBe(200);
    expect((await asAdmin(`${server.url}/metrics`, {}, '')).status).toBe(401);
    await expectOneLine(['--port', String(server.port)], /Cannot listen.*already in use/);
  }),
);

test('the start-up lines say where to play, and how to let others in', () => {
  expect(welcomeLines({ host: '::1', port: 80, basePath: '' })).toEqual([
    'To open it to the network, add --host 0.0.0.0',
    'Play at http://[::1]:80',
  ]);
  expect(welcomeLines({ host: '0.0.0.0', port: 80, basePath: '' })).toEqual([
    'On your network: http://192.0.2.7:80',
    'Play at http://127.0.0.1:80',
  ]);
});

test('a public address may be typed as a URL', () => {
  expect(publicAddress(' HTTPS://arcade.example/process/1/ ')).toBe('arcade.example/process/1');
  expect(publicAddress('[::1]:2567')).toBe('[::1]:2567');
});
