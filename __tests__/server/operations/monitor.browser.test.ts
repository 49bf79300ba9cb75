import { CloseCode } from '../../../schema/messages.ts';
import { launchChromium, openPage, screenshot } from '../../support/browser.ts';
import { describeWith } from '../../support/programs.ts';
import { entered } from '../../support/rooms.ts';
import { ADMIN_PASSWORD, withServer } from '../../support/server.ts';
import { until } from '../../support/wait.ts';

describeWith('chromium')('the monitor', () => {
  let browser;
  beforeAll(async () => (browser = await launchChromium()));
  afterAll(() => browser.close());

  test(
    'shows a live room, keeps names as text, kicks and closes',
    withServer({}, async ({ url, client }) => {
      const name = '<img src=x>';
      const racer = await entered(client.joinOrCreate('car_race', { name }));
      const spectator = await entered(client.joinById(racer.roomId, { spectate: true }));
      const { page, problems } = await openPage(browser, `${url}/monitor`, {
        httpCredentials: { username: 'admin', password: ADMIN_PASSWORD },
        viewport: { width: 1400, height: 700 },
      });

      const row = page.locator(`[data-id="${racer.roomId}"]`);
      const columns = ['name', 'players', 'bots', 'spectators', 'phase', 'private', 'processId'];
      const cells = columns.map((field) => row.locator(`[data-field=${field}]`).textContent());
      expect((await Promise.all(cells)).join()).toMatch(/^car_race,1,6,1,playing,false,\S{9}$/);
      await screenshot(page, 'monitor-rooms');

      await row.getByText('Inspect').click();
      await page.getByRole('tab', { name: 'State' }).click();
      await screenshot(page, 'monitor-state');
      await page.getByText(name).waitFor();
      expect(await page.locator('img').count()).toBe(0);

      await page.getByRole('tab', { name: 'Clients' }).click();
      await screenshot(page, 'monitor-clients');
      expect(await page.getByText('Broadcast').isVisible()).toBe(false);
      await page.locator(`[data-id="${racer.sessionId}"]`).getByText('Disconnect').click();
      expect(await until(() => racer.closed)).toMatchObject({ code: CloseCode.KICKED });
      expect(problems).toEqual([]);

      await page.getByText('Dispose room').click();
      expect(await until(() => spectator.closed)).toMatchObject({ code: CloseCode.ROOM_CLOSED });
      await page.getByText('No active rooms.').first().waitFor();
    }),
  );
});
