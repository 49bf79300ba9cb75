import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { entered } from '../support/rooms.ts';
import { CLI, freePort, startServer, withServer } from '../support/server.ts';
import { until } from '../support/wait.ts';

function loadtest(...flags) {
  const child = spawn(process.execPath, [CLI, 'loadtest', ...flags.map(String)]);
  const output = { stdout: '', stderr: '' };
  child.stdout.on('data', (chunk) => (output.stdout += chunk));
  child.stderr.on('data', (chunk) => (output.stderr += chunk));
  return Object.assign(
    once(child, 'close').then(([code]) => ({ code, ...output })),
    { child, measuring: () => until(() => output.stderr.includes('s to go')) },
  );
}

async function reportOf(run) {
  const { code, stdout } = await run;
  const report = JSON.parse(stdout);
  expect(code).toBe(report.held ? 0 : 1);
  return report;
}

const against = ({ url }, ...flags) => loadtest('--endpoint', url, '--duration', 3, ...flags);

let server;
beforeAll(async () => (server = await startServer()));
afterAll(() => server.stop());

test.concurrent('it reports as JSON, keeps off the boards and gives its seats back', async () => {
  const typed = { url: ` WS://127.0.0.1:${server.port}/ ` };
  const report = await reportOf(against(typed, '--room', 'Car Race', '--numClients', 9, '--json'));
  expect(report).toMatchObject({
    endpoint: server.url,
    room: 'car_race',
    playing: 9,
    rooms: 2,
    joins: 9,
    redirects: 0,
    refusals: [],
    drops: [],
    tickRate: { expected: 24 },
  });
  for (const { p50, p95, p99 } of [report.joinMs, report.inputToStateMs]) {
    expect(0 < p50 && p50 <= p95 && p95 <= p99).toBe(true);
  }
  expect(report.tickRate.median).toBeGreaterThan(0);
  expect(report.bytesPerSecond).toBeGreaterThan(0);
  await until(async () => (await server.json('/api/rooms')).every((r) => r.game !== 'car_race'));
  expect(await server.json('/api/leaderboards/distance')).toEqual([]);
});

test.concurrent('it prints a table, and counts redirects from a full room', async () => {
  const host = await entered(server.client.create('spacewar'));
  const flags = ['--room', 'spacewar', '--roomId', host.roomId.toLowerCase(), '--numClients', 3];
  const { stdout, stderr } = await against(server, ...flags);
  expect(stdout).toMatch(/^\| redirects +\| 2 +\|$/m);
  expect(stdout).toMatch(/^\| input to state, ms +\| p50 .*, p95 .*, p99 /m);
  expect(stderr).toContain('3 of 3 bots playing');
  await host.leave();
});

test.concurrent('Ctrl-C ends it early, with a report', async () => {
  const run = against(server, '--room', 'move_test', '--duration', 50, '--json');
  await run.measuring();
  run.child.kill('SIGINT');
  expect((await reportOf(run)).problems).toContain('The test was interrupted.');
});

test.concurrent(
  'it names --ip-limit when that refused it',
  withServer({ flags: ['--ip-limit', '4'] }, async (strict) => {
    const report = await reportOf(against(strict, '--numClients', 6, '--duration', 1, '--json'));
    expect(report).toMatchObject({ held: false, joins: 4, refusals: [{ code: 429, count: 2 }] });
    expect(report.advice[0]).toContain('--ip-limit');
  }),
);

test.concurrent(
  'a server that dies did not hold',
  withServer({}, async (doomed) => {
    const run = against(doomed, '--numClients', 2, '--duration', 5, '--json');
    await run.measuring();
    doomed.process.kill('SIGKILL');
    const report = await reportOf(run);
    expect(report).toMatchObject({ held: false, playing: 0, drops: [{ count: 2 }] });
  }),
);

test.concurrent(
  'a server that hangs did not hold, and the test still ends',
  withServer({}, async (frozen) => {
    const run = against(frozen, '--numClients', 2, '--duration', 5, '--json');
    await run.measuring();
    frozen.process.kill('SIGSTOP');
    expect((await reportOf(run)).problems.join()).toContain('heard nothing');
  }),
);

test.concurrent('an unreachable server gives one line', async () => {
  const { code, stdout, stderr } = await against({ url: `127.0.0.1:${await freePort()}` });
  expect({ code, stdout }).toEqual({ code: 1, stdout: '' });
  expect(stderr).toMatch(/^error: Cannot reach http:\/\/127\.0\.0\.1:\d+: .*ECONNREFUSED.*\n$/);
});

test.each([
  ['--room', 'chess', 'The games are car_race'],
  ['--numClients', '0', 'from 1 to 20000'],
  ['--duration', 'soon', 'whole number'],
  ['--endpoint', 'ftp://127.0.0.1', 'such as http://'],
])('%s %s gives one line', async (flag, value, hint) => {
  const { code, stderr } = await against(server, flag, value);
  expect(code).toBe(1);
  expect(stderr).toMatch(new RegExp(`^error: .*${flag}.*${hint}.*\n$`));
});
