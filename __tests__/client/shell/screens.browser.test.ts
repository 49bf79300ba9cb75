import { join } from 'node:path';
import { Button } from '../../../engine/buttons.ts';
import { gamesInLobby, useArcade } from '../../support/arcade.ts';
import { screenshot } from '../../support/browser.ts';
import { accessibilityFindings, cutOffText } from '../../support/layout.ts';
import { inGame } from '../../support/play.ts';
import { describeWith } from '../../support/programs.ts';
import { ROOT } from '../../support/server.ts';

const SIZES = {
  desktop: { width: 1280, height: 720 },
  landscape: { width: 844, height: 390 },
  phone: { width: 390, height: 844 },
};

/** What gives away a string that is missing, or is in the other language. */
const OUT_OF_PLACE = {
  en: /undefined|NaN|\[object|[ぁ-ヿ]{3}/,
  ja: /undefined|NaN|\[object|[a-z]{2,} [a-z]{2,}/,
};

const REPLAY = join(ROOT, '__tests__/fixtures/replays/format-1-rules-1-tsukuba-traffic.coinop');

const NAMES = ['Mika', 'WWWWWWWWWWWW', '寿限無寿限無五劫の擦切れ', '🏎️🏎️🏎️', '<b>"Al",</b>'];
const board = (best, step) =>
  Array.from({ length: 30 }, (_, index) => ({
    rank: index + 1,
    name: NAMES[index % NAMES.length],
    score: best + index * step,
    at: '2026-12-24T21:30:00.000Z',
    replayId: `replay${index}`,
  }));

describeWith('chromium')('screens', () => {
  const arcade = useArcade();

  async function inspector(language) {
    const locale = { en: 'en-GB', ja: 'ja-JP' }[language];
    const page = await arcade.open('/', { locale, viewport: SIZES.phone });
    const faults = [];
    async function inspect(screen, selector) {
      await page.locator(selector).first().waitFor();
      // The markup is the same in both languages, and axe is slow.
      const found = language === 'en' ? await accessibilityFindings(page) : [];
      found.push(...(OUT_OF_PLACE[language].exec(await page.innerText('body')) ?? []));
      for (const [size, viewport] of Object.entries(SIZES)) {
        await page.setViewportSize(viewport);
        found.push(...(await cutOffText(page)).map((text) => `cut off (${size}): ${text}`));
        await screenshot(page, `${screen}-${language}-${size}`);
      }
      faults.push(...found.map((fault) => `${screen}: ${fault}`));
    }
    /** As a link in the page would, which is quicker than loading it again. */
    const go = (href) =>
      page.evaluate((href) => {
        const link = document.body.appendChild(
          Object.assign(document.createElement('a'), { href }),
        );
        link.click();
        link.remove();
      }, href);
    return { page, faults, inspect, go };
  }

  describe.each(['en', 'ja'])('in %s, whole and usable', (language) => {
    test('the menus', async () => {
      arcade.allowFailedRequests();
      await arcade.join(arcade.server.client.joinOrCreate('car_race'));
      const { page, faults, inspect, go } = await inspector(language);
      await page.route('**/leaderboards/distance', (route) =>
        route.fulfill({ json: board(112_345, -3456) }),
      );
      await page.route('**/leaderboards/lap', (route) =>
        route.fulfill({ json: board(68_123, 789) }),
      );

      await go('/');
      await page.waitForSelector('.rooms li');
      await inspect('lobby', '.board table');
      await go('/boards/lap');
      await inspect('board', '.board table');
      await go('/replay');
      await inspect('replay-file', '.toolbar');
      await go('/play/chess');
      await inspect('unknown', '.card');
      await go('/play/move_test/AAAAAAAA');
      await inspect('no-room', '[data-setback=noRoom]');
      for (const [setback, status] of Object.entries({ full: 503, overLimit: 429, away: 502 })) {
        const json = { code: status, error: 'Refused.' };
        await page.route('**/matchmake/**', (route) => route.fulfill({ status, json }));
        await go('/play/move_test');
        await inspect(setback, `[data-setback=${setback}]`);
      }
      await page.goto(`${arcade.server.url}/play/car_race/ACDEFHJK`);
      await inspect('name', '.name-form');
      expect(faults).toEqual([]);
    });

    test('the games', async () => {
      const { page, faults, inspect, go } = await inspector(language);
      for (const game of await gamesInLobby(page)) {
        await go(`/play/${game}?private`);
        await page.waitForURL(`**/${game}/*`);
        await inspect(game, '.stage canvas');
        expect(await page.locator('body:has(.panel) .notices > *').count()).toBe(0);
      }
      const { roomId } = await arcade.join(arcade.server.client.create('move_test'));
      await go(`/watch/move_test/${roomId}`);
      await inspect('watching', '.watching');
      await page.click('.watching a');
      await inGame(page);
      await page.keyboard.press('Escape');
      await inspect('menu', '.panel [name=name]');
      await page.keyboard.press('Escape');
      await page.click('.toolbar > :nth-child(2)');
      await inspect('invite', '.invite');
      expect(faults).toEqual([]);
    }, 180_000);
  });

  // Both languages at once, because most of this is waiting for the games to end.
  test('the results and a replay are whole and usable', async () => {
    async function inspectIn(language) {
      const { page, faults, inspect, go } = await inspector(language);
      page.setDefaultTimeout(60_000);
      await go('/play/spacewar?private');
      await page.waitForURL('**/spacewar/*');
      const roomId = await inGame(page);
      const rival = await arcade.join(arcade.server.client.joinById(roomId, { name: NAMES[2] }));
      await page.waitForSelector('.panel', { state: 'detached' });
      rival.press(Button.UP | Button.RIGHT);
      await page.waitForSelector('.panel');
      await inspect('duel-result', '.panel');

      await go('/play/car_race?private');
      await page.waitForSelector('.race-distance:not(:empty)');
      for (const key of ['ArrowUp', 'ArrowLeft']) await page.keyboard.down(key);
      await inspect('race-result', '.race-over .own');

      await go('/replay');
      await page.setInputFiles('[type=file]', REPLAY);
      await inspect('replay', '.replay-time');
      return faults;
    }
    expect(await Promise.all(['en', 'ja'].map(inspectIn))).toEqual([[], []]);
  }, 180_000);

  test('the switch overrides the browser’s language, and is remembered', async () => {
    const page = await arcade.open('/', { locale: 'de-DE' });
    await page.route('**/leaderboards/lap', (route) => route.fulfill({ json: board(68_123, 1) }));
    await page.getByRole('link', { name: 'Fastest laps: Top 30' }).click();
    expect(await page.innerText('tbody tr')).toMatch(/1:08,123\s+2[45]\.12\.2026/);
    await page.getByRole('button', { name: '日本語' }).click();
    await page.waitForSelector('html[lang=ja] .board table');
    expect(await page.innerText('tbody tr')).toMatch(/1:08\.123\s+2026\/12\/2[45]/);
    await page.goto(arcade.server.url);
    await page.getByRole('button', { name: 'English' }).waitFor();
  });
});
