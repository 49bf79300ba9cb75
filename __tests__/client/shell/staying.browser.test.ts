import { Protocol } from 'colyseus.js';
import { DelayProxy } from '../../../loadtest/delay-proxy.ts';
import { CloseCode } from '../../../schema/messages.ts';
import { gamesInLobby, humanCar, untilButtons, useArcade } from '../../support/arcade.ts';
import { enterGame, inGame } from '../../support/play.ts';
import { describeWith } from '../../support/programs.ts';
import { until } from '../../support/wait.ts';

const HOSTILE_NAME = '<img src=x>"';

/** Makes the socket that the page last sent on `window.socket`. */
async function exposeSocket(page) {
  await page.evaluate(() => {
    const { send } = WebSocket.prototype;
    WebSocket.prototype.send = function (data) {
      window['socket'] = this;
      send.call(this, data);
    };
  });
}

/** Hands the page a message as if from its room. `fields` has short strings only. */
function deliver(page, type: string, fields = {}) {
  const text = (value) => [0xa0 + value.length, ...Buffer.from(value)];
  const entries = Object.entries(fields);
  const frame = [
    Protocol.ROOM_DATA,
    ...text(type),
    0x80 + entries.length,
    ...entries.flat().flatMap(text),
  ];
  return page.evaluate((frame) => {
    window['socket'].dispatchEvent(
      new MessageEvent('message', { data: Uint8Array.from(frame).buffer }),
    );
  }, frame);
}

