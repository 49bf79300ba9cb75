import { Client } from 'colyseus.js';
import { RaceModel } from '../../client/games/car-race/model.ts';
import { openSession } from '../../client/net/open-session.ts';
import carRace from '../../games/car-race/game.ts';
import { entered } from '../support/rooms.ts';
import { startServer } from '../support/server.ts';
import { until } from '../support/wait.ts';

let server;
beforeAll(async () => (server = await startServer()));
afterAll(() => server.stop());

test.concurrent('a sparse spectator gets every patch, two to a packet', async () => {
  const racer = await entered(server.client.create('car_race'));
  const sparse = new Client(`${server.url}?sparse=1`);
  const watcher = await entered(sparse.joinById(racer.roomId, { spectate: true }));
  const [played, watched] = [new Map(), new Map()];
  racer.onStateChange((state) => played.set(state.tick, state.toJSON()));
  watcher.onStateChange((state) => watched.set(state.tick, state.toJSON()));
  let packets = 0;
  watcher.connection.transport['ws']._socket.on('data', () => packets++);
  await until(() => watched.size >= 24);

  expect(packets).toBeLessThan(0.7 * watched.size);
  const ticks = [...watched.keys()].slice(4, 20);
  expect([...played.keys()].filter((tick) => tick >= ticks[0] && tick <= ticks.at(-1))).toEqual(
    ticks,
  );
  for (const tick of ticks) expect(watched.get(tick)).toEqual(played.get(tick));
});

test.concurrent('between sparse patches, a lone racer works out where every NPC is', async () => {
  const session = await openSession({
    endpoint: server.url,
    games: [carRace],
    destination: { kind: 'private', game: 'car_race' },
    options: {},
    isSparse: true,
  });
  const snapshots = [];
  session.onState((state) => snapshots.push(state.clone()));
  await until(() => snapshots.length >= 9);
  session.leave();

  /** What the page would draw on that tick, with no later patch than `state`. */
  function carsAt(state, tick) {
    const clock = { tick, nowMs: () => 0 };
    const seen = { ...session, state, clock, status: { kind: 'connected' } };
    return new RaceModel(seen).frame().cars.filter((car) => car.npcNumber > 0);
  }
  const pairs = snapshots.slice(1).map((next, at) => [snapshots[at], next]);
  const sparsePairs = pairs.filter(([last, next]) => next.tick - last.tick === 12);
  expect(sparsePairs.length).toBeGreaterThanOrEqual(4);
  for (const [last, next] of sparsePairs) {
    const told = carsAt(next, next.tick);
    carsAt(last, next.tick).forEach(({ x, z }, at) => {
      expect(Math.hypot(x - told[at].x, z - told[at].z)).toBeLessThan(0.1);
    });
  }
});
