import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { GAMES } from '../../../cli/games.ts';
import { Button } from '../../../engine/buttons.ts';
import { Match } from '../../../engine/match.ts';
import { encodeReplay, MAX_REPLAY_BYTES } from '../../../engine/replay/format.ts';
import { verifyReplay } from '../../../engine/replay/verify.ts';
import moveTest from '../../../games/move-test/game.ts';
import paddleDuel from '../../../games/paddle-duel/game.ts';
import spacewar from '../../../games/spacewar/game.ts';
import { UNDRAWN } from '../../support/arcade.ts';
import { launchChromium, openPage, screenshot } from '../../support/browser.ts';
import { colourAt } from '../../support/flat-stage.ts';
import { describeWith } from '../../support/programs.ts';
import { botMatch, botReplay, forge, seedStore } from '../../support/replays.ts';
import { ROOT, scratchFolder, startServer } from '../../support/server.ts';
import { until } from '../../support/wait.ts';

const SMALL = { width: 360, height: 480 };
const [WHITE, GOLD] = ['#f7f3ff', '#ffc933'];

const file = readFileSync(
  join(ROOT, '__tests__/fixtures/replays/format-1-rules-1-tsukuba-traffic.coinop'),
);
const verified = verifyReplay(file, GAMES);

const pick = (page, bytes) =>
  page.setInputFiles('[type=file]', {
    name: 'x',
    mimeType: 'text/plain',
    buffer: Buffer.from(bytes),
  });
const shows = (page, selector, hasText) => page.locator(selector, { hasText }).waitFor();

/** Waits until the replay has begun to play by itself, and holds it at a tick. */
async function pauseAt(page, tick) {
  await until(async () => Number(await page.inputValue('[type=range]')) > 0);
  await page.evaluate((tick) => {
    document.querySelector<HTMLElement>('[title=Pause]')?.click();
    const slider = document.querySelector<HTMLInputElement>('[type=range]');
    slider.valueAsNumber = tick;
    slider.dispatchEvent(new Event('input'));
  }, tick);
}

/** The text of the panel that explains the verdict. */
async function evidence(page) {
  await page.click('.replay-verdict');
  const text = await page.textContent('.replay-evidence');
  await screenshot(page, 'replay-evidence');
  await page.keyboard.press('Escape');
  return text;
}

