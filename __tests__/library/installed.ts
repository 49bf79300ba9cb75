// What a developer does with a new project, by the commands that its README gives.
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { basename, join } from 'node:path';
import { connect } from 'coinop/client';
import { DelayProxy } from '../../loadtest/delay-proxy.ts';
import template from '../../template/src/game.ts';
import { openPage, screenshot } from '../support/browser.ts';
import { run, whileServing } from '../support/npm.ts';
import { enterGame, inGame } from '../support/play.ts';
import { until } from '../support/wait.ts';
import { follow } from './manual.ts';

const PATIENCE_MS = 120_000;

const json = async (url) => (await fetch(url)).json();

async function open(browser, url) {
  const opened = await openPage(browser, url, {
    prepare: async (page) => page.setDefaultTimeout(PATIENCE_MS),
  });
  return { ...opened, close: () => opened.context.close() };
}

export async function newProject(cli: string, folder: string) {
  await run(join(folder, '..'), cli, 'new', folder);
  const { stderr } = await run(folder, 'npm', 'install');
  expect(stderr).not.toContain('EBADENGINE');
  expect((await run(folder, 'npm', 'test')).stdout).toContain('3 passed');
}

/** Three rivals roll straight off the ring, so the page wins each round as it rolls inwards. */
export function playThroughRelay(browser, folder: string) {
  const game = { ...template, name: basename(folder) };
  return whileServing(folder, ['start', '--', '--data', 'scores'], async ({ url: server }) => {
    const relay = await DelayProxy.start(Number(new URL(server).port), { roundTripMs: 150 });
    const { page, problems, close } = await open(browser, `${relay.url}/play/${game.name}?private`);
    const rivals = [];
    try {
      await enterGame(page, 'Ada');
      const code = await inGame(page);
      for (const move of [
        { x: -1, y: 1 },
        { x: -1, y: -1 },
        { x: 1, y: -1 },
      ]) {
        rivals.push(await connect({ server, game, code }));
        rivals.at(-1).setInput({ move });
      }
      await page.locator('.panel').waitFor({ state: 'detached' });
      await page.keyboard.down('ArrowLeft');
      await until(() => rivals[0].frame().world.discs[0]?.vx < -0.2, PATIENCE_MS);
      await screenshot(page, 'new-project');
      await page.getByRole('heading', { name: 'You win!' }).waitFor();
      await page.keyboard.up('ArrowLeft');
      await page.getByRole('link', { name: 'Replay' }).click();
      await page.getByText('Result checks out').waitFor();

      const replayId = basename(page.url());
      expect(await json(`${server}/api/leaderboards/${game.name}/knockouts`)).toContainEqual(
        expect.objectContaining({ name: 'Ada', replayId }),
      );
      const { stdout } = await run(folder, 'npx', 'coinop', 'verify', '--json', page.url());
      expect(JSON.parse(stdout)).toMatchObject({ valid: true, game: game.name, ending: 'won' });
      expect(problems).toEqual([]);
    } finally {
      for (const rival of rivals) rival.leave();
      await Promise.all([close(), relay.close()]);
    }
  });
}

export function editWhileDeveloping(browser, folder: string) {
  function edit(file, from, to) {
    const path = join(folder, file);
    writeFileSync(path, readFileSync(path, 'utf8').replace(from, to));
  }
  return whileServing(folder, ['run', 'dev'], async ({ url, output }) => {
    const { page, close } = await open(browser, url);
    await page.getByRole('link', { name: /^Play:/ }).click();
    await page.locator('.view canvas').waitFor();
    await page.goto(url);
    edit('src/page.ts', 'Shove the others', 'Nudge the others');
    await page.getByText('Nudge the others').waitFor();
    await close();

    edit('src/game.ts', 'max: 4', 'max: 0');
    await until(() => output().includes('its seats must'), PATIENCE_MS);
    edit('src/game.ts', 'max: 0', 'max: 3');
    const seats = () =>
      json(`${url}/api/games`).then(
        ([game]) => game.seats,
        () => 0,
      );
    await until(async () => (await seats()) === 3, PATIENCE_MS);
    edit('src/game.ts', 'max: 3', 'max: 4');
    edit('src/page.ts', 'Nudge the others', 'Shove the others');
  });
}

/** The examples of the reference are only checked for their types; the tutorial's are run. */
export async function followManual(browser, folder: string) {
  for (const page of ['tutorial.md', 'definition.md', 'server.md', 'client.md'])
    follow(page, folder);
  expect((await run(folder, 'npm', 'test')).stdout).toContain('4 passed');
  const lib = `{ entry: 'src/embed.ts', name: 'sumo', formats: ['iife'], fileName: 'sumo' }`;
  const bundle = `import('vite').then(({ build }) => build({ build: { outDir: 'site', lib: ${lib} } }))`;
  await run(folder, process.execPath, '-e', bundle);

  const site = createServer((_, response) =>
    response.end('<!doctype html><body style="height: 400px">'),
  );
  await once(site.listen(0, '127.0.0.1'), 'listening');
  const { page, close } = await open(
    browser,
    `http://127.0.0.1:${(site.address() as AddressInfo).port}`,
  );
  await whileServing(folder, ['start'], async ({ url }) => {
    await page.addScriptTag({ path: join(folder, 'site/sumo.iife.js') });
    await page.evaluate(
      `sumo.embed(document.body, '${url}').then((room) => void (window.room = room))`,
    );
    await until(() => page.evaluate('room.frame().world.coins.length > 0'), PATIENCE_MS);
    await page.evaluate('room.leave()');
    await until(async () => (await json(`${url}/api/champion`)).champion === 'Bot', PATIENCE_MS);
    expect(await json(`${url}/api/leaderboards/${basename(folder)}/coins`)).toMatchObject([
      { name: 'Visitor' },
    ]);
    expect((await run(folder, 'npx', 'coinop', 'verify', url)).stdout).toContain('Valid');
  }).finally(() => Promise.all([close(), site.close()]));
}
