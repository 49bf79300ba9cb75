import { UNDRAWN, useArcade } from '../../support/arcade.ts';
import { enterGame, inGame } from '../../support/play.ts';
import { describeWith } from '../../support/programs.ts';
import { until } from '../../support/wait.ts';

/** Takes away what one or another of the oldest supported browsers lacks. */
function becomeOldest() {
  const lacking = [
    [URL, 'canParse', 'parse'],
    [URLSearchParams.prototype, 'size'],
    [AbortSignal, 'any'],
    [Intl, 'Segmenter'],
    [Object, 'groupBy'],
    [Map, 'groupBy'],
    [Promise, 'withResolvers', 'try'],
    [Array, 'fromAsync'],
    [Set.prototype, 'union', 'intersection', 'difference'],
    [String.prototype, 'isWellFormed', 'toWellFormed'],
    [Uint8Array, 'fromBase64'],
    [Object.getPrototypeOf(Object.getPrototypeOf([].values())), 'map', 'filter', 'find', 'toArray'],
    [window, 'OffscreenCanvas', 'CompressionStream', 'DecompressionStream', 'requestIdleCallback'],
  ];
  for (const [owner, ...names] of lacking) for (const name of names) delete owner[name];
  Object.defineProperty(navigator, 'languages', { value: ['', 'en-US@posix', 'ja_JP.UTF-8'] });
}

/** Answers 404 for those of the page's files that `isMissing`, and counts the page's loads. */
async function loseFiles(page, isMissing: (path: string) => boolean) {
  const loads = { count: 0 };
  page.on('request', (request) => (loads.count += Number(request.isNavigationRequest())));
  await page.route('**/assets/**', (route) =>
    isMissing(route.request().url()) ? route.fulfill({ status: 404 }) : route.continue(),
  );
  return loads;
}

describeWith('chromium')('starting the page', () => {
  const arcade = useArcade(UNDRAWN);

  test('the oldest supported browsers get from a pasted link into a race', async () => {
    const host = await arcade.join(arcade.server.client.create('car_race'));
    const page = await arcade.open('/', { prepare: (page) => page.addInitScript(becomeOldest) });
    await page.getByLabel('Your name').fill('🏎️'.repeat(13));
    await page.getByLabel('Enter a code').fill(`${arcade.server.url}/play/car_race/${host.roomId}`);
    await page.keyboard.press('Enter');
    await page.locator('.race-distance:not(:empty)').waitFor();
    await until(() => [...host.state.cars.values()].some(({ name }) => name === '🏎️'.repeat(12)));
  });

  test('an older browser gets a sentence', async () => {
    const prepare = (page) => page.addInitScript(() => delete Array.prototype.toSorted);
    const page = await arcade.open('/', { prepare });
    expect(await page.innerText('body')).toMatch(
      /^This browser is too old.*Safari 16.*ください。$/s,
    );
  });

  test('a page whose game has gone from the server reloads itself, and keeps its seat', async () => {
    arcade.allowFailedRequests();
    const page = await arcade.open('/play/move_test?private');
    await enterGame(page);
    const seat = () => page.evaluate(() => sessionStorage['coinop.seat'].split(' '));
    const [roomId, , sessionId] = await seat();

    const loads = await loseFiles(page, (path) => loads.count < 2 && path.includes('open-session'));
    await page.reload({ waitUntil: 'commit' });
    await until(() => loads.count === 2);
    await inGame(page);
    expect(await seat()).toMatchObject({ 0: roomId, 2: sessionId });
  });

  test('a page that never gets its files stops reloading, and says so', async () => {
    arcade.allowFailedRequests();
    const page = await arcade.open('/healthz');
    const loads = await loseFiles(page, (path) => path.endsWith('.js'));
    await page.goto(arcade.server.url, { waitUntil: 'commit' });
    await page.getByText('Coinop could not be loaded').waitFor();
    expect(loads.count).toBe(3);
  });

  test('the lobby and its boards notice a frozen server, and recover by themselves', async () => {
    arcade.allowFailedRequests();
    const relay = await arcade.startRelay();
    const page = await arcade.open(`${relay.url}/lobby`, {
      prepare: (page) => page.clock.install(),
    });
    await page.getByRole('heading', { name: 'No such page' }).waitFor();
    const skipAheadTo = (text, count = 1) =>
      until(async () => {
        await page.clock.runFor(500);
        return (await page.getByText(text).count()) === count;
      });

    relay.hold();
    await page.getByRole('link', { name: 'Lobby', exact: true }).click();
    await skipAheadTo('The server is away');
    await skipAheadTo('The board could not be loaded', 3);
    relay.restore();
    await page.getByText(/\d players? online/).waitFor();
    await until(async () => (await page.getByText('The board could not be loaded').count()) === 0);

    relay.hold();
    await page.click('[data-game=move_test] .primary');
    await skipAheadTo('The server is not answering');
    relay.restore();
    await inGame(page);
  });
});
