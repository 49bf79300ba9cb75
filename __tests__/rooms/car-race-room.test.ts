import { rmSync } from 'node:fs';
import { DEFAULT_TRACK } from '../../games/car-race/tracks/index.ts';
import { Button } from '../../engine/buttons.ts';
import { carOf, entered, messageOf } from '../support/rooms.ts';
import { scratchFolder, startServer, withServer } from '../support/server.ts';
import { until } from '../support/wait.ts';

/** Off the road within seconds, five times over. */
const RECKLESS = Button.UP | Button.LEFT;

let server;
beforeAll(async () => (server = await startServer()));
afterAll(() => server.stop());

const host = (options = {}) => entered(server.client.create('car_race', options));
const guest = (room, options = {}) => entered(server.client.joinById(room.roomId, options));
const afterTicks = (room, ticks, from = room.state.tick) =>
  until(() => room.state.tick >= from + ticks);

test.concurrent('a score survives kill -9 straight after run_over', async () => {
  const data = scratchFolder();
  const name = `<b>'太郎";--`;
  let result;
  await withServer({ data }, async ({ client, process, exited }) => {
    const racer = await entered(client.joinOrCreate('car_race', { name: ` ${name}\n` }));
    racer.onMessage('run_over', (message) => {
      process.kill('SIGKILL');
      result = message;
    });
    racer.press(RECKLESS);
    await exited;
  })();
  expect(result).toMatchObject({ score: 45, rank: 1, saved: true, reason: 'lives' });

  await withServer({ data }, async ({ json }) => {
    const at = expect.stringMatching(/^\d{4}-\d\d-\d\dT.*Z$/);
    const entry = { rank: 1, name, score: 45, at, replayId: result.replayId };
    expect(await json('/api/leaderboards/distance')).toEqual([entry]);
    expect(await json('/api/leaderboards/lap')).toEqual([]);
  })();
  rmSync(data, { recursive: true });
});

test.concurrent(
  'after a run the player watches, and may race again while a seat is free',
  async () => {
    const racer = await host({ name: 'Unranked', ranked: false });
    racer.press(RECKLESS);
    await until(() => racer.received('run_over').length > 0, 50_000);
    expect(racer.received('run_over')).toMatchObject([
      { score: 45, saved: false, rank: null, replayId: null },
    ]);
    await until(() => !carOf(racer));

    const others = await Promise.all(Array.from({ length: 7 }, () => guest(racer)));
    expect(others.map((other) => other.roomId)).toEqual(Array(7).fill(racer.roomId));
    racer.say('ready');
    await messageOf(racer, 'no_seat');
    await others[0].leave();
    racer.press(0);
    racer.say('ready');
    expect(await until(() => carOf(racer))).toMatchObject({
      lives: 5,
      distance: 0,
      shielded: true,
    });
    expect(await server.json('/api/leaderboards/distance')).not.toContainEqual(
      expect.objectContaining({ name: 'Unranked' }),
    );
  },
);

test.concurrent("an NPC takes a leaver's car, and the run is scored unless it is 0", async () => {
  const stayer = await host();
  const [leaver, idler] = [
    await guest(stayer, { name: 'Leaver' }),
    await guest(stayer, { name: 'Idler' }),
  ];
  leaver.press(Button.UP);
  const car = await until(() => carOf(stayer, leaver.sessionId));
  await until(() => car.distance > 0);
  await idler.leave();
  await leaver.leave();
  await until(() => car.sessionId === '');
  expect([car.name, stayer.state.cars.size]).toEqual(['NPC 009', 7]);

  const names = async () =>
    (await server.json('/api/leaderboards/distance')).map((entry) => entry.name);
  await until(async () => (await names()).includes('Leaver'));
  expect(await names()).not.toContain('Idler');
});

test.concurrent('state at tick T shows the effect of an input for tick T', async () => {
  const racer = await host();
  const start = racer.state.tick + 40;
  const speeds = new Map();
  racer.onStateChange((state) => speeds.set(state.tick, carOf(racer).speed));
  racer.press(Button.UP, start);
  await afterTicks(racer, 20, start);
  for (const [tick, speed] of speeds) expect(speed).toBe(3 * Math.max(0, tick - start + 1));
});

test.concurrent(
  'a tick far ahead is brought back to 2 s, and a past one applies next',
  async () => {
    const racer = await host();
    const sentAt = racer.state.tick;
    racer.press(Button.UP, 0xffff_ffff);
    await until(() => carOf(racer).speed > 0);
    expect(racer.state.tick - sentAt).toBeGreaterThanOrEqual(48);

    racer.press(Button.DOWN, 1);
    await until(() => carOf(racer).speed === 0);
    racer.say('clock');
    expect((await messageOf(racer, 'clock')).lateInputs).toBe(1);
  },
);

test.concurrent(
  'a press and release within one tick count, and spectators steer nothing',
  async () => {
    const racer = await host();
    const spectator = await guest(racer, { spectate: true });
    spectator.press(Button.UP);
    spectator.say('ready');
    const tick = racer.state.tick + 40;
    racer.press(Button.UP, tick);
    racer.press(0, tick);
    await afterTicks(racer, 10, tick);
    expect(carOf(racer).speed).toBe(3);
    expect(carOf(racer, spectator.sessionId)).toBeUndefined();
  },
);

test.concurrent(
  'a new name is cleaned and shown to the others; of a quick run the last stays',
  async () => {
    const racer = await host();
    const other = await guest(racer);
    for (const name of ['One', 'Two', ' \u202EZoe\u0308 ']) racer.say('name', name);
    await until(() => carOf(other, racer.sessionId).name === 'Zoë');
    expect(carOf(other).name).toBe('Player');
  },
);

test.concurrent('the served circuit is the one that the cars are on', async () => {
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

test.concurrent(
  "only a token continues a seat, and a dropped racer's seat ends after 20 s",
  async () => {
    const watcher = await host();
    const racer = await guest(watcher, { name: 'Dropped' });
    const { roomId, sessionId } = racer;
    racer.press(Button.UP);
    await until(() => carOf(racer).distance > 0);
    racer.drop();
    const car = await until(() => carOf(watcher, sessionId));
    await until(() => car.away);
    const droppedAt = watcher.state.tick;

    const room = { name: 'car_race', roomId, processId: 'any' };
    await expect(server.client.consumeSeatReservation({ room, sessionId })).rejects.toThrow(
      /expired/,
    );
    await until(() => car.sessionId === '', 50_000);
    expect(watcher.state.tick - droppedAt).toBeGreaterThan(19 * 24);
    await expect(server.client.reconnect(racer.reconnectionToken)).rejects.toMatchObject({
      code: 4214,
    });
    await until(async () =>
      (await server.json('/api/leaderboards/distance')).some((e) => e.name === 'Dropped'),
    );
  },
);

test.concurrent('a crash is sent on its own tick, without waiting for the next patch', async () => {
  const racer = await host({ ranked: false });
  const ticksLeftWhenHeard = new Map();
  racer.onStateChange(({ tick }) => {
    const car = carOf(racer);
    if (car?.crashed && !ticksLeftWhenHeard.has(car.waitEnds)) {
      ticksLeftWhenHeard.set(car.waitEnds, car.waitEnds - tick);
    }
  });
  racer.press(RECKLESS);
  await until(() => ticksLeftWhenHeard.size === 3, 50_000);
  expect([...ticksLeftWhenHeard.values()]).toEqual([71, 71, 71]);
});
