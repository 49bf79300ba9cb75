import { rmSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'libsql';
import { Button } from '../../../../engine/buttons.ts';
import { UNDRAWN } from '../../../support/arcade.ts';
import { launchChromium, openPage, screenshot } from '../../../support/browser.ts';
import {
  enterGame,
  inGame,
  pressEachPanelAsItOpens,
  untilPanelListens,
} from '../../../support/play.ts';
import { call } from '../../../support/players.ts';
import { describeWith } from '../../../support/programs.ts';
import {
  keepResults,
  listen,
  mostDrawCalls,
  startLightsAcross,
} from '../../../support/race-probes.ts';
import { botReplay, seedStore } from '../../../support/replays.ts';
import { entered } from '../../../support/rooms.ts';
import { scratchFolder, startServer } from '../../../support/server.ts';
import { until } from '../../../support/wait.ts';

const SLOW_TEST_MS = 180_000;
const CRASH_THUD_HZ = 130;
/** Only tests that look at the picture have it drawn: software WebGL is slow. */
const PICTURE = { viewport: { width: 480, height: 320 }, prepare: undefined };
const OWN_RACE = '/play/car_race?private';

describeWith('chromium')('the race in a browser', () => {
  let browser, server, data, recordId;
  let opened = [];

  beforeAll(async () => {
    data = scratchFolder();
    [{ replayId: recordId }] = await seedStore(data, [botReplay({ ticks: 2400, name: 'Ada' })]);
    [browser, server] = await Promise.all([launchChromium(), startServer({ data })]);
  });
  afterEach(async () => {
    const problems = opened.flatMap((each) => each.problems);
    await Promise.all(opened.map(({ context }) => context.close()));
    opened = [];
    expect(problems).toEqual([]);
  });
  afterAll(async () => {
    await Promise.all([browser.close(), server.stop()]);
    rmSync(data, { recursive: true });
  });

  async function open(path, options = {}) {
    const each = await openPage(browser, server.url + path, { ...UNDRAWN, ...options });
    opened.push(each);
    each.page.setDefaultTimeout(60_000);
    return each.page;
  }

  async function race(path, name, options = {}) {
    const page = await open(path, options);
    await enterGame(page, name);
    await page.waitForSelector('.race-distance:not(:empty)');
    return page;
  }

  const shows = (page, selector, hasText) => page.locator(selector, { hasText }).waitFor();
  const lightsAre = (page, where) =>
    until(async () => where(await page.evaluate(startLightsAcross)));

  test(
    'a run goes from the name form to the board, to watching, and to the next run',
    async () => {
      const page = await race(OWN_RACE, 'Grace');
      await page.getByRole('img', { name: 'Lives: 5' }).waitFor();
      const results = await page.evaluateHandle(keepResults);
      const heard = await page.evaluateHandle(listen);
      await page.keyboard.down('ArrowUp');
      await page.keyboard.down('KeyA');
      await page.keyboard.down('Enter');
      const latePresses = await page.evaluateHandle(pressEachPanelAsItOpens);
      await page.locator('.race-life.lost').first().waitFor({ state: 'attached' });
      const { drones, notes } = await heard.jsonValue();
      expect(new Set(drones).size).toBeGreaterThan(10);
      expect(notes).toContain(CRASH_THUD_HZ);

      const lock = new Database(join(data, 'coinop.sqlite'));
      lock.exec('BEGIN IMMEDIATE');
      try {
        await shows(page, '.race-over', 'Not saved yet');
      } finally {
        lock.exec('ROLLBACK');
        lock.close();
      }
      await shows(page, '.race-over .own', 'Grace');
      const { score, rank } = (await server.json('/api/boards/car_race/distance')).find(
        ({ name }) => name === 'Grace',
      );
      expect(await page.textContent('.race-result')).toContain(
        `${score}\u00a0mPersonal best!No.\u00a0${rank} this week`,
      );
      expect(await page.textContent('.race-over')).not.toContain('Not saved');
      await screenshot(page, 'race-over');
      await page.keyboard.up('ArrowUp');
      await page.keyboard.up('KeyA');

      await untilPanelListens(page);
      expect(await latePresses.jsonValue()).toContain('Watch the race');
      // Enter has been held since the race, so this is the keyboard repeating it.
      await page.keyboard.down('Enter');
      await page.keyboard.up('Enter');
      await page.keyboard.press('ArrowUp');
      expect(await page.textContent(':focus')).toBe('Race again');

      await page.getByRole('button', { name: 'Watch the race' }).click();
      expect(await results.evaluate((kept) => kept.deliverAgain())).toEqual([
        'run_over',
        'run_saved',
      ]);
      expect(await page.locator('.race-over').count()).toBe(0);
      await page.getByRole('button', { name: 'Next car' }).click();
      await shows(page, '.race-driver', 'NPC 002');
      await screenshot(page, 'race-watching');
      await page.keyboard.press('ArrowRight');
      await shows(page, '.race-driver', 'NPC 003');
      await page.keyboard.press('ArrowLeft');
      await shows(page, '.race-driver', 'NPC 002');

      await page.reload();
      await shows(page, '.race-over .own', 'Grace');
      await untilPanelListens(page);
      await page.keyboard.press('Enter');
      await page.locator('.race-driver:empty').waitFor({ state: 'attached' });
      expect(await page.locator('.panel').count()).toBe(0);
    },
    SLOW_TEST_MS,
  );

  test(
    'a rival is seen to be parked, with the name as text, and then to drive off',
    async () => {
      const page = await race(OWN_RACE, 'さくら🌸', process.env.SCREENSHOTS ? PICTURE : {});
      const rival = await entered(
        server.client.joinById(await inGame(page), { name: '<b>Bo</b>' }),
      );
      await shows(page, '.race-name', '<b>Bo</b> (parked)');
      await screenshot(page, 'race-parked');
      rival.press(Button.UP);
      await shows(page, '.race-standings button', /<b>Bo<\/b>[1-9]/);
      expect(await page.locator('.race-name').allTextContents()).toContain('<b>Bo</b>');
      await rival.leave();
    },
    SLOW_TEST_MS,
  );

  test(
    'the left key turns the car left on screen',
    async () => {
      const page = await race(OWN_RACE, 'Lefty', PICTURE);
      await lightsAre(page, (across) => Math.abs(across - 0.5) < 0.05);
      const watcher = await entered(server.client.joinById(await inGame(page), { spectate: true }));
      const car = watcher.state.cars.get('0');
      for (let tap = 0; tap < 6; tap++) {
        const { heading } = car;
        // Down and up at once steers for one tick, however slow the page is.
        await page.evaluate(() => {
          for (const type of ['keydown', 'keyup'])
            dispatchEvent(new KeyboardEvent(type, { code: 'ArrowLeft' }));
        });
        await until(() => car.heading !== heading);
      }
      await watcher.leave();
      // What lay straight ahead is now to the right.
      await lightsAre(page, (across) => across > 0.6);
    },
    SLOW_TEST_MS,
  );

  test(
    'a spectator follows any car of a full grid, in at most 60 draw calls',
    async () => {
      const host = await entered(server.client.create('car_race', { name: 'Driver 0' }));
      const page = await open(`/watch/car_race/${host.roomId}`, PICTURE);
      await shows(page, '.race-driver', 'Driver 0');
      const drivers = [host];
      for (let seat = 1; seat < 7; seat++) {
        drivers.push(
          await entered(server.client.joinById(host.roomId, { name: `Driver ${seat}` })),
        );
      }
      await shows(page, '.race-standings', 'Driver 6');
      const calls = await page.evaluate(mostDrawCalls);
      process.stdout.write(`The race takes ${calls} draw calls.\n`);
      expect(calls).toBeGreaterThan(10);
      expect(calls).toBeLessThanOrEqual(60);

      await page.getByRole('button', { name: 'Driver 4' }).click();
      await shows(page, '.race-driver', 'Driver 4');
      await page.keyboard.press('ArrowRight');
      await shows(page, '.race-driver', 'Driver 5');
      await Promise.all(drivers.map((driver) => driver.leave()));
    },
    SLOW_TEST_MS,
  );

  test(
    'a linked ghost shows the gap, and the whole race loads in at most 500 kB',
    async () => {
      const page = await race(`${OWN_RACE}&ghost=${recordId}`, 'Chaser', {
        reducedMotion: 'reduce',
      });
      await shows(page, '.race-ghost[aria-pressed=true]', 'Ada');
      const place = () => page.getAttribute('.race-marker.ghost', 'style');
      const before = await place();
      await page.keyboard.down('ArrowUp');
      await shows(page, '.race-ghost [data-gap=behind]', /^\+\d+\.\d\d$/);
      expect(await place()).not.toBe(before);
      await screenshot(page, 'race-ghost');
      await page.keyboard.press('KeyG');
      await page.waitForSelector('.race-marker.ghost', { state: 'hidden' });

      const bytes = await page.evaluate(() =>
        performance.getEntries().reduce((sum, entry) => sum + (entry['encodedBodySize'] ?? 0), 0),
      );
      process.stdout.write(`The race loads ${Math.ceil(bytes / 1000)} kB.\n`);
      expect(bytes).toBeGreaterThan(100_000);
      expect(bytes).toBeLessThanOrEqual(500_000);
    },
    SLOW_TEST_MS,
  );

  test(
    'a player is offered their own best lap as the ghost, and then the record',
    async () => {
      const { id: playerId, secret } = await call(server, 'POST /api/players', { name: 'Own' });
      await seedStore(data, [{ ...botReplay({ ticks: 2800, name: 'Own', pace: 0.9 }), playerId }]);
      const cookie = { name: 'coinop_device', value: secret, domain: '127.0.0.1', path: '/device' };
      const page = await race(OWN_RACE, 'Own', {
        storageState: { cookies: [cookie], origins: [] },
      });
      await shows(page, '.race-ghost', 'Race your best');
      for (const name of ['Own', 'Ada']) {
        await page.keyboard.press('KeyG');
        await shows(page, '.race-ghost[aria-pressed=true]', name);
      }
      await page.keyboard.press('KeyG');
      await shows(page, '.race-ghost[aria-pressed=false]', 'Race your best');
    },
    SLOW_TEST_MS,
  );

  test(
    'on a phone in Japanese, a lost ghost gives way to the record',
    async () => {
      const phone = { locale: 'ja-JP', hasTouch: true, isMobile: true };
      const page = await open(`${OWN_RACE}&ghost=gone`, phone);
      await enterGame(page, 'あいうえおかきくけこさし');
      await shows(page, '.notice', 'ゴーストを読み込めませんでした');
      expect(opened[0].problems.splice(0)).toEqual([expect.stringContaining('404')]);
      await shows(page, '.race-ghost', '最速ラップに挑戦');
      await page.tap('.race-ghost');
      await shows(page, '.race-ghost[aria-pressed=true]', 'Ada');
    },
    SLOW_TEST_MS,
  );

  test(
    'a lost context is explained, the picture comes back, and leaving frees it',
    async () => {
      const page = await race(OWN_RACE, 'Lost', PICTURE);
      const gl = await page.evaluateHandle(() =>
        document.querySelector('canvas').getContext('webgl2'),
      );
      const driver = await gl.evaluateHandle((context) =>
        context.getExtension('WEBGL_lose_context'),
      );
      await driver.evaluate((extension) => extension.loseContext());
      await shows(page, '.panel', 'The picture was lost');
      await driver.evaluate((extension) => extension.restoreContext());
      await page.waitForSelector('.panel', { state: 'detached' });
      await lightsAre(page, (across) => across > 0);

      await page.keyboard.press('Escape');
      await page.click('.panel a[href="/"]');
      await until(() => gl.evaluate((context) => context.isContextLost()));
      expect(await page.locator('canvas, .race-hud, .panel').count()).toBe(0);
    },
    SLOW_TEST_MS,
  );

  test('without WebGL the page says what to do', async () => {
    const page = await open(OWN_RACE);
    await page.evaluate(() => (HTMLCanvasElement.prototype.getContext = () => null));
    await enterGame(page);
    await shows(page, '.panel', 'hardware acceleration');
    expect(await page.getByRole('link', { name: 'Back to the lobby' }).isVisible()).toBe(true);
  });
});
