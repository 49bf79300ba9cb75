import { humanCar, untilButtons, useArcade } from '../../support/arcade.ts';
import { screenshot } from '../../support/browser.ts';
import { startFleet, united } from '../../support/fleet.ts';
import { followed, racesOn } from '../../support/moving.ts';
import { enterGame, inGame } from '../../support/play.ts';
import { describeWith } from '../../support/programs.ts';
import { entered } from '../../support/rooms.ts';
import { ADMIN_PASSWORD, freePort } from '../../support/server.ts';
import { until } from '../../support/wait.ts';

const PHONE = { viewport: { width: 320, height: 568 }, hasTouch: true };
const TEST_MS = 180_000;

describeWith('chromium', 'redis')('a restart', () => {
  const arcade = useArcade(PHONE);

  /** A page whose car is rolling, and that notes every notice and heading that it shows. */
  async function racing(server) {
    arcade.allowFailedRequests();
    const page = await arcade.open('/play/car_race?private', {}, server);
    await enterGame(page, 'Ada');
    const roomId = await inGame(page);
    const watcher = await entered(server.client.joinById(roomId, { spectate: true }));
    await page.keyboard.down('ArrowUp');
    await until(() => humanCar(watcher).speed > 0);
    await page.keyboard.up('ArrowUp');
    await page.keyboard.down('ArrowDown');
    await untilButtons(watcher, 2);
    await page.evaluate(() => {
      const stage = (window['stage'] = document.querySelector('.stage'));
      const said = (window['said'] = new Set());
      const note = () =>
        document.querySelectorAll('.notice').forEach((e) => said.add(e.textContent));
      new MutationObserver(note).observe(stage.parentNode, { childList: true, subtree: true });
    });
    return { page, watcher };
  }

  async function expectSameRun(page, before, watcher) {
    const { sessionId, startTick } = humanCar(before);
    await page.keyboard.up('ArrowDown');
    await page.keyboard.down('ArrowLeft');
    await untilButtons(watcher, 4);
    await page.keyboard.up('ArrowLeft');
    expect(humanCar(watcher).toJSON()).toMatchObject({ sessionId, startTick, drops: 0 });
    expect(await page.evaluate(() => window['stage'].isConnected)).toBe(true);
    const said = await page.evaluate(() => [...window['said']].join());
    expect(said).not.toMatch(/Connection lost|will restart/);
  }

  test(
    'of one process holds a race, says so, and goes on with it and with a search',
    async () => {
      const options = { port: await freePort(), flags: ['--park-seconds', '600'] };
      const first = await arcade.startServer(options);
      const { page, watcher } = await racing(first);
      const searcher = await arcade.open('/ranked', {}, first);
      await searcher.getByRole('link', { name: /Find a match: Paddle/ }).click();
      await searcher.getByText(/Searching… 0:0[2-9]|Searching… 0:[1-5]/).waitFor();
      const waited = async () => /0:(\d+)/.exec(await searcher.textContent('.search .busy'))?.[1];

      first.process.kill('SIGTERM');
      await page.getByText('Your game is held').waitFor();
      await screenshot(page, 'restart-held');
      await first.exited;
      const before = await waited();
      const next = await arcade.startServer({ ...options, data: first.data });
      await expectSameRun(page, watcher, await followed(watcher, next));
      await page.getByText('Your game is held').waitFor({ state: 'detached' });
      const after = await until(() => waited().then((now) => now !== before && now));
      expect(Number(after)).toBeGreaterThan(Number(before));
    },
    TEST_MS,
  );

  test(
    'in a fleet moves a race, and /admin moves it again',
    async () => {
      const fleet = await startFleet();
      try {
        // The page knows one address, so it is that of a process that stays up.
        const [front, first] = await Promise.all([fleet.add(['--max-rooms', '0']), fleet.add()]);
        await united(front, first);
        const { page, watcher } = await racing(front);
        const [second, third] = await Promise.all([fleet.add(), fleet.add()]);
        first.process.kill('SIGTERM');
        const moved = await followed(watcher, front);
        await expectSameRun(page, watcher, moved);

        const httpCredentials = { username: 'admin', password: ADMIN_PASSWORD };
        const operator = await arcade.open('/admin', { httpCredentials }, front);
        await operator.getByRole('button', { name: 'Move' }).scrollIntoViewIfNeeded();
        await screenshot(operator, 'admin-move');
        await operator.getByRole('button', { name: 'Move' }).click();
        await operator.getByRole('dialog').getByRole('button', { name: 'Move' }).click();
        await expectSameRun(page, watcher, await followed(moved, front));
        expect(await racesOn(fleet.hostOf(moved) === second ? third : second)).toBe(1);
      } finally {
        await fleet.stop();
      }
    },
    TEST_MS,
  );
});
