// Each test installs the last commit, not the working tree.
import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Client } from 'colyseus.js';
import { Button } from '../engine/buttons.ts';
import {
  editWhileDeveloping,
  followManual,
  newProject,
  playThroughRelay,
} from './library/installed.ts';
import { launchChromium } from './support/browser.ts';
import { INSTALL_TIMEOUT_MS, run, whileServing } from './support/npm.ts';
import { describeWith } from './support/programs.ts';
import { carOf, entered } from './support/rooms.ts';
import { ROOT, scratchFolder, withServer } from './support/server.ts';
import { until } from './support/wait.ts';

jest.setTimeout(INSTALL_TIMEOUT_MS);

const scratch = scratchFolder();
const clone = join(scratch, 'clone');
const cliFrom = (source) => join(scratch, source, 'node_modules/.bin/coinop');

/** Resolves with the `coinop` command of a new project that has installed `source`. */
async function install(name, source) {
  const project = join(scratch, name);
  mkdirSync(project);
  writeFileSync(join(project, 'package.json'), '{}');
  const { stderr } = await run(project, 'npm', 'install', source);
  expect(stderr).not.toContain('EBADENGINE');
  return cliFrom(name);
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

test('`npm start` works as the first command in a fresh clone', () =>
  whileServing(clone, ['start'], async ({ url, output }) => {
    expect(output()).not.toContain('EBADENGINE');
    await expectPageAndRace({ url });
  }));

test('the tarball of `npm pack` installs elsewhere and serves', async () => {
  // `npm start` has built it. That packing builds is shown by the git URL.
  const { stdout } = await run(clone, 'npm', 'pack', '--silent', '--ignore-scripts');
  await expectToWork(await install('from-tarball', join(clone, stdout.trim())));
});

test('a git URL installs elsewhere and serves', async () => {
  await expectToWork(await installingFromGit);
});

describeWith('chromium')('a new project', () => {
  const project = join(scratch, 'sumo');
  let browser;
  beforeAll(async () => (browser = await launchChromium()));
  afterAll(() => browser.close());

  test('installs and passes its tests', () => newProject(cliFrom('from-tarball'), project));

  test('has the same files if Coinop came from a git URL', async () => {
    const filesFrom = async (source) => {
      const folder = join(scratch, source, 'ring-out');
      await run(scratch, cliFrom(source), 'new', folder);
      const packed = await run(folder, 'tar', '--list', '--file', 'vendor/coinop.tgz');
      return [...readdirSync(folder, { recursive: true }), ...packed.stdout.split('\n')].sort();
    };
    expect(await filesFrom('from-git')).toEqual(await filesFrom('from-tarball'));
  });

  test('is played through a 150 ms relay, and its replay verifies', () =>
    playThroughRelay(browser, project));

  test('gets state classes for other SDKs', async () => {
    await run(project, 'npx', 'coinop', 'codegen', '--language', 'csharp', '--output', 'unity');
    expect(existsSync(join(project, 'unity/SumoState.cs'))).toBe(true);
  });

  test('follows changes to the page and to the rules, in `npm run dev`', () =>
    editWhileDeveloping(browser, project));

  test('runs the code of the manual', () => followManual(browser, project));
});
