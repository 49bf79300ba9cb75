import { join } from 'node:path';
import { coinop } from '../cli/run-cli.ts';
import { withServer } from '../support/server.ts';
import { FIXTURES, released } from './stock-client.ts';

const number = expect.any(Number);

/** From a command's help: each flag, with its variable and its default where it has them. */
function flagsIn(help) {
  const entries = help.split(/\n {2}(?=-)/).map((entry) => entry.replace(/\s+/g, ' '));
  return Object.fromEntries(
    entries.slice(1).map((entry) => [
      /--[\w-]+/.exec(entry)[0],
      {
        variable: /env: (\w+)/.exec(entry)?.[1],
        default: /default: "?([^",)]+)/.exec(entry)?.[1],
      },
    ]),
  );
}

test.each(Object.entries(released('commands')))('%s keeps its flags', async (command, flags) => {
  const { code, out } = await coinop(command, '--help');
  expect([code, out]).toEqual([0, expect.stringContaining(`Usage: coinop ${command} `)]);
  expect(flagsIn(out)).toMatchObject(flags);
});

test('verify --json gives the verdict on a released replay', async () => {
  const replay = join(FIXTURES, 'replays/format-1-rules-1-tsukuba-traffic.coinop');
  const { code, out } = await coinop('verify', '--json', replay);
  expect([code, JSON.parse(out)]).toMatchObject([0, released('verdict')]);
});

test('verify --json exits with 1 for what is no replay', async () => {
  const { code, out } = await coinop('verify', '--json', __filename);
  const verdict = { valid: false, error: 'not_a_replay', reason: expect.any(String) };
  expect([code, JSON.parse(out)]).toMatchObject([1, verdict]);
});

test(
  'loadtest --json keeps the fields of its report',
  withServer({}, async ({ url }) => {
    const flags = ['--endpoint', url, '--room', 'move_test', '--numClients', '1'];
    const { code, out } = await coinop('loadtest', ...flags, '--duration', '1', '--json');
    const report = JSON.parse(out);
    expect(report).toMatchObject({ endpoint: url, room: 'move_test', joins: 1, seconds: number });
    expect(code).toBe(report.held ? 0 : 1);
    for (const field of released('load-report')) expect(report).toHaveProperty(field);
  }),
);
