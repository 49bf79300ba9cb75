import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { MAX_REPLAY_BYTES } from '../../../games/replay/format.ts';
import { verifyReplay } from '../../../games/replay/verify.ts';
import { launchChromium, openPage, screenshot } from '../../support/browser.ts';
import { describeWith } from '../../support/programs.ts';
import { forge, seedStore } from '../../support/replays.ts';
import { ROOT, scratchFolder, startServer } from '../../support/server.ts';
import { until } from '../../support/wait.ts';

const file = readFileSync(
  join(ROOT, '__tests__/fixtures/replays/format-1-rules-1-tsukuba-traffic.coinop'),
);
const run = verifyReplay(file);

describeWith('chromium')('the replay viewer', () => {
  const data = scratchFolder();
  let browser;
  let server;
  let id;
  beforeAll(async () => {
    [{ replayId: id }] = await seedStore(data, [{ run, file }]);
    server = await startServer({ data });
    browser = await launchChromium();
  });
  afterAll(async () => {
    await Promise.all([browser?.close(), server?.stop()]);
    rmSync(data, { recursive: true });
  });

  test('from a board: it reaches Node’s final state, plays, scrubs, follows and downloads', async () => {
    const { page, context, problems } = await openPage(browser, `${server.url}/boards/lap`);
    await page.getByRole('link', { name: 'Watch the replay of Hana' }).click();
    const verdict = await page.textContent('.replay-verdict');
    expect(verdict).toContain('Score checks out Hana · 4,179\u00a0m · best lap 1:14.874');
    expect(verdict).toContain(`Final state${run.stateHash}`);
    expect(await page.getAttribute('[title="Race this ghost"]', 'href')).toContain(`ghost=${id}`);

    const shows = (selector, pattern) =>
      until(async () => pattern.test(await page.textContent(selector)));
    await until(async () => Number(await page.inputValue('[type=range]')) > 0);
    await page.keyboard.press('Space');
    await page.fill('[type=range]', '2400');
    await shows('.replay-time', /^1:40 \/ 2:48$/);
    await page.keyboard.press('ArrowLeft');
    await shows('.replay-time', /^1:35/);
    await shows('.hud.top-left', /1:18\.6/);
    await page.dispatchEvent('.replay-verdict summary', 'click');
    await screenshot(page, 'replay');

    const gauges = await page.textContent('.hud.top-left');
    await page.dispatchEvent('.race-standings button:last-child', 'click');
    await until(async () => (await page.textContent('.hud.top-left')) !== gauges);
    await page.selectOption('[aria-label=Speed]', '8');
    await page.fill('[type=range]', '3900');
    await page.dispatchEvent('[title=Play]', 'click');
    await shows('.replay-time', /^2:48/);

    const [download] = await Promise.all([
      page.waitForEvent('download'),
      page.dispatchEvent('[title=Download]', 'click'),
    ]);
    expect(download.suggestedFilename()).toBe('Hana-4179m.coinop');
    expect(readFileSync(await download.path())).toEqual(file);
    expect(problems).toEqual([]);
    await context.close();
  });

  test('in Japanese on a phone: bad files are refused with the reason, and a good one opens', async () => {
    const options = { locale: 'ja-JP', viewport: { width: 360, height: 640 } };
    const { page, context, problems } = await openPage(
      browser,
      `${server.url}/replay/0123456789abcdef`,
      options,
    );
    await page.getByText('リプレイが見つかりません').waitFor();
    const open = (bytes) =>
      page.setInputFiles('[type=file]', {
        name: 'run',
        mimeType: 'text/plain',
        buffer: Buffer.from(bytes),
      });

    for (const [bytes, reason] of [
      [file.subarray(0, 2000), '途中で切れています'],
      [new Uint8Array(MAX_REPLAY_BYTES + 1), '上限サイズ'],
      [file.with(6, 2), '新しいバージョン'],
      [forge(file, ({ claim }) => (claim.ticks = 4e9)), 'a run of 4000000000 ticks'],
      [forge(file, ({ start }) => (start.cars[run.seat]!.speed = 9)), 'at rest on the line'],
      [forge(file, ({ claim }) => claim.score++), '記載された結果になりません'],
    ]) {
      await open(bytes);
      await page.getByText(reason).waitFor();
    }
    await screenshot(page, 'replay-refused');

    await open(forge(file, ({ claim }) => (claim.name = '<b>花</b>')));
    expect(await page.textContent('.replay-verdict summary')).toContain('スコア検証済み <b>花</b>');
    expect(new URL(page.url()).pathname).toBe('/replay');
    await until(() => page.textContent('.replay-time'));
    await screenshot(page, 'replay-phone');
    expect(problems).toEqual([expect.stringContaining('404')]);
    await context.close();
  });
});
