import { rmSync } from 'node:fs';
import { TRACKS } from '../../../../games/car-race/tracks/index.ts';
import { UNDRAWN } from '../../../support/arcade.ts';
import { launchChromium, openPage, screenshot } from '../../../support/browser.ts';
import { shortCircuit, writeCircuit } from '../../../support/grand-prix.ts';
import { copyOf, faultsOnPhones } from '../../../support/phones.ts';
import { enterGame, inGame, untilPanelListens } from '../../../support/play.ts';
import { describeWith } from '../../../support/programs.ts';
import { mostDrawCalls } from '../../../support/race-probes.ts';
import { entered } from '../../../support/rooms.ts';
import { scratchFolder, startServer } from '../../../support/server.ts';
import { until } from '../../../support/wait.ts';

const DEADLINE_MS = 150_000;
const PHONE = { viewport: { width: 320, height: 568 }, hasTouch: true, isMobile: true };
const LOCALES = { en: 'en-GB', ja: 'ja-JP' };
const NAMES = { en: '<b>WWWWW</b>', ja: '寿限無寿限無五劫の擦切れ' };

/** Runs in a copy: what shows only for a moment is there, at its longest. */
function crowd(language) {
  const set = (selector, text) =>
    document.querySelectorAll(selector).forEach((each) => (each.innerHTML = text));
  document.querySelector('.prix-closing')?.removeAttribute('hidden');
  set(
    '.race-callouts',
    `<p class="callout">${{ en: 'Last lap!', ja: 'ファイナルラップ！' }[language]}</p>`,
  );
  set('.race-standings span', '+123.4');
  set('.race-total, .race-last', '1:14.874');
}

