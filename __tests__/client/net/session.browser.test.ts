import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { launchChromium, openPage } from '../../support/browser.ts';
import { describeWith } from '../../support/programs.ts';
import { entered } from '../../support/rooms.ts';
import { ROOT, withServer } from '../../support/server.ts';
import { afterTicks } from '../../support/sessions.ts';
import { until } from '../../support/wait.ts';

/** Longer than both the silence that means a lost link and the reach of prediction. */
const ASLEEP_TICKS = 120;

/** A script that defines the global `racer`. Vite is an ES module, so Jest cannot load it. */
function bundleRacer() {
  const lib = { entry: join(__dirname, 'bare-racer.ts'), formats: ['iife'], name: 'racer' };
  const config = { configFile: false, logLevel: 'error', build: { write: false, lib } };
  const script = `import { build } from 'vite';
    console.log((await build(${JSON.stringify(config)}))[0].output[0].code);`;
  return execFileSync(process.execPath, ['--input-type=module', '-e', script], {
    cwd: ROOT,
  }).toString();
}

describeWith('chromium')('the netcode in Chromium', () => {
  let browser, bundle;
  beforeAll(async () => {
    bundle = bundleRacer();
    browser = await launchChromium();
  });
  afterAll(() => browser.close());

  async function startRacer(origin) {
    const { page, context } = await openPage(browser, `${origin}/healthz`);
    await page.evaluate(`${bundle}; window.racer = racer`);
    return { page, context, roomId: await page.evaluate('racer.start()') };
  }

  test(
    'a sleeping tab comes back to the present, on the same socket and without fast-forwarding',
    withServer({}, async (server) => {
      const { page, context, roomId } = await startRacer(server.url);
      const watcher = await entered(server.client.joinById(roomId, { spectate: true }));
      await afterTicks(watcher, 24);

      // Headless tabs are never hidden; a paused debugger stops the same frames, timers and events.
      const devTools = await context.newCDPSession(page);
      await devTools.send('Debugger.enable');
      const paused = new Promise((resolve) => devTools.once('Debugger.paused', resolve));
      await devTools.send('Debugger.pause');
      await paused;
      const lastTick = { expression: 'racer.ticks.at(-1)' };
      const sleptAt = (await devTools.send('Runtime.evaluate', lastTick)).result.value;
      await afterTicks(watcher, ASLEEP_TICKS);
      const wokeAt = watcher.state.tick;
      await devTools.send('Debugger.resume');
      await until(() => page.evaluate(`racer.ticks.at(-1) > ${wokeAt + 24}`));

      const ticks = await page.evaluate('racer.ticks');
      expect(ticks.filter((tick) => tick > sleptAt + 36 && tick < wokeAt - 12)).toEqual([]);
      expect(await page.evaluate('racer.statuses')).toEqual([]);
    }),
  );
});
