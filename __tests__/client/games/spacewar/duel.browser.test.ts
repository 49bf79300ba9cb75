import type { Page } from 'playwright-core';
import { UNDRAWN } from '../../../support/arcade.ts';
import { launchChromium, openPage, screenshot } from '../../../support/browser.ts';
import {
  enterGame,
  inGame,
  pressEachPanelAsItOpens,
  untilPanelListens,
} from '../../../support/play.ts';
import { describeWith } from '../../../support/programs.ts';
import { entered } from '../../../support/rooms.ts';
import { startServer } from '../../../support/server.ts';
import { until } from '../../../support/wait.ts';

const MATCH_DEADLINE_MS = 120_000;
const viewport = { width: 390, height: 560 };

const panel = (page: Page, title) =>
  page.getByRole('dialog', { name: title }).waitFor({ timeout: MATCH_DEADLINE_MS });
const shows = (page: Page, selector, text) => page.locator(selector, { hasText: text }).waitFor();
const points = (page: Page) => page.locator('.duel-score .duel-points').allTextContents();

/** Runs in the page. A verdict is too brief to wait for. */
function collectVerdicts() {
  const verdict = document.querySelector('.duel-verdict');
  const seen = [];
  new MutationObserver(() => seen.push(verdict.textContent)).observe(verdict, { childList: true });
  return seen;
}

// Two ships that are left alone fall into the sun together, so a match waits for its test.
describeWith('chromium')('Spacewar in a browser', () => {
  let server, browser;
  const opened = [];

  beforeAll(async () => ([server, browser] = await Promise.all([startServer(), launchChromium()])));
  afterEach(async () => {
    const pages = opened.splice(0);
    await Promise.all(pages.map(({ context }) => context.close()));
    expect(pages.flatMap(({ problems }) => problems)).toEqual([]);
  });
  afterAll(() => Promise.all([browser.close(), server.stop()]));

  async function open(path, options = {}) {
    const each = await openPage(browser, server.url + path, { viewport, ...UNDRAWN, ...options });
    opened.push(each);
    return each.page;
  }

  test('two pages duel while a third watches; one leaves, and the other sees the replay', async () => {
    const ada = await open('/play/spacewar');
    await enterGame(ada, '<b>Ada</b>');
    const roomId = await inGame(ada);
    await shows(ada, '.duel-help', 'fire with Space');
    const invitation = await ada.getByLabel('Invite a friend with this link').inputValue();

    const [bob, watcher] = await Promise.all([
      open(new URL(invitation).pathname, { locale: 'ja-JP' }),
      open(`/watch/spacewar/${roomId}`, { reducedMotion: 'reduce' }),
    ]);
    await shows(watcher, '.panel p', '<b>Ada</b> is waiting for an opponent.');
    expect(await watcher.locator('.panel .button').count()).toBe(0);

    await ada.keyboard.press('Enter');
    await shows(ada, '.duel-score .tag', 'Bot');
    await enterGame(bob, 'ボブ');
    const latePresses = await bob.evaluateHandle(pressEachPanelAsItOpens);
    await shows(watcher, '.duel-score .duel-name', 'ボブ');
    await shows(ada, '.name-tag.own', 'You');
    await shows(bob, '.name-tag.own', 'あなた');
    expect(await watcher.locator('.name-tag.own, .duel-score .tag').count()).toBe(0);
    const verdicts = await watcher.evaluateHandle(collectVerdicts);
    // Held for the whole match, these fly the wedge into the sun in every round.
    await ada.keyboard.down('ArrowUp');
    await ada.keyboard.down('ArrowRight');

    await panel(ada, 'You lose');
    await panel(bob, 'あなたの勝ち！');
    await panel(watcher, 'ボブ wins');
    // On a slow machine the keys go down during the first round, which either ship may then win.
    const [adaPoints] = await points(ada);
    expect(await Promise.all([ada, bob, watcher].map(points))).toEqual(
      Array(3).fill([adaPoints, '5']),
    );
    expect(await verdicts.jsonValue()).toContain('ボブ scores');
    expect(await latePresses.jsonValue()).toContain('ロビーに戻る');
    expect(await bob.textContent(':focus')).toBe('もう一度対戦');
    const replayPath = await bob.getByRole('link', { name: 'リプレイ' }).getAttribute('href');

    await ada.keyboard.up('ArrowUp');
    await ada.keyboard.up('ArrowRight');
    await untilPanelListens(ada);
    await ada.getByRole('button', { name: 'Rematch' }).click();
    await shows(ada, '.duel-note', 'Waiting for ボブ to accept…');
    await shows(bob, '.duel-note', '<b>Ada</b>さんが再戦を希望しています！');
    await screenshot(bob, 'spacewar-result');

    await untilPanelListens(bob);
    await bob.getByRole('link', { name: 'ロビーに戻る' }).click();
    for (const page of [ada, watcher])
      await shows(page, '.duel-note', 'ボブ left after the match.');
    await screenshot(ada, 'spacewar-left');
    await untilPanelListens(ada);
    await ada.getByRole('link', { name: 'Replay' }).click();
    await shows(ada, '.replay-verdict', `✓ Result checks out ${adaPoints} – 5`);
    expect(new URL(ada.url()).pathname).toBe(replayPath);
  }, 180_000);

  test('a match clears the invitation, counts a pause down, and says why a third drop has none', async () => {
    const page = await open('/play/spacewar?private', { hasTouch: true, isMobile: true });
    await enterGame(page, 'Ada');
    await shows(page, '.duel-help', 'fire with the crosshair');
    await page.getByRole('button', { name: 'Invite friends' }).tap();
    await panel(page, 'Invite friends');
    let rival = await entered(server.client.joinById(await inGame(page), { name: 'Bo' }));
    await until(async () => (await page.locator('.panel').count()) === 0);
    await until(() => rival.state.phase === 'playing');

    const secondsLeft = async () => Number(/(\d+) s/.exec(await page.textContent('.notices'))[1]);
    const paused = 'Paused: Bo lost the connection';
    for (const [drop, words] of [paused, paused, 'has no pause left. Play goes on'].entries()) {
      rival.drop();
      await shows(page, '.notice', words);
      const atFirst = await secondsLeft();
      if (drop !== 1) await until(async () => (await secondsLeft()) < atFirst);
      await screenshot(page, `spacewar-drop-${drop + 1}`);
      rival = await entered(server.client.reconnect(rival.reconnectionToken));
      await page.locator('.notice', { hasText: words }).waitFor({ state: 'detached' });
    }

    const forfeit = shows(page, '.duel-note', 'forfeits the match');
    await rival.leave();
    await forfeit;
  }, 120_000);
});
