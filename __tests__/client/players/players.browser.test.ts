import { once } from 'node:events';
import { readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { UNDRAWN, useArcade } from '../../support/arcade.ts';
import { launchWithProfile, screenshot } from '../../support/browser.ts';
import { startFleet, united } from '../../support/fleet.ts';
import { accessibilityFindings, cutOffText } from '../../support/layout.ts';
import { drawNothing } from '../../support/phones.ts';
import { enterGame, inGame } from '../../support/play.ts';
import { admin, call, newPlayer, shortRun } from '../../support/players.ts';
import { describeWith } from '../../support/programs.ts';
import { ADMIN_PASSWORD, freePort, scratchFolder } from '../../support/server.ts';
import { until } from '../../support/wait.ts';

const SLOW_TEST_MS = 180_000;
const OWN_RACE = '/play/car_race?private';
const PHONE = { width: 320, height: 568 };
const AS_ADMIN = {
  httpCredentials: { username: 'admin', password: ADMIN_PASSWORD },
  viewport: PHONE,
};

const press = (page, name) => page.getByRole('button', { name, exact: true }).last().click();
const shows = (page, selector, hasText) => page.locator(selector, { hasText }).first().waitFor();
const playerIn = (page) => page.evaluate(() => JSON.parse(localStorage['coinop.player'] ?? '{}'));

async function drive(page) {
  await page.waitForSelector('.race-distance:not(:empty)');
  await page.keyboard.down('ArrowUp');
  await shows(page, '.race-distance', /[1-9]/);
  await page.keyboard.up('ArrowUp');
}

describeWith('chromium')('players in a browser', () => {
  const arcade = useArcade(UNDRAWN);

  test(
    'one player with one row, through restarts of the browser and the server, and lost storage',
    async () => {
      const [profile, data, port] = [scratchFolder(), scratchFolder(), await freePort()];
      async function visit(runs, play) {
        const [server, browser] = await Promise.all([
          arcade.startServer({ data, port }),
          launchWithProfile(profile),
        ]);
        try {
          const page = await browser.newPage();
          await page.addInitScript(drawNothing);
          await page.goto(server.url + OWN_RACE);
          await play(page);
          await drive(page);
          await page.keyboard.press('Escape');
          await page.getByRole('link', { name: 'Leave' }).click();
          const { id } = await playerIn(page);
          await until(async () => (await server.json(`/api/players/${id}`)).recent.length === runs);
          await page.getByRole('link', { name: 'Rankings' }).click();
          await shows(page, '.medium .own', `Ada #${id.slice(0, 4)}`);
          expect(await page.locator('.medium tbody tr').count()).toBe(1);
          // As Safari does after a week.
          if (runs === 2) await page.evaluate(() => localStorage.clear());
          return id;
        } finally {
          await Promise.all([browser.close(), server.stop()]);
        }
      }
      async function playAsBefore(page) {
        await until(async () => (await page.inputValue('[name=name]')) === 'Ada');
        await press(page, 'Play');
        await inGame(page);
      }
      const id = await visit(1, (page) => enterGame(page, 'Ada'));
      expect([await visit(2, playAsBefore), await visit(3, playAsBefore)]).toEqual([id, id]);
      for (const folder of [profile, data]) rmSync(folder, { recursive: true, maxRetries: 5 });
    },
    SLOW_TEST_MS,
  );

  test(
    'the same player comes back in another site’s frame',
    async () => {
      const origin = `http://localhost:${await freePort()}`;
      const server = await arcade.startServer({ flags: ['--frame-ancestors', origin] });
      const markup = `<link rel="icon" href="data:,"><iframe name="arcade" width="700" height="450" src="${server.url}/play/move_test"></iframe>`;
      const site = createServer((_, response) =>
        response.setHeader('Content-Type', 'text/html').end(markup),
      );
      await once(site.listen(new URL(origin).port, '127.0.0.1'), 'listening');
      const [folder, found] = [scratchFolder(), []];
      try {
        while (found.length < 2) {
          const browser = await launchWithProfile(folder);
          try {
            const page = await browser.newPage();
            await page.addInitScript(drawNothing);
            await page.goto(origin);
            await enterGame(page.frame('arcade'), 'Framed');
            found.push((await admin(server, 'GET /players?search=Framed')).rows);
          } finally {
            await browser.close();
          }
        }
      } finally {
        site.close();
        rmSync(folder, { recursive: true, maxRetries: 5 });
      }
      expect(found[0]).toHaveLength(1);
      expect(found[1]).toEqual(found[0]);
    },
    SLOW_TEST_MS,
  );

  test(
    'a code moves the player to a second browser, which is first told what it gives up',
    async () => {
      arcade.allowFailedRequests();
      const [first, second] = [
        await arcade.open('/play/move_test?private'),
        await arcade.open('/play/move_test?private', { viewport: PHONE }),
      ];
      await enterGame(first, 'Ada');
      await enterGame(second, 'Guest');
      const [ada, guest] = [await playerIn(first), await playerIn(second)];
      await first.goto(`${arcade.server.url}/me`);
      await press(first, 'Add a device');
      const code = await first.textContent('.link-code .room-code');

      await second.goto(`${arcade.server.url}/link`);
      await second.fill('[name=link-code]', 'aaaa aaaa');
      await press(second, 'Next');
      await shows(second, '.problem', 'mistyped');
      await second.fill('[name=link-code]', ` ${code.slice(0, 4)}-${code.slice(4)} `.toLowerCase());
      await press(second, 'Next');
      await shows(second, ':modal', /Ada.*Guest.*nobody can play as them again/);
      await screenshot(second, 'link-confirm');
      await press(second, 'Cancel');
      expect((await playerIn(second)).id).toBe(guest.id);

      // What the QR code holds.
      await second.goto(arcade.server.url);
      await second.goto(`${arcade.server.url}/link#${code}`);
      await press(second, 'Switch player');
      await shows(second, 'h1', `Ada #${ada.id.slice(0, 4)}`);
      expect(await call(arcade.server, 'POST /api/tokens', { secret: guest.secret })).toMatchObject(
        { status: 401 },
      );

      await press(first, 'Done');
      await press(first, 'Sign out the others');
      await press(first, 'Sign them out');
      await until(async () => (await first.locator('.devices li').count()) === 1);
      await second.reload();
      await shows(second, '.notice', 'signed out');
      await shows(second, '.card', 'You become a player when you first play');

      const [download] = await Promise.all([
        first.waitForEvent('download'),
        press(first, 'Download it all'),
      ]);
      expect(JSON.parse(readFileSync(await download.path(), 'utf8'))).toMatchObject({ id: ada.id });
      await press(first, 'Delete my player');
      await press(first, 'Delete for good');
      await shows(first, '.card', 'You become a player when you first play');
      expect(await call(arcade.server, `GET /api/players/${ada.id}`)).toMatchObject({
        status: 404,
      });
    },
    SLOW_TEST_MS,
  );

  test('someone who cannot be made a player plays all the same, and is told', async () => {
    arcade.allowFailedRequests();
    const page = await arcade.open('/play/move_test?private');
    await page.route('**/api/players', (route) => route.fulfill({ status: 503, json: {} }));
    await enterGame(page, 'Ada');
    await shows(page, '.notice', 'will not be on the boards');
    await page.unroute('**/api/players');
    await page.goto(`${arcade.server.url}/play/move_test?private`);
    await enterGame(page, 'sh1t');
    await shows(page, '.notice', 'That name cannot be used here');
  });

  describeWith('redis')('in a fleet', () => {
    test(
      'an operator on a phone takes a report, announces, and bans a racer on the other process',
      async () => {
        arcade.allowFailedRequests();
        const fleet = await startFleet();
        try {
          const [desk, floor] = await Promise.all([fleet.add(['--max-rooms', '0']), fleet.add()]);
          await united(desk, floor);
          const name = '<img src=x>';
          await shortRun(floor, await newPlayer(floor, 'Suspect'));
          const racer = await arcade.open('/boards', {}, floor);
          await press(racer, 'Report the record of Suspect');
          await racer.fill(':modal input', name);
          await press(racer, 'Send');
          await shows(racer, '.notice', 'has been sent');
          await racer.goto(floor.url + OWN_RACE);
          await enterGame(racer, name);
          const roomId = await inGame(racer);

          const page = await arcade.open('/admin', AS_ADMIN, desk);
          const faults = [];
          async function inspect(screen, selector, text) {
            await shows(page, selector, text);
            faults.push(...(await accessibilityFindings(page)), ...(await cutOffText(page)));
            faults.push(...(await page.locator('img').all()));
            await screenshot(page, `admin-${screen}`);
          }
          const go = (tab) => page.getByRole('link', { name: tab, exact: true }).click();
          await go('Reports');
          await inspect('reports', '.items', /Suspect.*<img src=x>/);
          await go('Tools');
          await page.getByLabel('Text').fill(name);
          await inspect('tools', '.card', 'Announce');
          await press(page, 'Announce');
          await page.locator(':modal').getByRole('button', { name: 'Announce' }).click();
          await shows(racer, '.announcement', name);

          await go('Fleet');
          await inspect('fleet', '.room', new RegExp(`${roomId}.*${name}`));
          await drive(racer);
          await press(page, 'Ban');
          await page.getByLabel('Reason').fill('Ramming <b>others</b>');
          await press(page, '1 hour');
          await inspect('ban', ':modal', name);
          await page.locator(':modal').getByRole('button', { name: 'Ban' }).click();
          await shows(racer, '[data-problem=banned]', /Ramming <b>others<\/b>.*Until/);
          await screenshot(racer, 'banned-in-mid-race');

          await go('Players');
          await page.fill('[name=search]', 'IMG');
          await press(page, 'Search');
          await page.locator('.items a').click();
          await inspect('player', '.card', 'Banned');
          await go('Log');
          await inspect('log', '.items', /ban.*announce/);
          await go('Bans');
          await press(page, 'Lift');
          await page.locator(':modal').getByRole('button', { name: 'Lift' }).click();
          await shows(page, '.card', 'Nobody is banned');

          desk.process.kill('SIGSTOP');
          await inspect('stale', '.stale', 'Stale');
          desk.process.kill('SIGCONT');
          await page.locator('.stale:empty').waitFor({ state: 'attached' });
          expect(faults).toEqual([]);
        } finally {
          await fleet.stop();
        }
      },
      SLOW_TEST_MS,
    );
  });
});
