import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import { launchChromium, openPage } from './browser.ts';
import { enterGame, inGame } from './play.ts';
import { entered } from './rooms.ts';
import { startServer, type TestServer } from './server.ts';
import { until } from './wait.ts';

/** Chromium logs every refused or unanswered request as an error, whatever the page makes of it. */
const FAILED_REQUEST = /^Failed to load resource|^WebSocket connection to .* failed/;

/**
 * A server and a Chromium for the tests of one `describe`. After each test its pages, rooms and
 * extra servers are closed, and it fails if a page logged an error or asked another origin.
 */
export function useArcade() {
  let browser: Browser;
  let pages = [];
  let cleanUps = [];
  let failedRequestsAllowed = false;

  const arcade = {
    server: undefined as TestServer,

    async open(path: string, options?: BrowserContextOptions, server = arcade.server) {
      const opened = await openPage(browser, new URL(path, server.url).href, options);
      pages.push(opened);
      return opened.page;
    },

    /** A page in a private room, and a stock client that watches it. */
    async play(game: string, name = '', options?: BrowserContextOptions) {
      const page = await arcade.open(`/play/${game}?private`, options);
      await enterGame(page, name);
      const roomId = await inGame(page);
      const watcher = await arcade.join(arcade.server.client.joinById(roomId, { spectate: true }));
      return { page, roomId, watcher };
    },

    async join(joining) {
      const room = await entered(joining);
      cleanUps.push(() => !room.closed && void room.leave());
      return room;
    },

    /** Takes all seven seats of the race that the first client enters. */
    async fillRace(first, server = arcade.server) {
      const racers = [await arcade.join(first)];
      while (racers.length < 7) {
        racers.push(await arcade.join(server.client.joinById(racers[0].roomId)));
      }
      return racers;
    },

    async startServer(options?: Parameters<typeof startServer>[0]) {
      const server = await startServer(options);
      cleanUps.push(() => server.stop());
      return server;
    },

    allowFailedRequests() {
      failedRequestsAllowed = true;
    },
  };

  beforeAll(async () => {
    [browser, arcade.server] = await Promise.all([launchChromium(), startServer()]);
  });

  afterEach(async () => {
    const problems = pages
      .flatMap((each) => each.problems)
      .filter((problem) => !(failedRequestsAllowed && FAILED_REQUEST.test(problem)));
    await Promise.all(pages.map((each) => each.context.close()));
    for (const cleanUp of cleanUps.reverse()) await cleanUp();
    [pages, cleanUps, failedRequestsAllowed] = [[], [], false];
    expect(problems).toEqual([]);
  });

  afterAll(() => Promise.all([browser.close(), arcade.server.stop()]));
  return arcade;
}

export function gamesInLobby(page: Page) {
  return page.$$eval('[data-game]', (cards) => cards.map((card) => card.dataset.game));
}

/** The only car that a person drives. */
export function humanCar(watcher) {
  return [...watcher.state.cars.values()].find((car) => car.sessionId !== '');
}

/** Waits until the server applies exactly these buttons to that car. */
export function untilButtons(watcher, buttons: number) {
  return until(() => humanCar(watcher)?.buttons === buttons);
}
