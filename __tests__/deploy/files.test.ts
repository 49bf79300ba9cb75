import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { coinop } from '../cli/run-cli.ts';
import { startFleet } from '../support/fleet.ts';
import { metricsOf } from '../support/operator.ts';
import { describeWith, findProgram } from '../support/programs.ts';
import { entered } from '../support/rooms.ts';
import { ROOT } from '../support/server.ts';
import { until } from '../support/wait.ts';

const read = (name) => readFileSync(join(ROOT, 'deploy', name), 'utf8');

function run(program, words, variables = {}) {
  const options = { cwd: ROOT, env: { PATH: process.env.PATH, ...variables } };
  const { status, stdout, stderr } = spawnSync(findProgram(program), words, options);
  return { status, output: `${stdout}${stderr}` };
}

test.each(['coinop.service', 'compose.yaml', 'Dockerfile', 'ecosystem.config.cjs'])(
  '%s sets only variables that the server reads',
  async (name) => {
    const { out: help } = await coinop('serve', '--help');
    const known = [...help.match(/COINOP_\w+/g), 'COINOP_SITE', 'COINOP_PORTS'];
    expect(known).toEqual(expect.arrayContaining(read(name).match(/COINOP_\w+/g)));
  },
);

describeWith('systemd')('the systemd unit', () => {
  test('passes systemd-analyze verify without a warning', () => {
    // It exits with 0 for a mistyped key, and also remarks on the machine's own units.
    expect(run('systemd', ['verify', './deploy/coinop.service'])).toEqual({
      status: 0,
      output: expect.not.stringContaining('coinop.service'),
    });
  });
});

describeWith('compose')('the Compose file', () => {
  const config = (variables) => run('compose', ['-f', 'deploy/compose.yaml', 'config'], variables);
  const secrets = { COINOP_ADMIN_PASSWORD: 'one', POSTGRES_PASSWORD: 'two' };

  test('passes docker-compose config, with each process where nginx.conf expects it', () => {
    const { status, output } = config({ ...secrets, COINOP_SITE: 'arcade.example:8080' });
    expect(status).toBe(0);
    const processes = output.matchAll(/arcade\.example:8080\/process\/(\d).*?PORT: .(\d+)/gs);
    const lines = Array.from(processes, ([, number, port]) => `${number} 127.0.0.1:${port};`);
    expect(lines).toEqual(read('nginx.conf').match(/\d 127\.0\.0\.1:\d+;/g));
  });

  test('names a setting that is missing', () => {
    const { status, output } = config(secrets);
    expect(status).not.toBe(0);
    expect(output).toContain('where players reach nginx');
  });
});

describeWith('promtool', 'redis')('the alert rules', () => {
  test.each([
    ['are valid', ['check', 'rules', 'deploy/alerts.yml']],
    [
      'fire for each fault and for nothing else',
      ['test', 'rules', '__tests__/deploy/alerts.test.yml'],
    ],
  ])('%s', (_name, words) => {
    expect(run('promtool', words)).toEqual({
      status: 0,
      output: expect.stringContaining('SUCCESS'),
    });
  });

  test('read only series that a server has', async () => {
    const fleet = await startFleet();
    try {
      const server = await fleet.add();
      const room = await entered(server.client.create('car_race'));
      await until(() => room.state.tick > 1);
      await server.client.create('chess').catch(() => {});
      const series = Object.keys(await metricsOf(server));
      for (const [, name, label = ''] of read('alerts.yml').matchAll(
        /(coinop_\w+)(?:{(\w+="[^"]*")})?/g,
      )) {
        const ofThatName = series.filter((each) => each.split('{')[0] === name);
        expect([name, ofThatName.join()]).toEqual([name, expect.stringMatching(label || name)]);
      }
    } finally {
      await fleet.stop();
    }
  });
});