describeWith('chromium')('the replay viewer', () => {
  const data = scratchFolder();
  let browser, server, id, opened;

  beforeAll(async () => {
    const run = { ...verified.summary.facts, reason: verified.ending, ticks: verified.ticks };
    [{ replayId: id }] = await seedStore(data, [{ run, file }]);
    [browser, server] = await Promise.all([launchChromium(), startServer({ data })]);
  });
  afterEach(async () => {
    await opened.context.close();
    expect(opened.problems).toEqual([]);
  });
  afterAll(async () => {
    await Promise.all([browser?.close(), server?.stop()]);
    rmSync(data, { recursive: true });
  });

  async function open(path, options = {}) {
    opened = await openPage(browser, server.url + path, { viewport: SMALL, ...options });
    return opened.page;
  }

  test('a race of format 1 reaches Node’s final state, plays, scrubs, follows and downloads', async () => {
    const page = await open('/boards/lap', UNDRAWN);
    await page.getByRole('link', { name: 'Watch the replay of Hana' }).click();
    expect(await page.textContent('.replay-verdict')).toBe(
      '✓ Result checks out 4,179\u00a0m · Best lap 1:14.874 Names are not checked',
    );
    expect(await page.getAttribute('[title="Race this ghost"]', 'href')).toContain(`ghost=${id}`);

    await pauseAt(page, 2400);
    await shows(page, '.replay-time', /^1:40 \/ 2:48$/);
    await page.keyboard.press('ArrowLeft');
    await shows(page, '.replay-time', /^1:35/);
    await shows(page, '.race-last', /1:18\.6/);
    await page.click('.race-standings button:last-child');
    await page.locator('.race-driver:not(:empty)').waitFor();
    expect(await evidence(page)).toMatch(
      new RegExp(`Lap 21:14.874Final state${verified.stateHash}.*Name in the fileHana$`),
    );

    await page.selectOption('[aria-label=Speed]', '8');
    await page.fill('[type=range]', '3900');
    await page.click('[title=Play]');
    await shows(page, '.replay-time', /^2:48/);

    const [download] = await Promise.all([
      page.waitForEvent('download'),
      page.click('[title=Download]'),
    ]);
    expect(download.suggestedFilename()).toBe('Hana-4179m.coinop');
    expect(readFileSync(await download.path())).toEqual(file);
  });

  test('a Spacewar match, a paddle match and a walk verify and play, one after the other', async () => {
    const page = await open('/replay?quality=full');
    const isDrawn = (across, down, colour) =>
      until(async () => (await colourAt(page, across, down)) === colour);

    // At the start, these are the wedge's cockpit and the middle of the ball.
    for (const [game, across, down] of [
      [spacewar, 38 / 360, 35.5 / 360],
      [paddleDuel, 0.5, 0.5],
    ]) {
      const { replay, standings, ticks } = botMatch(game, { name: '<b>Ada</b>' });
      const points = standings.map(({ scores }) => String(scores.points));
      await pick(page, replay);
      await page.locator(`[type=range][max="${ticks}"]`).waitFor();
      await shows(page, '.replay-verdict', `✓ Result checks out ${points.join(' – ')}`);
      expect(page.url()).toContain('?quality=full');
      await pauseAt(page, 0);
      await isDrawn(across, down, WHITE);
      expect(await page.locator('.duel-score .duel-name').allTextContents()).toEqual([
        '<b>Ada</b>',
        'Computer',
      ]);
      expect(await page.locator('.duel-points').allTextContents()).toEqual(['0', '0']);

      await page.fill('[type=range]', String(ticks - 30));
      await screenshot(page, `replay-${game.name}`);
      await page.click('[title=Play]');
      await shows(page, '.duel-verdict', `${points[0] === '5' ? '<b>Ada</b>' : 'Computer'} wins`);
      expect(await page.locator('.duel-points').allTextContents()).toEqual(points);
      expect(await evidence(page)).toContain(verifyReplay(replay, GAMES).stateHash);
    }

    const walk = new Match(moveTest, 1);
    walk.sit({ sessionId: 'walker', name: 'Bo', isRanked: true });
    walk.input('walker', Button.DOWN);
    for (let tick = 0; tick < 200; tick++) walk.step();
    walk.stand('walker');
    await pick(page, walk.results[0].replay);
    await shows(page, '.replay-verdict', 'A walk of 0:12');
    await pauseAt(page, 40);
    await shows(page, '.walker-facts', '0, 40');
    await isDrawn(9 / 98, 50 / 98, GOLD);
    await screenshot(page, 'replay-move_test');
    expect(await page.locator('canvas, .hud, .footer').count()).toBe(3);
  }, 120_000);

  test('in Japanese: bad files are refused with the reason, and an edited name is not vouched for', async () => {
    const page = await open('/replay/0123456789abcdef', { ...UNDRAWN, locale: 'ja-JP' });
    await page.getByText('リプレイが見つかりません').waitFor();
    expect(opened.problems.splice(0)).toEqual([expect.stringContaining('404')]);

    const { run, file: own } = botReplay();
    const ofChess = { game: 'chess', version: 1, claim: {}, finalHash: 0, start: '', events: [] };
    for (const [bytes, reason] of [
      [file.subarray(0, 2000), '途中で切れています'],
      [new Uint8Array(MAX_REPLAY_BYTES + 1), '上限サイズ'],
      [file.with(6, 99), '新しいバージョン'],
      [encodeReplay(ofChess), 'ないゲームのリプレイ'],
      [forge(own, ({ start }) => (start.world.cars[run.seat].x = 1e6)), 'ルール上ありえない'],
      [
        forge(own, ({ claim }) => claim.standings[0].scores.distance++),
        '記載された結果になりません',
      ],
    ]) {
      await pick(page, bytes);
      await page.getByText(reason).waitFor();
    }
    await screenshot(page, 'replay-refused');

    await pick(
      page,
      forge(own, ({ claim }) => (claim.standings[0].name = '<b>花</b>')),
    );
    expect(await page.textContent('.replay-verdict')).toBe(
      `✓ 結果は検証済み ${run.score}\u00a0m 名前は検証の対象外です`,
    );
    expect(await evidence(page)).toMatch(/書き換えても検証は通ります。ファイル内の名前<b>花<\/b>$/);
    expect(new URL(page.url()).pathname).toBe('/replay');
  });
});
