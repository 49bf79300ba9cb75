import { launchChromium, openPage, screenshot } from '../../../support/browser.ts';
import { colourAt, holdPad, PHONE } from '../../../support/flat-stage.ts';
import { enterGame } from '../../../support/play.ts';
import { describeWith } from '../../../support/programs.ts';
import { entered } from '../../../support/rooms.ts';
import { startServer } from '../../../support/server.ts';
import { until } from '../../../support/wait.ts';

const GOLD = '#ffc933';

describeWith('chromium')('the move test in a browser', () => {
  let server, browser;

  beforeAll(async () => ([server, browser] = await Promise.all([startServer(), launchChromium()])));
  afterAll(() => Promise.all([browser.close(), server.stop()]));

  test('a phone walks the grid, and sees others come and go', async () => {
    const other = await entered(server.client.joinOrCreate('move_test', { name: '<b>Ada</b>' }));
    const address = `${server.url}/play/move_test?quality=full`;
    const { page, problems } = await openPage(browser, address, PHONE);
    await enterGame(page, 'Bo');
    const names = () => page.locator('.name-tag').allTextContents();
    const facts = () => page.locator('.walker-facts dd').allTextContents();

    await page.waitForSelector('.name-tag.own');
    expect(await names()).toEqual(['<b>Ada</b>', 'Bo (you)']);
    const [position, id, since] = await facts();
    expect(position).toBe('0, 0');
    expect(other.state.walkers.get(id).name).toBe('Bo');
    expect(since).toMatch(/^\d\d:\d\d:\d\d$/);
    await until(async () => (await colourAt(page, 9 / 98, 10 / 98)) === GOLD);

    await holdPad(page, 'down');
    await until(async () => /^0, [1-9]/.test((await facts())[0]));
    await until(() => other.state.walkers.get(id).y > 0);
    await screenshot(page, 'move-test');

    await other.leave();
    await until(async () => (await names()).length === 1);
    expect(problems).toEqual([]);
  });
});
