import type { Page } from 'playwright-core';
import { launchChromium, openPage, screenshot } from '../../../support/browser.ts';
import { enterGame, inGame, untilPanelListens } from '../../../support/play.ts';
import { describeWith } from '../../../support/programs.ts';
import { startServer } from '../../../support/server.ts';

const MATCH_DEADLINE_MS = 120_000;
// Three pages draw at once, each on the CPU.
const viewport = { width: 390, height: 560 };

const panel = (page: Page, title) =>
  page.getByRole('dialog', { name: title }).waitFor({ timeout: MATCH_DEADLINE_MS });
const shows = (page: Page, selector, text) => page.locator(selector, { hasText: text }).waitFor();
const points = (page: Page) => page.locator('.duel-score .duel-points').allTextContents();

describeWith('chromium')('Spacewar in a browser', () => {
  test('two pages duel while a third watches, then have a rematch and a forfeit', async () => {
    const [server, browser] = await Promise.all([startServer(), launchChromium()]);
    try {
      const open = (path, options = {}) =>
        openPage(browser, server.url + path, { viewport, ...options });
      const ada = await open('/play/spacewar');
      await enterGame(ada.page, '<b>Ada</b>');
      const roomId = await inGame(ada.page);
      await panel(ada.page, 'Waiting for an opponent');
      const invitation = await ada.page.getByLabel('Invite a friend with this link').inputValue();

      const [bob, watcher] = await Promise.all([
        open(new URL(invitation).pathname, { locale: 'ja-JP' }),
        open(`/watch/spacewar/${roomId}`, { reducedMotion: 'reduce' }),
      ]);
      await shows(watcher.page, '.panel p', '<b>Ada</b> is waiting for an opponent.');
      expect(await watcher.page.locator('.panel .button').count()).toBe(0);
      await screenshot(watcher.page, 'spacewar-watcher-waiting');

      await ada.page.keyboard.press('Enter');
      await shows(ada.page, '.duel-score .tag', 'Bot');
      // Held for the whole match, these fly the wedge into the sun in every round.
      await ada.page.keyboard.down('ArrowUp');
      await ada.page.keyboard.down('ArrowRight');
      await enterGame(bob.page, 'ボブ');
      await shows(watcher.page, '.duel-score .duel-name', 'ボブ');
      await shows(ada.page, '.name-tag.own', 'You');
      await shows(bob.page, '.name-tag.own', 'あなた');
      expect(await watcher.page.locator('.name-tag.own, .duel-score .tag').count()).toBe(0);
      await shows(watcher.page, '.duel-verdict', 'ボブ scores');
      await screenshot(watcher.page, 'spacewar-watcher-point');

      await panel(ada.page, 'You lose');
      await panel(bob.page, 'あなたの勝ち！');
      await panel(watcher.page, 'ボブ wins');
      const pages = [ada.page, bob.page, watcher.page];
      expect(await Promise.all(pages.map(points))).toEqual(Array(3).fill(['0', '5']));

      await ada.page.keyboard.up('ArrowUp');
      await ada.page.keyboard.up('ArrowRight');
      await ada.page.getByRole('button', { name: 'Rematch' }).click();
      await shows(ada.page, '.duel-note', 'Waiting for ボブ to accept…');
      await shows(bob.page, '.duel-note', '<b>Ada</b>さんが再戦を希望しています！');
      await screenshot(bob.page, 'spacewar-result');
      await untilPanelListens(bob.page);
      await bob.page.keyboard.press('Enter');
      for (const page of pages) await page.locator('.panel').waitFor({ state: 'detached' });
      expect(await points(watcher.page)).toEqual(['0', '0']);
      expect(await Promise.all(pages.map(inGame))).toEqual(Array(3).fill(roomId));

      await bob.page.goto('about:blank');
      await shows(ada.page, '.notice', 'Paused: ボブ lost the connection');
      await screenshot(ada.page, 'spacewar-paused');
      await ada.page.keyboard.press('Escape');
      await ada.page.locator('.panel a[href="/"]').click();
      await shows(watcher.page, '.duel-note', 'forfeits the match');
      await screenshot(watcher.page, 'spacewar-forfeit');
      expect([...ada.problems, ...bob.problems, ...watcher.problems]).toEqual([]);
    } finally {
      await browser.close();
      await server.stop();
    }
  }, 180_000);
});
