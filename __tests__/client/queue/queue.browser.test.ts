import { launchChromium, openPage, screenshot } from '../../support/browser.ts';
import { newPlayer } from '../../support/players.ts';
import { describeWith } from '../../support/programs.ts';
import { seated, ticketOf, waitingIn } from '../../support/queue.ts';
import { startServer } from '../../support/server.ts';
import { until } from '../../support/wait.ts';

const PHONE = { viewport: { width: 320, height: 568 }, hasTouch: true };
const TEST_MS = 180_000;

const textOf = (page, selector) => page.locator(selector).allInnerTexts().then(String);
const shows = (page, selector, words) =>
  until(async () => (await textOf(page, selector)).includes(words), 60_000);
const overflows = (page) => page.evaluate(() => document.documentElement.scrollWidth > innerWidth);

/** Resolves once the game's code, which the page fetches ahead, has run. */
async function gameLoaded(page) {
  const files = () =>
    page.evaluate(() => performance.getEntriesByType('resource').map((e) => e.name));
  const file = await until(
    async () => (await files()).find((name) => /mount-.*js$/.test(name)),
    60_000,
  );
  await page.evaluate(`import('${file}').then(() => {})`);
}

const setHidden = (page, hidden) =>
  page.evaluate((value) => {
    Object.defineProperty(document, 'hidden', { value, configurable: true });
    document.dispatchEvent(new Event('visibilitychange'));
  }, hidden);

describeWith('chromium')('the queue in Chromium', () => {
  let server, browser;
  beforeAll(async () => {
    [server, browser] = await Promise.all([startServer(), launchChromium()]);
  }, TEST_MS);
  afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));
  afterAll(() => Promise.all([server.stop(), browser.close()]));

  test(
    'a player practises while searching, is called in a hidden tab, and sees the new rating',
    async () => {
      const { page, problems } = await openPage(browser, server.url, PHONE);
      await page.getByRole('link', { name: 'Ranked' }).scrollIntoViewIfNeeded();
      await screenshot(page, 'queue-lobby');
      await page.getByRole('link', { name: 'Ranked' }).click();
      await shows(page, '.own-rating', 'No rating yet');
      await screenshot(page, 'queue-ranked');
      await page.getByRole('link', { name: /Find a match: Paddle/ }).click();
      await shows(page, '.search', 'Nobody else is searching right now. There is no telling');
      expect(await overflows(page)).toBe(false);
      await screenshot(page, 'queue-searching');
      await page.getByRole('link', { name: 'Practise meanwhile' }).click();
      await shows(page, '.stage', 'Computer');
      await shows(page, '.notice', 'Searching…');
      await screenshot(page, 'queue-practice');

      await setHidden(page, true);
      const rival = await newPlayer(server, 'Rival');
      const ticket = await ticketOf(rival, 'paddle_duel');
      await until(async () => (await page.title()).includes('Match found!'));
      await setHidden(page, false);
      const room = await seated(rival, ticket);
      await until(() => room.state.phase === 'playing');
      await room.leave();
      await shows(page, '.panel .rating-change', 'Rating 1,662 +162 (provisional)');
      await screenshot(page, 'queue-result');

      await until(async () => !(await page.locator('.actions[aria-disabled]').count()));
      await page.getByRole('link', { name: 'Search again' }).click();
      await shows(page, '.own-rating', 'Rating 1,662 (provisional)');
      await page.getByRole('button', { name: 'Cancel' }).click();
      await page.getByRole('link', { name: /Board: Paddle/ }).click();
      await shows(page, '.board', 'No rating has settled yet.');
      await screenshot(page, 'queue-board');
      expect(problems).toEqual([]);
    },
    TEST_MS,
  );

  test(
    'a party of two goes through the queue into one Grand Prix, and back',
    async () => {
      const leader = await openPage(browser, server.url, PHONE);
      await leader.page.getByLabel('Your name').fill('Ada');
      await leader.page.getByRole('link', { name: 'Party' }).click();
      const link = await leader.page.locator('.invite input').inputValue();
      const friend = await openPage(browser, link, { ...PHONE, locale: 'ja-JP' });
      await friend.page.getByLabel('プレイヤー名').fill('<b>ボー</b>');
      await friend.page.getByRole('button', { name: 'パーティーに参加' }).click();
      await shows(leader.page, '.party-members', '<b>ボー</b>');
      await leader.page.reload();
      await shows(leader.page, '.party-members li:first-child', 'YouLeader');
      await shows(friend.page, '.party-terms [aria-pressed=true]', 'グランプリ');

      // Five more fill the grid, so that the race need not wait to start short.
      const others = await Promise.all([...'vwxyz'].map((name) => newPlayer(server, name)));
      const party = [await waitingIn(others[0].client.create('party', { game: 'grand_prix' }))];
      for (const { client } of others.slice(1))
        party.push(await waitingIn(client.joinById(party[0].roomId)));
      // A seat is held only so long, and a busy machine takes its time over the game's code.
      for (const { page } of [leader, friend]) await gameLoaded(page);
      await screenshot(leader.page, 'party-leader');
      await screenshot(friend.page, 'party-member-ja');
      expect(await Promise.all([leader.page, friend.page].map(overflows))).toEqual([false, false]);
      await leader.page.getByRole('button', { name: 'Start the search' }).click();
      party[0].say('ready');

      const rooms = await Promise.all(others.map((other, at) => seated(other, party[at])));
      const [{ state, roomId }] = rooms;
      await until(() => state.phase === 'playing', 60_000);
      const names = [...state.cars.values()].map(({ name }) => name);
      expect(names).toEqual(expect.arrayContaining(['Ada', '<b>ボー</b>']));
      for (const { page } of [leader, friend]) await until(() => page.url().endsWith(roomId));
      for (const room of rooms) await room.leave();
      await leader.page.goBack();

      await shows(friend.page, '.prix-podium .rating-change', '暫定');
      await screenshot(friend.page, 'party-podium-ja');
      await until(async () => !(await friend.page.locator('.actions[aria-disabled]').count()));
      await friend.page.getByRole('link', { name: 'パーティーに戻る' }).click();
      for (const { page, problems } of [leader, friend]) {
        await until(async () => (await page.locator('.party-members li').count()) === 2);
        expect([page.url(), problems]).toEqual([link, []]);
      }
    },
    TEST_MS,
  );
});
