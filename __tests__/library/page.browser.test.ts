// The whole page for a project's own games, under a base path, and as other sites use the server.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { connect } from 'coinop/client';
import { launchChromium, openPage, screenshot } from '../support/browser.ts';
import { accessibilityFindings } from '../support/layout.ts';
import { copyOf, faultsOnPhones } from '../support/phones.ts';
import { enterGame, inGame } from '../support/play.ts';
import { describeWith } from '../support/programs.ts';
import { ADMIN_PASSWORD, freePort, ROOT, startServer } from '../support/server.ts';
import { until } from '../support/wait.ts';
import skirmish from './games/skirmish.ts';
import { projectWithOtherGames } from './project.ts';

const PHONE = { viewport: { width: 320, height: 568 }, hasTouch: true, isMobile: true };
const STOCK_SDK = readFileSync(join(ROOT, 'node_modules/colyseus.js/dist/colyseus.js'), 'utf8');

describeWith('chromium')('a project’s page', () => {
  const connections = [];
  let browser, project, running, server, site, sitePort;

  beforeAll(async () => {
    [browser, project, sitePort] = await Promise.all([
      launchChromium(),
      projectWithOtherGames(),
      freePort(),
    ]);
    const flags = ['--base-path', '/fun', '--frame-ancestors', `http://localhost:${sitePort}`];
    running = await startServer({ cwd: project.root, flags });
    server = `${running.url}/fun`;
    site = createServer(({ url }, response) => {
      const framed = `<iframe src="${server}/play/dodge" width="700" height="450"></iframe>`;
      response.setHeader('Content-Type', 'text/html');
      response.end(`<!doctype html>${url === '/framed' ? framed : ''}`);
    });
    await once(site.listen(sitePort, '127.0.0.1'), 'listening');
  }, 120_000);
  afterEach(() => {
    for (const each of connections.splice(0)) each.leave();
    return Promise.all(browser.contexts().map((context) => context.close()));
  });
  afterAll(async () => {
    await Promise.all([browser.close(), running.stop(), site.close()]);
    project.remove();
  });

  async function enter(request) {
    const connection = await connect({ server, game: skirmish, ...request });
    connections.push(connection);
    return connection;
  }

  const untilDrawn = (page, condition) =>
    until(() => page.evaluate(`window.frame && (${condition})`), 60_000);
  const strayLinks = (page) =>
    page.$$eval('a', (links) =>
      links.map(({ href }) => href).filter((href) => !/^blob:|\/fun\//.test(href)),
    );

  test('from the lobby to a match with keys and a gamepad, then its board and its replay', async () => {
    const { page, problems } = await openPage(browser, `${server}?token=ada`);
    await page.getByRole('link', { name: 'Ada’s <Games> lobby' }).waitFor();
    await page.getByText('players online').waitFor();
    expect([await strayLinks(page), await accessibilityFindings(page)]).toEqual([[], []]);
    await screenshot(page, 'library-lobby');

    await page.getByRole('button', { name: 'Mud' }).click();
    await page.getByRole('link', { name: 'Private room: Skirmish' }).click();
    const code = await inGame(page);
    expect(await page.locator('.invite input').first().inputValue()).toBe(
      `${server}/play/skirmish/${code}`,
    );
    await page.getByRole('button', { name: 'Cannon' }).click();
    await untilDrawn(page, `frame.seats[0].commands.weapon === 'cannon'`);
    await screenshot(page, 'library-waiting');
    await page.getByRole('button', { name: 'Start' }).click();
    await untilDrawn(page, `frame.phase === 'playing' && frame.options.ground === 'mud'`);

    await page.keyboard.down('KeyW');
    await untilDrawn(page, 'frame.world.tanks[0].y < -20');
    await page.keyboard.up('KeyW');
    await page.evaluate(() => {
      const pad = { axes: [0, 0.6, -1, 0], buttons: [] };
      navigator.getGamepads = () => [pad as never];
      dispatchEvent(new Event('gamepadconnected'));
    });
    await untilDrawn(
      page,
      `frame.world.tanks[0].y > -15 && frame.world.shots[0]?.weapon === 'cannon'`,
    );
    await screenshot(page, 'library-playing');

    await page.reload();
    expect(await inGame(page)).toBe(code);
    await untilDrawn(page, 'frame.ownSeat === 0');
    await page.getByRole('button', { name: 'Menu' }).click();
    await page.getByRole('button', { name: 'Cannon', pressed: true }).waitFor();
    await page.getByRole('link', { name: 'Leave' }).click();

    const board = `${server}/api/leaderboards/skirmish/fired?ground=mud`;
    await until(async () => (await (await fetch(board)).json()).length > 0);
    await page.getByRole('link', { name: 'Skirmish: Shots fired: Top 30' }).click();
    await page.getByRole('button', { name: 'Mud' }).click();
    await page.getByRole('link', { name: /Watch the replay of/ }).click();
    await page.getByText('Result checks out').waitFor();
    await untilDrawn(page, 'frame.ownSeat === undefined');
    await screenshot(page, 'library-replay');
    expect([await strayLinks(page), problems]).toEqual([[], []]);
  }, 120_000);

  test('a drop-in game is played by touch, and again after its end', async () => {
    const { page, context, problems } = await openPage(
      browser,
      `${server}/play/dodge?private&token=ada`,
      PHONE,
    );
    await enterGame(page);
    const touches = await context.newCDPSession(page);
    const { x, y, width, height } = await page.locator('.touch-stick').boundingBox();
    const touchPoints = [{ x: x + width - 5, y: y + height / 2 }];
    await touches.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints });
    await page.getByRole('heading', { name: 'Game over' }).waitFor();
    await touches.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    await page.getByText(/^Ticks: \d+/).waitFor();
    await screenshot(page, 'library-run-over');

    await page.getByRole('button', { name: 'Play again' }).click();
    await untilDrawn(page, 'frame.ownSeat === 0');
    const results = await (await fetch(`${server}/api/results`)).json();
    expect(results.find(({ game }) => game === 'dodge').standings[0]).toMatchObject({
      name: 'Ada',
    });
    expect(problems).toEqual([]);
  });

  test.each(['en-GB', 'ja-JP'])(
    'nothing overlaps on small phones in %s',
    async (locale) => {
      const address = `${server}/play/skirmish?private&ground=mud`;
      const { page } = await openPage(browser, address, { ...PHONE, locale });
      const name = locale === 'ja-JP' ? '疾風迅雷の走り屋さん一号' : 'WWWWWWWWWWWW';
      await enterGame(page, name);
      const code = await inGame(page);
      const copies = [await copyOf(page, 'library-waiting', '.panel .choice')];
      const rivals = await Promise.all([1, 2, 3].map(() => enter({ name, code })));
      await untilDrawn(page, `frame.phase === 'playing'`);
      copies.push(await copyOf(page, 'library-playing', '.touch-stick'));
      // Seats 0 and 2 face 1 and 3.
      for (const rival of rivals)
        rival.setInput({ aim: { x: rival.frame().ownSeat === 2 ? 0 : -1, y: 0 } });
      copies.push(await copyOf(page, 'library-result', '.duel-result .duel-side'));
      expect(await faultsOnPhones(browser, copies)).toEqual([]);
    },
    180_000,
  );

  test('a wrong token is told that it must sign in', async () => {
    const { page } = await openPage(browser, `${server}/play/dodge?token=wrong`);
    await page.press('input[name=name]', 'Enter');
    await page.getByRole('heading', { name: 'Sign in first' }).waitFor();
  });

  test('the site that was named can frame it, and no other', async () => {
    const { page } = await openPage(browser, `http://localhost:${sitePort}/framed`);
    const frame = page.frameLocator('iframe');
    await frame.locator('input[name=name]').press('Enter');
    await frame.locator('.stage.playing canvas').waitFor();

    const other = await openPage(browser, `http://127.0.0.1:${sitePort}/framed`);
    await until(() => other.problems.some((problem) => problem.includes('frame-ancestors')));
  });

  test('the stock browser build of colyseus.js joins from another origin', async () => {
    const { page } = await openPage(browser, `http://localhost:${sitePort}/`);
    await page.addScriptTag({ content: STOCK_SDK });
    const seated = await page.evaluate(async (server) => {
      const client = new window['Colyseus'].Client(server);
      client.auth.token = 'ada';
      const room = await client.create('skirmish');
      await new Promise((resolve) => room.onStateChange.once(resolve));
      const refusal = await client.create('chess').catch((error) => error.code);
      return [room.state.seats.get('0').name, refusal];
    }, server);
    expect(seated).toEqual(['Ada', 4210]);
  });

  test('the monitor works under the base path', async () => {
    const room = await enter({ private: true });
    const httpCredentials = { username: 'admin', password: ADMIN_PASSWORD };
    const { page } = await openPage(browser, `${server}/monitor`, {
      httpCredentials,
      viewport: { width: 1400, height: 600 },
    });
    await page.getByText(room.code).waitFor();
  });
});
