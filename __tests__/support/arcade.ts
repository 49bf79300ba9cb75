import type { Browser, Page } from 'playwright-core';
import { DelayProxy } from '../../loadtest/delay-proxy.ts';
import { launchChromium, openPage, type PageOptions } from './browser.ts';
import { drawNothing } from './phones.ts';
import { enterGame, inGame } from './play.ts';
import { entered } from './rooms.ts';
import { startServer, type TestServer } from './server.ts';
import { until } from './wait.ts';

/** Chromium logs every refused or unanswered request as an error, whatever the page makes of it. */
const FAILED_REQUEST = /^Failed to load resource|^WebSocket connection to .* failed/;

/** For tests of the page round the games, which are much quicker without the games' pictures. */
export const UNDRAWN: PageOptions = { prepare: (page) => page.addInitScript(drawNothing) };

/**
 * A server and a Chromium for the tests of one `describe`. After each test its pages, rooms and
 * extra servers are closed, and it fails if a page logged an error or asked another origin.
 */
export function useArcade(defaults: PageOptions = {}) {
  let browser: Browser;
  let pages = [];
  let cleanUps = [];
  let failedRequestsAllowed = false;

  const arcade = {
    server: undefined as TestServer,

    async open(path: string, options?: PageOptions, server = arcade.server) {
      const opened = await openPage(browser, new URL(path, server.url).href, {
        ...defaults,
        ...options,
      });
      pages.push(opened);
      return opened.page;
    },

    /** A page in a private room, and a stock client that watches it. */
    async play(game: string, name = '', options?: PageOptions) {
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

    /** A relay in front of the server, whose packets a test can hold or lose. */
    async startRelay() {
      const relay = await DelayProxy.start(arcade.server.port);
      cleanUps.push(() => relay.close());
      return relay;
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
