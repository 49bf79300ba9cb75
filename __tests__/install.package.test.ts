// Each test installs the last commit, not the working tree.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { Client } from 'colyseus.js';
import { Button } from '../engine/buttons.ts';
import { carOf, entered } from './support/rooms.ts';
import { ROOT, scratchFolder, withServer } from './support/server.ts';
import { until } from './support/wait.ts';

const INSTALL_TIMEOUT_MS = 420_000;
jest.setTimeout(INSTALL_TIMEOUT_MS);

const scratch = scratchFolder();
const clone = join(scratch, 'clone');
const env = {
  ...process.env,
  npm_config_prefer_offline: 'true',
  npm_config_audit: 'false',
  npm_config_fund: 'false',
};
const run = (cwd, command, ...args) => promisify(execFile)(command, args, { cwd, env });

/** Resolves with the `coinop` command of a new project that has installed `source`. */
async function install(name, source) {
  const project = join(scratch, name);
  mkdirSync(project);
  writeFileSync(join(project, 'package.json'), '{}');
  const { stderr } = await run(project, 'npm', 'install', source);
  expect(stderr).not.toContain('EBADENGINE');
  return join(project, 'node_modules/.bin/coinop');
}

// It takes longest, so it goes on beside the other two.
let installingFromGit;
beforeAll(async () => {
  await run(scratch, 'git', 'clone', '--quiet', ROOT, clone);
  installingFromGit = install('from-git', `git+${pathToFileURL(clone)}`);
  installingFromGit.catch(() => {});
});
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

async function expectPageAndRace({ url }) {
  const page = await (await fetch(url)).text();
  expect((await fetch(url + /\/assets\/[^"]+\.js/.exec(page)[0])).status).toBe(200);

  const racer = await entered(new Client(url).joinOrCreate('car_race', { name: 'Installed' }));
  racer.press(Button.UP);
  await until(() => carOf(racer)?.distance > 0);
  await racer.leave();
  const board = () => fetch(`${url}/api/leaderboards/distance`).then((reply) => reply.json());
  expect(await until(async () => (await board())[0])).toMatchObject({ name: 'Installed' });
}

async function expectToWork(cli) {
  await withServer({ cli }, async (server) => {
    await expectPageAndRace(server);
    const { stdout } = await run(scratch, cli, 'verify', server.url);
    expect(stdout).toContain('Valid: 1 of 1');
  })();
}

test('`npm start` works as the first command in a fresh clone', async () => {
  const npm = spawn('npm', ['start'], { cwd: clone, env: { ...env, PORT: '0' }, detached: true });
  const closed = once(npm, 'close');
  let output = '';
  for (const stream of [npm.stdout, npm.stderr]) stream.on('data', (chunk) => (output += chunk));
  try {
    const url = await until(() => {
      if (npm.exitCode !== null) throw new Error(output);
      return /Play at (http:\/\/[\d.]+:\d+)/.exec(output)?.[1];
    }, INSTALL_TIMEOUT_MS);
    expect(output).not.toContain('EBADENGINE');
    await expectPageAndRace({ url });
  } finally {
    if (npm.exitCode === null) process.kill(-npm.pid, 'SIGKILL');
    await closed;
  }
});

test('the tarball of `npm pack` installs elsewhere and serves', async () => {
  // `npm start` has built it. That packing builds is shown by the git URL.
  const { stdout } = await run(clone, 'npm', 'pack', '--silent', '--ignore-scripts');
  await expectToWork(await install('from-tarball', join(clone, stdout.trim())));
});

test('a git URL installs elsewhere and serves', async () => {
  await expectToWork(await installingFromGit);
});
