import { useArcade } from '../../support/arcade.ts';
import { screenshot } from '../../support/browser.ts';
import { accessibilityFindings, cutOffText } from '../../support/layout.ts';
import { describeWith } from '../../support/programs.ts';

const SIZES = {
  desktop: { width: 1280, height: 720 },
  landscape: { width: 844, height: 390 },
  phone: { width: 320, height: 568 },
};

/** What gives away a string that is missing, or is in the other language. */
const OUT_OF_PLACE = {
  en: /undefined|NaN|\[object|[ぁ-ヿ]{3}/,
  ja: /undefined|NaN|\[object|[a-z]{2,} [a-z]{2,}/,
};

const NAMES = ['Mika', 'WWWWWWWWWWWW', '寿限無寿限無五劫の擦切れ', '🏎️🏎️🏎️', '<b>"Al",</b>'];
const board = (best, step) =>
  Array.from({ length: 30 }, (_, index) => ({
    rank: index + 1,
    playerId: index % 4 === 3 ? null : 'fedcba987654321' + (index % 10),
    name: NAMES[index % NAMES.length],
    score: best + index * step,
    at: '2026-12-24T21:30:00.000Z',
    replayId: `replay${index}`,
  }));

const RESULT = {
  game: 'car_race',
  variant: 'tsukuba',
  at: '2026-12-24T21:30:00.000Z',
  replayId: 'r',
};
const PROFILE = {
  id: 'fedcba9876543210',
  name: NAMES[1],
  ratings: { spacewar: { rating: 1612.4, deviation: 80, matches: 1234 } },
  bests: [
    { ...RESULT, board: 'distance', score: 112_345, rank: 12_345 },
    { ...RESULT, board: 'lap', score: 68_123, rank: 1 },
  ],
  recent: [
    { ...RESULT, place: 1, players: 1, scores: { distance: 112_345 } },
    { ...RESULT, game: 'spacewar', variant: '', place: 2, players: 2, scores: {} },
  ],
};

const ROOMS = Array.from({ length: 9 }, (_, index) => ({
  roomId: `ROOM${index}`,
  game: 'spacewar',
  phase: ['waiting', 'countdown', 'playing', 'over'][index % 4],
  players: index % 3,
  seats: 2,
  spectators: index,
}));

describeWith('chromium')('screens', () => {
  const arcade = useArcade();

  async function inspector(language) {
    const locale = { en: 'en-GB', ja: 'ja-JP' }[language];
    const page = await arcade.open('/', { locale, viewport: SIZES.phone });
    const faults = [];
    async function inspect(screen, selector) {
      await page.locator(selector).first().waitFor();
      const found = await accessibilityFindings(page);
      found.push(...(OUT_OF_PLACE[language].exec(await page.innerText('body')) ?? []));
      for (const [size, viewport] of Object.entries(SIZES)) {
        await page.setViewportSize(viewport);
        found.push(...(await cutOffText(page)).map((text) => `cut off (${size}): ${text}`));
        await screenshot(page, `${screen}-${language}-${size}`);
      }
      faults.push(...found.map((fault) => `${screen}: ${fault}`));
    }
    /** As a link in the page would, which is quicker than loading it again. */
    const go = (href) =>
      page.evaluate((href) => {
        const link = document.body.appendChild(
          Object.assign(document.createElement('a'), { href }),
        );
        link.click();
        link.remove();
      }, href);
    return { page, faults, inspect, go };
  }

  describe.each(['en', 'ja'])('in %s, whole and usable', (language) => {
    test('the menus', async () => {
      arcade.allowFailedRequests();
      const { page, faults, inspect, go } = await inspector(language);
      await page.route('**/api/boards/car_race/distance?*', (route) =>
        route.fulfill({ json: board(112_345, -3456) }),
      );
      await page.route('**/api/boards/car_race/lap?*', (route) =>
        route.fulfill({ json: board(68_123, 789) }),
      );

      await page.route('**/api/lobby?*', (route) => {
        const rooms = ROOMS.slice(0, new URL(route.request().url()).searchParams.get('limit'));
        return route.fulfill({ json: { players: 9, rooms, roomCount: ROOMS.length } });
      });

      await go('/');
      await page.click('.rooms > button');
      await page.waitForSelector(`.rooms li >> nth=${ROOMS.length - 1}`);
      await page.evaluate(() => scrollTo(0, 0));
      await inspect('lobby', '.board table');
      const codeField = await page.locator('[name=code]').boundingBox();
      expect(codeField.y + codeField.height).toBeLessThan(SIZES.phone.height);
      await go('/boards/lap');
      await inspect('board', '.board table');
      await page.click('.views button >> nth=1');
      await inspect('board-week', '.board + h2 + .board table');
      await page.click('.quiet >> nth=1');
      await inspect('report', ':modal');
      await page.route('**/api/players/*', (route) => route.fulfill({ json: PROFILE }));
      await go('/players/fedcba9876543210');
      await inspect('profile', '.player-heading');
      await go('/me');
      await inspect('visitor', '.card .primary');
      await go('/link');
      await inspect('link', '[name=link-code]');
      await go('/replay');
      await inspect('replay-file', '.toolbar');
      await go('/lobby');
      await inspect('unknown', '.card');
      await go('/play/move_test/AAAAAAAA');
      await inspect('no-room', '[data-problem=unknown_room]');
      for (const [reason, status] of Object.entries({ server_full: 503, wrong_guesses: 429 })) {
        const json = { code: status, error: 'Refused.', message: 'Refused.', reason };
        await page.route('**/matchmake/**', (route) => route.fulfill({ status, json }));
        await go('/play/move_test');
        await inspect(reason, `[data-problem=${reason}]`);
      }
      const ban = { reason: NAMES[1].repeat(8), until: '2027-01-01T00:00:00.000Z' };
      const banned = { code: 403, message: 'Refused.', reason: 'banned', ban };
      await page.route('**/matchmake/**', (route) => route.fulfill({ status: 403, json: banned }));
      await go('/play/move_test');
      await inspect('banned', '[data-problem=banned] .last-result');
      await go('/me');
      await inspect('me', '.devices');
      await page.click('.devices ~ .actions button');
      await inspect('link-code', '.qr');
      const { roomId } = await arcade.join(arcade.server.client.create('car_race'));
      await page.goto(`${arcade.server.url}/play/car_race/${roomId}`);
      await inspect('name', '.name-form');
      expect(faults).toEqual([]);
    });
  });

  test('the switch overrides the browser’s language, and is remembered', async () => {
    const page = await arcade.open('/', { locale: 'de-DE' });
    await page.route('**/api/boards/car_race/lap?*', (route) =>
      route.fulfill({ json: board(68_123, 1) }),
    );
    await page.getByRole('link', { name: 'Fastest laps: Top 30' }).click();
    expect(await page.innerText('tbody tr')).toMatch(/1:08,123\s+2[45]\.12\.2026/);
    await page.getByRole('button', { name: '日本語' }).click();
    await page.waitForSelector('html[lang=ja] .board table');
    expect(await page.innerText('tbody tr')).toMatch(/1:08\.123\s+2026\/12\/2[45]/);
    await page.goto(arcade.server.url);
    await page.getByRole('button', { name: 'English' }).waitFor();
  });
});
