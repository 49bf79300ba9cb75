import { Button } from '../../../../engine/buttons.ts';
import { launchChromium, openPage, screenshot } from '../../../support/browser.ts';
import { colourAt, holdPad, PHONE } from '../../../support/flat-stage.ts';
import { enterGame, inGame } from '../../../support/play.ts';
import { describeWith } from '../../../support/programs.ts';
import { entered } from '../../../support/rooms.ts';
import { startServer } from '../../../support/server.ts';
import { until } from '../../../support/wait.ts';

const [WHITE, PINK] = ['#f7f3ff', '#ff5c8a'];

describeWith('chromium')('the paddle duel in a browser', () => {
  let server, browser;

  beforeAll(async () => ([server, browser] = await Promise.all([startServer(), launchChromium()])));
  afterAll(() => Promise.all([browser.close(), server.stop()]));

  const shows = (page, x, y, colour) =>
    until(async () => (await colourAt(page, x / 640, y / 480)) === colour);

  test('a page plays by keyboard, and agrees with the server', async () => {
    const address = `${server.url}/play/paddle_duel?private&quality=full`;
    const { page, context, problems } = await openPage(browser, address);
    const sent = [];
    page.on('websocket', (socket) =>
      socket.on('framesent', ({ payload }) => sent.push(String(payload))),
    );
    await enterGame(page, 'Bo');
    await page.getByRole('heading', { name: 'Waiting for an opponent' }).waitFor();
    const rival = await entered(server.client.joinById(await inGame(page), { name: 'Ada' }));
    await page.waitForSelector('.panel', { state: 'detached' });
    await page.keyboard.down('ArrowUp');
    rival.press(Button.DOWN);

    // The page's own paddle is filled in white, and the other is an outline.
    await shows(page, 65, 60, WHITE);
    await shows(page, 562, 420, PINK);
    expect(await colourAt(page, 575 / 640, 420 / 480)).not.toBe(WHITE);
    await screenshot(page, 'paddle-duel');
    // Three checksums later, the page has asked for no snapshot but its first.
    await until(() => rival.state.tick > rival.state.startsAt + 180);
    expect(sent.filter((frame) => frame.includes('resync'))).toHaveLength(1);

    await rival.leave();
    expect(problems).toEqual([]);
    await context.close();
  });

  test('a phone plays the bot by touch, in Japanese', async () => {
    const address = `${server.url}/play/paddle_duel?private&quality=full`;
    const { page, problems } = await openPage(browser, address, { ...PHONE, locale: 'ja-JP' });
    await enterGame(page, 'たろう');
    await page.getByRole('button', { name: 'ボットと対戦' }).tap();
    await page.waitForSelector('.panel', { state: 'detached' });
    expect(await page.textContent('.name-tag.own')).toBe('あなた');
    await holdPad(page, 'down');
    await shows(page, 65, 420, WHITE);
    await screenshot(page, 'paddle-duel-phone');
    expect(problems).toEqual([]);
  });
});