describeWith('chromium')('the Grand Prix in browsers', () => {
  const tracks = scratchFolder();
  let browser, server;
  let opened = [];

  beforeAll(async () => {
    writeCircuit(tracks, { ...shortCircuit('oval'), name: '<i>Oval</i>', look: 'snow' });
    writeCircuit(tracks, { ...shortCircuit('ring', 20), name: 'Ring' });
    [browser, server] = await Promise.all([
      launchChromium(),
      startServer({ flags: ['--tracks', tracks] }),
    ]);
  });
  afterEach(async () => {
    const problems = opened.flatMap((each) => each.problems);
    await Promise.all(opened.map(({ context }) => context.close()));
    opened = [];
    expect(problems).toEqual([]);
  });
  afterAll(async () => {
    await Promise.all([browser.close(), server.stop()]);
    rmSync(tracks, { recursive: true });
  });

  async function enter(path, name, options = {}) {
    const each = await openPage(browser, server.url + path, { ...UNDRAWN, ...options });
    opened.push(each);
    each.page.setDefaultTimeout(DEADLINE_MS);
    await enterGame(each.page, name);
    return each.page;
  }

  const soon = (check) => until(check, DEADLINE_MS);
  const namesIn = (page, table) =>
    page.locator('.prix-table').nth(table).locator('bdi').allTextContents();

  /** The host is on a desktop, and the guest on a phone. Gives a copy of each screen. */
  async function raceCup(hostLanguage, guestLanguage) {
    const host = await enter('/play/grand_prix?private', NAMES[hostLanguage], {
      locale: LOCALES[hostLanguage],
    });
    const roomId = await inGame(host);
    const guest = await enter(`/play/grand_prix/${roomId}`, NAMES[guestLanguage], {
      ...PHONE,
      locale: LOCALES[guestLanguage],
    });
    const watcher = await entered(server.client.joinById(roomId, { spectate: true }));
    const { state } = watcher;
    const copies = [];
    async function copy(name, selector) {
      const both = { host, guest };
      const copying = Object.entries(both).map(([who, page]) =>
        copyOf(page, `grand-prix-${name}-${who}`, selector),
      );
      copies.push(...(await Promise.all(copying)));
    }

    await host.getByRole('button', { name: '<i>Oval</i>' }).click();
    await host.click('[value=cup]');
    await host.getByRole('button', { name: 'Ring' }).click();
    for (let laps = 3; laps > 1; laps--) await host.click('.choice:has(output) button');
    await host.click('[value=hard]');
    await guest.tap('.panel .primary');
    await soon(() => state.bots === 'hard' && state.entrants.size === 2);
    expect(state.toJSON()).toMatchObject({ cupPlan: 'oval/ring', laps: 1, phase: 'waiting' });
    await guest.locator('.prix-programme', { hasText: '<i>Oval</i> › Ring' }).waitFor();
    await copy('grid', '.prix-drivers li + li .plain');

    for (const [index, track] of ['oval', 'ring'].entries()) {
      await untilPanelListens(host);
      await host.click('.panel .primary');
      await soon(() => state.phase === 'playing' && state.track === track);
      if (index === 0)
        await copy('racing', '.stage:not(:has(.panel)) .race-standings span:not(:empty)');
      // However badly that goes, the race closes 30 s after its winner.
      for (const page of [host, guest]) await page.keyboard.down('ArrowUp');
      await soon(() => state.cupPlayed === index + 1);
      for (const page of [host, guest]) await page.keyboard.up('ArrowUp');
      await copy(`podium-${index + 1}`, '.prix-podium [target]');
    }

    const cars = [...state.cars.values()].sort((a, b) => a.place - b.place);
    const table = Array.from({ length: 7 }, (_, index) => state.cupTable.get(String(index + 1)));
    expect(cars.filter(({ bot }) => bot)).toHaveLength(5);
    expect(table.reduce((sum, { points }) => sum + points, 0)).toBe(2 * 34);
    for (const page of [host, guest]) {
      expect(await page.textContent('.prix-podium h2')).toContain(table[0].name);
      expect(await namesIn(page, 0)).toEqual(table.map(({ name }) => name));
      expect(await namesIn(page, 1)).toEqual(cars.map(({ name }) => name));
    }

    const replayPath = await guest.getAttribute('.prix-podium [target]', 'href');
    await untilPanelListens(host);
    await host.click('.prix-podium .actions > :nth-child(2)');
    await host.click('.prix-drivers button');
    await guest
      .getByText({ en: 'host removed you', ja: 'ホストがあなたを退室' }[guestLanguage])
      .waitFor();
    await guest.goto(server.url + replayPath);
    copies.push(
      await copyOf(
        guest,
        'grand-prix-replay',
        '.stage:has(.replay-verdict) .prix-place :not(:empty)',
      ),
    );
    await watcher.leave();
    return copies;
  }

  test(
    'two people and five bots race a cup of two circuits to the podium, and every screen fits a phone in both languages',
    async () => {
      // Both at once, because most of it is waiting for races to end.
      const copies = await Promise.all([raceCup('en', 'ja'), raceCup('ja', 'en')]);
      expect(await faultsOnPhones(browser, copies.flat(), crowd)).toEqual([]);
    },
    4 * DEADLINE_MS,
  );

  test(
    'a full grid takes at most 60 draw calls on every circuit, and the game loads in at most 500 kB',
    async () => {
      const page = await enter('/play/grand_prix?private', 'Ada');
      const calls = [];
      for (const [index, { name }] of TRACKS.entries()) {
        await page.getByRole('button', { name }).click();
        await page.locator(`canvas[aria-label*="${name}"]`).waitFor();
        // Nothing is drawn until its shader is ready.
        await soon(async () => (calls[index] = await page.evaluate(mostDrawCalls)) > 10);
      }
      await screenshot(page, 'grand-prix-host');
      expect(await page.locator('canvas').count()).toBe(1);
      const bytes = await page.evaluate(() =>
        performance.getEntries().reduce((sum, entry) => sum + (entry['encodedBodySize'] ?? 0), 0),
      );
      process.stdout.write(
        `The Grand Prix takes ${calls.join(', ')} draw calls, and loads ${Math.ceil(bytes / 1000)} kB.\n`,
      );
      expect(Math.max(...calls)).toBeLessThanOrEqual(60);
      expect(bytes).toBeGreaterThan(100_000);
      expect(bytes).toBeLessThanOrEqual(500_000);
    },
    2 * DEADLINE_MS,
  );
});
