import { copyFileSync, existsSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { localPath, oneOf, onOrOff, wholeNumber } from '../../flags/values.ts';
import { tidyVariables } from '../../flags/variables.ts';
import { asAdmin } from '../support/operator.ts';
import { ROOT, scratchFolder, withServer } from '../support/server.ts';
import { coinopIn } from './run-cli.ts';

test.each([
  [wholeNumber(0), ' 80\r', 80],
  [wholeNumber(0), '\u3000２５６７', 2567],
  [onOrOff, ' True ', true],
  [oneOf(['info', 'warn']), ' WARN', 'warn'],
  [localPath, ' ~/scores ', join(homedir(), 'scores')],
  [localPath, '~', homedir()],
  [localPath, '$HOME/scores', join(homedir(), 'scores')],
  [localPath, '${HOME}/scores', join(homedir(), 'scores')],
  [localPath, './~/my scores', './~/my scores'],
])('a value as people type it: %p %j', (parse, typed, value) => expect(parse(typed)).toBe(value));

test.each([' ', '~ada/scores'])('%j is no path', (typed) => {
  expect(() => localPath(typed)).toThrow(/path|in full/);
});

test('variables lose their spaces and quotes, and empty ones are unset', () => {
  const variables = {
    PORT: '',
    COINOP_MAX_ROOMS: ' \r',
    COINOP_HOST: '""',
    COINOP_DATA: ' "/var/my scores" ',
    COINOP_REDIS_URL: " 'redis://127.0.0.1'\n",
    COINOP_ADMIN_PASSWORD: '"quoted"\n',
    OTHER: ' ',
  };
  tidyVariables(variables);
  expect(variables).toEqual({
    COINOP_DATA: '/var/my scores',
    COINOP_REDIS_URL: 'redis://127.0.0.1',
    COINOP_ADMIN_PASSWORD: '"quoted"',
    OTHER: ' ',
  });
});

describe('the commands', () => {
  const scratch = scratchFolder();
  afterAll(() => rmSync(scratch, { recursive: true }));
  const names = 'HOST DATABASE_URL REDIS_URL PUBLIC_ADDRESS MAX_ROOMS IP_LIMIT DRAIN_SECONDS';
  const empty = Object.fromEntries(names.split(' ').map((name) => [`COINOP_${name}`, ' ']));

  test(
    'serve starts with empty variables, padded values and a folder in the home',
    withServer(
      {
        data: '~/served',
        flags: ['--log-level', ' INFO ', '--redis', ' ', '--database', ' '],
        env: { ...empty, HOME: scratch, COINOP_ADMIN_PASSWORD: ' secret\r' },
      },
      async ({ url }) => {
        expect((await asAdmin(`${url}/metrics`, {}, 'secret')).status).toBe(200);
        expect(readdirSync(join(scratch, 'served'))).toContain('coinop.sqlite');
      },
    ),
  );

  test.each([
    ['in the home', 'home/scores'],
    ['in the folder named ~ that version 0.1.0 made', 'work/~/scores'],
  ])('remove-run finds a store %s', async (_where, place) => {
    const root = join(scratch, place.split('/')[0] + '-case');
    const [home, cwd] = [join(root, 'home'), join(root, 'work')];
    for (const folder of [home, cwd, join(root, place)]) mkdirSync(folder, { recursive: true });
    const released = join(ROOT, '__tests__/fixtures/stores/version-1.sqlite');
    copyFileSync(released, join(root, place, 'coinop.sqlite'));

    const env = { ...empty, HOME: home, COINOP_DATA: '~/scores' };
    const { code, out } = await coinopIn({ cwd, env }, 'remove-run', 'lap:1');
    expect([code, out]).toEqual([0, expect.stringContaining('Hana')]);
    expect(existsSync(join(home, 'scores'))).not.toBe(existsSync(join(cwd, '~')));
  });
});