describeWith('chromium')('staying in a room', () => {
  const arcade = useArcade();

  test('a reload continues the same run, and a hostile name stays text', async () => {
    const { page, roomId, watcher } = await arcade.play('car_race', HOSTILE_NAME);
    await page.keyboard.down('ArrowUp');
    await until(() => humanCar(watcher).distance > 0);
    await page.keyboard.up('ArrowUp');
    const { sessionId, startTick, distance } = humanCar(watcher).toJSON();

    await page.reload();
    expect(await inGame(page)).toBe(roomId);
    await page.keyboard.down('KeyS');
    await untilButtons(watcher, 2);
    expect(humanCar(watcher).toJSON()).toMatchObject({ sessionId, startTick, name: HOSTILE_NAME });
    expect(humanCar(watcher).distance).toBeGreaterThanOrEqual(distance);
    expect(await page.locator('img').count()).toBe(0);

    await page.keyboard.press('Escape');
    await page.getByRole('link', { name: 'Leave' }).click();
    await until(async () => (await arcade.server.json('/api/leaderboards/distance')).length > 0);
    await page.getByRole('link', { name: 'Rankings' }).click();
    expect(await page.textContent('.card.medium tbody th')).toBe(HOSTILE_NAME);
    expect(await page.locator('img').count()).toBe(0);
  });

  test('a dropped link shows a notice until it is back, and F3 shows the figures', async () => {
    arcade.allowFailedRequests();
    const proxy = await DelayProxy.start(arcade.server.port, { roundTripMs: 0, jitterMs: 0 });
    try {
      const page = await arcade.open(`${proxy.url}/play/move_test?private`);
      await enterGame(page);
      proxy.cut();
      await page.getByText('Reconnecting…').waitFor();
      proxy.restore();
      await page.getByText('Reconnecting…').waitFor({ state: 'detached' });
      await page.keyboard.press('F3');
      await page.locator('.debug', { hasText: /Round trip\d+ msReceived[1-9].* B\/s/ }).waitFor();

      // The token has changed with the reconnection.
      await page.reload();
      await inGame(page);
    } finally {
      await proxy.close();
    }
  });

  test('a stopping server warns, and its successor gets the player', async () => {
    arcade.allowFailedRequests();
    const server = await arcade.startServer({ flags: ['--drain-seconds', '2'] });
    const page = await arcade.open('/play/move_test', {}, server);
    await enterGame(page);
    const roomId = await inGame(page);

    const warned = page.getByText('The server will restart').waitFor();
    server.process.kill('SIGTERM');
    await warned;
    await page.getByRole('heading', { name: 'Server restarting' }).waitFor();
    await server.exited;
    await arcade.startServer({ port: server.port });
    await page.getByText('you are in a new public room').waitFor();
    expect(await inGame(page)).not.toBe(roomId);
  });

  test('each way of being disconnected has its own screen', async () => {
    const page = await arcade.open('/play/move_test');
    await exposeSocket(page);
    await enterGame(page);
    const screens = {
      [CloseCode.KICKED]: 'Removed from the room',
      [CloseCode.REPLACED]: 'Playing elsewhere',
      [CloseCode.ROOM_CLOSED]: 'Room closed',
      [CloseCode.ROOM_FAILED]: 'The room broke down',
      [CloseCode.TOO_MANY_MESSAGES]: 'Disconnected',
    };
    for (const [code, title] of Object.entries(screens)) {
      await inGame(page);
      // A server answers a close with the same code.
      await page.evaluate((code) => window['socket'].close(code), Number(code));
      await page.getByRole('heading', { name: title }).waitFor();
      await page.click('.card .primary');
    }
  });

  test('the page follows `move`, and finds another room after `no_seat`', async () => {
    const other = await arcade.join(arcade.server.client.create('move_test'));
    const page = await arcade.open('/play/move_test?private');
    await exposeSocket(page);
    await enterGame(page);

    await deliver(page, 'move', { roomId: other.roomId });
    await page.waitForURL(`**/${other.roomId}`);
    await until(() => other.state.walkers.size === 2);
    await deliver(page, 'no_seat');
    await page.getByText('Others took every seat').waitFor();
    expect(await inGame(page)).not.toBe(other.roomId);
    await until(() => other.state.walkers.size === 1);
  });

  test('twenty rounds of lobby, game, lobby leak no scene, socket, timer or listener', async () => {
    const page = await arcade.open('/', { viewport: { width: 320, height: 240 } });
    const devtools = await page.context().newCDPSession(page);
    const sockets = [];
    page.on('websocket', (socket) => sockets.push(socket));
    await page.evaluate(() => {
      // A join's deadline keeps its closed socket for 15 s, which would blur both counts.
      AbortSignal.timeout = () => new AbortController().signal;
      const intervals = (window['intervals'] = new Set());
      const [set, clear] = [setInterval, clearInterval];
      window.setInterval = (...args) => [...intervals.add(set(...args))].at(-1);
      window.clearInterval = (id) => (intervals.delete(id), clear(id));
    });

    async function instancesOf(type) {
      const { result } = await devtools.send('Runtime.evaluate', {
        expression: `${type}.prototype`,
      });
      const { objects } = await devtools.send('Runtime.queryObjects', {
        prototypeObjectId: result.objectId,
      });
      await devtools.send('Runtime.releaseObject', { objectId: objects.objectId });
      return Number(/\d+/.exec(objects.description));
    }

    async function census() {
      await until(() => sockets.every((socket) => socket.isClosed()));
      await page.getByText(/\d players? online/).waitFor();
      await devtools.send('HeapProfiler.collectGarbage');
      return {
        contexts: await instancesOf('WebGL2RenderingContext'),
        sockets: await instancesOf('WebSocket'),
        listeners: (await devtools.send('Memory.getDOMCounters')).jsEventListeners,
        intervals: await page.evaluate(() => window['intervals'].size),
      };
    }

    const games = await gamesInLobby(page);
    async function playRounds(rounds) {
      for (let round = 0; round < rounds; round++) {
        await page.dispatchEvent(`[data-game=${games[round % games.length]}] .primary`, 'click');
        // Not waitForSelector: the handle that it returns would keep the canvas alive.
        await page.locator('.stage canvas').first().waitFor();
        await page.evaluate(() => new Promise(requestAnimationFrame));
        await page.goBack();
      }
    }

    await playRounds(games.length);
    const before = await census();
    await playRounds(20 - games.length);
    const after = await census();
    expect(sockets.length).toBeGreaterThanOrEqual(20);
    // The lobby's polling moves a count by one or two. A leak in one game adds one each time.
    const timesEachGame = Math.floor(20 / games.length) - 1;
    const grown = Object.keys(before).filter((kind) => after[kind] - before[kind] >= timesEachGame);
    expect({ grown, before, after }).toMatchObject({ grown: [] });
  }, 180_000);
});
