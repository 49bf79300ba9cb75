// What needs a real server and real sockets. The rules of a room are tested in core/.
import { rmSync } from 'node:fs';
import { Client } from 'colyseus.js';
import { Button } from '../../engine/buttons.ts';
import { DEFAULT_TRACK } from '../../games/car-race/tracks/index.ts';
import { DelayProxy } from '../../loadtest/delay-proxy.ts';
import { carOf, entered } from '../support/rooms.ts';
import { scratchFolder, startServer, withServer } from '../support/server.ts';
import { until } from '../support/wait.ts';

let server;
beforeAll(async () => (server = await startServer({ isStrict: true })));
afterAll(() => server.stop());

/** A strict server refuses joins while the machine is starved, which is not under test here. */
const join = (joining) =>
  until(() =>
    entered(joining()).catch(({ code, message }) => {
      if (code !== 503) throw new Error(message);
    }),
  );
const host = (options = {}) => join(() => server.client.create('car_race', options));

test('a score survives kill -9 straight after run_over', async () => {
  const data = scratchFolder();
  const name = `<b>'太郎";--`;
  let result;
  await withServer({ data }, async (own) => {
    const racer = await entered(own.client.joinOrCreate('car_race', { name: ` ${name}\n` }));
    racer.press(Button.UP);
    await until(() => carOf(racer).distance > 0);
    const told = new Promise((resolve) => {
      for (const type of ['run_over', 'run_saved'])
        racer.onMessage(type, (message) => message.saved && resolve(message));
    });
    own.process.kill('SIGINT');
    result = await told;
    own.process.kill('SIGKILL');
  })();

  await withServer({ data }, async ({ json }) => {
    const at = expect.stringMatching(/^\d{4}-\d\d-\d\dT.*Z$/);
    const entry = { rank: 1, name, score: result.score, at, replayId: result.replayId };
    expect(await json('/api/leaderboards/distance')).toEqual([entry]);
    expect(await json('/api/leaderboards/lap')).toEqual([]);
  })();
  rmSync(data, { recursive: true });
});

test('the served circuit is the one that the cars are on', async () => {
  const racer = await host();
  const { id, name, width, centre } = DEFAULT_TRACK;
  expect(await server.json(`/api/tracks/${racer.state.track}`)).toEqual({
    id,
    name,
    width,
    centre,
  });
  expect([carOf(racer).x / 64, carOf(racer).z / 64]).toEqual(centre[0]);
});

test('a session id, which is public, does not continue a seat without its token', async () => {
  jest.spyOn(console, 'warn').mockImplementation(() => {});
  const { roomId, sessionId } = await host();
  const room = { name: 'car_race', roomId, processId: 'any' };
  await expect(server.client.consumeSeatReservation({ room, sessionId })).rejects.toThrow(
    /expired/,
  );
});

test('a stock client whose packets are held is away, and drives on over the same socket', async () => {
  const watcher = await host();
  const proxy = await DelayProxy.start(server.port);
  const racer = await join(() => new Client(proxy.url).joinById(watcher.roomId));
  const car = await until(() => carOf(watcher, racer.sessionId));
  racer.press(Button.DOWN);
  await until(() => car.buttons === Button.DOWN);
  proxy.hold();
  await until(() => car.away && car.buttons === 0);
  proxy.restore();
  await until(() => !car.away && car.buttons === Button.DOWN);
  expect(racer.closed).toBeUndefined();
  await proxy.close();
});
