import { Protocol } from 'colyseus.js';
import { gamesInLobby, humanCar, untilButtons, UNDRAWN, useArcade } from '../../support/arcade.ts';
import { screenshot } from '../../support/browser.ts';
import { asAdmin } from '../../support/operator.ts';
import { enterGame, inGame } from '../../support/play.ts';
import { describeWith } from '../../support/programs.ts';
import { freePort } from '../../support/server.ts';
import { until } from '../../support/wait.ts';

const HOSTILE_NAME = '<img src=x>"';

/** Keeps the page's newest socket in `window.socket`. */
async function exposeSocket(page) {
  await page.evaluate(() => {
    const { addEventListener } = WebSocket.prototype;
    WebSocket.prototype.addEventListener = function (...args) {
      window['socket'] = this;
      addEventListener.apply(this, args);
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
  const arcade = useArcade(UNDRAWN);

  test('a reload continues the run, and Leave stores it under a name just typed', async () => {
    const { page, roomId, watcher } = await arcade.play('car_race', 'Ada');
    await page.keyboard.down('ArrowUp');
    await until(() => humanCar(watcher).distance > 0);
    await page.keyboard.up('ArrowUp');
    const { sessionId, startTick, distance } = humanCar(watcher).toJSON();

    const socket = page.waitForEvent('websocket');
    await page.reload();
    expect(new URL((await socket).url()).searchParams.get('loading')).toBe('1');
    expect(await inGame(page)).toBe(roomId);
    await until(() => !humanCar(watcher).away);
    await page.keyboard.down('KeyS');
    await untilButtons(watcher, 2);
    expect(humanCar(watcher).toJSON()).toMatchObject({ sessionId, startTick, name: 'Ada' });
    expect(humanCar(watcher).distance).toBeGreaterThanOrEqual(distance);

    await page.keyboard.press('Escape');
    await page.fill('input[name=name]', HOSTILE_NAME);
    await page.getByRole('link', { name: 'Leave' }).click();
    const board = () => arcade.server.json('/api/boards/car_race/distance');
    await until(async () => (await board())[0]?.name === HOSTILE_NAME);
    await page.getByRole('link', { name: 'Rankings' }).click();
    expect(await page.textContent('.card.medium tbody th bdi')).toBe(HOSTILE_NAME);
    expect(await page.locator('img').count()).toBe(0);
  });

  test('an outage shows a notice until it is over, and F3 shows the figures', async () => {
    arcade.allowFailedRequests();
    const relay = await arcade.startRelay();
    const page = await arcade.open(`${relay.url}/play/move_test?private`);
    await enterGame(page);
    const roomId = await inGame(page);
    for (const outage of ['hold', 'cut']) {
      relay[outage]();
      await page.getByText('Reconnecting…').waitFor();
      relay.restore();
      await page.getByText('Reconnecting…').waitFor({ state: 'detached' });
    }
    await page.keyboard.press('F3');
    await page.locator('.debug', { hasText: /Round trip\d+ msReceived[1-9].* B\/s/ }).waitFor();

    // The token has changed with the reconnection.
    await page.reload();
    expect(await inGame(page)).toBe(roomId);
  });

  test('a stopping server warns, and its successor gets the player', async () => {
    arcade.allowFailedRequests();
    const port = await freePort();
    const server = await arcade.startServer({ port, flags: ['--drain-seconds', '2'] });
    const page = await arcade.open('/play/move_test', {}, server);
    await enterGame(page);
    const roomId = await inGame(page);

    // The warning goes with the room, which may be before the test has looked.
    await page.evaluate(() => {
      const note = () => (window['warned'] ||= /will restart/.test(document.body.textContent));
      new MutationObserver(note).observe(document.body, { childList: true, subtree: true });
    });
    server.process.kill('SIGTERM');
    await page.getByRole('heading', { name: 'Server restarting' }).waitFor();
    expect(await page.evaluate('warned')).toBe(true);
    await server.exited;
    await arcade.startServer({ port });
    await page.getByText('you are in a new public room').waitFor();
    expect(await inGame(page)).not.toBe(roomId);
  });

  test('a room that the operator closes leaves its player the stored score and its replay', async () => {
    arcade.allowFailedRequests();
    const { url } = arcade.server;
    const { page, roomId, watcher } = await arcade.play('car_race');
    await page.keyboard.down('ArrowUp');
    await until(() => humanCar(watcher).distance > 0);
    await page.keyboard.up('ArrowUp');
    const { sessionId } = humanCar(watcher);
    const close = `${url}/monitor/api/room/call?roomId=${roomId}&method=disconnect&args=[]`;
    expect((await asAdmin(close, { origin: url })).ok).toBe(true);

    await page.getByText('The server’s operator closed this room.').waitFor();
    await page.getByRole('link', { name: 'Watch the replay' }).waitFor();
    const { scores, replayId } = await arcade.server.json(`/api/sessions/${sessionId}/result`);
    await page.getByText(`Distance ${scores.distance} m`).waitFor();
    expect(await page.getAttribute('.last-result a', 'href')).toBe(`/replay/${replayId}`);
    await screenshot(page, 'closed-with-result');

    await page.getByRole('button', { name: 'New game' }).click();
    const room = await arcade.server.json(`/api/rooms/${await inGame(page)}`);
    expect(room.private).toBe(true);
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
    expect(await page.locator('main').count()).toBe(1);
    await until(() => other.state.walkers.size === 1);
  });

  test('twenty rounds of lobby, game, lobby leak no scene, socket, timer or listener', async () => {
    const page = await arcade.open('/', {
      viewport: { width: 320, height: 240 },
      prepare: undefined,
    });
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
