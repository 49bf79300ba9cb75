import { benchRacer } from '../../loadtest/bench/loads.ts';
import { racer, recklessRacer } from '../../loadtest/games/car-race.ts';
import { Crowd } from '../../loadtest/bots/crowd.ts';
import { PLAYERS } from '../../loadtest/games/index.ts';
import { Ledger } from '../../loadtest/soak/churn/ledger.ts';
import { metricsOf } from '../support/operator.ts';
import { carOf } from '../support/rooms.ts';
import { startServer, withServer } from '../support/server.ts';
import { until } from '../support/wait.ts';

const RECKLESS_RUN_DEADLINE_MS = 55_000;

let server;
beforeAll(async () => (server = await startServer()));
afterAll(() => server.stop());

/** Bots in a private room of their own. */
async function party(game, size, player = PLAYERS[game], settings = {}) {
  const crowd = new Crowd({ endpoint: server.url, game, player, ...settings });
  await crowd.add('private');
  const { roomId } = crowd.seats[0].room;
  while (crowd.bots.length < size) await crowd.add({ roomId });
  return crowd;
}

test.concurrent('a racer that loses races again, and only a ranked one is stored', async () => {
  const ledger = new Ledger();
  const player = ledger.witness(recklessRacer, 'Bot 1');
  const crowds = await Promise.all([
    party('car_race', 1, player),
    party('car_race', 1, player, { options: { ranked: true } }),
  ]);
  for (const { tally, seats } of crowds) {
    await until(() => tally.finishes === 1 && carOf(seats[0].room), RECKLESS_RUN_DEADLINE_MS);
  }
  await until(() => ledger.told.length > 0);
  expect(ledger.audit(server.data)).toEqual({ stored: 1, missing: 0 });

  ledger.told.push(ledger.told[0], '1 Nobody');
  expect(ledger.audit(server.data).missing).toBe(2);
  await Promise.all(crowds.map((crowd) => crowd.leave()));
});

const HAS_PLAYED = {
  car_race: (seat) => carOf(seat.room).distance > 200,
  grand_prix: (seat) => carOf(seat.room).distance > 20,
  spacewar: ({ state }) => [...state.ships.values()].some((ship) => ship.bullets.get('0').firedAt),
  move_test: ({ state }) => [...state.walkers.values()].every(({ x, y }) => x + y > 0),
  paddle_duel: (seat) => seat.inputsSent >= 2,
};

test.concurrent.each(Object.keys(PLAYERS))(
  'bots play %s, and see their inputs applied',
  async (game) => {
    const crowd = await party(game, 2);
    const seen = await crowd.measure(() =>
      until(
        () => crowd.seats.every(HAS_PLAYED[game]) && crowd.tally.traffic.inputDelays.spread.p50,
      ),
    );
    expect(seen).toMatchObject({ playing: 2, rooms: 1 });
    expect(seen.bytesPerSecond).toBeGreaterThan(0);
    expect(crowd.tally.drops.list).toEqual([]);
    await crowd.leave();
  },
);

test.concurrent("a lone duellist plays the server's bot", async () => {
  const crowd = await party('spacewar', 1);
  const { state } = crowd.seats[0];
  await until(() => state.phase === 'playing');
  expect(state.ships.get('needle').bot).toBe(true);
  await crowd.leave();
});

test.concurrent('a bot whose socket is cut takes up its seat again', async () => {
  const crowd = await party('car_race', 1);
  const { room } = crowd.seats[0];
  room.connection.transport['ws'].terminate();
  await until(() => crowd.tally.reconnects === 1);
  expect(crowd.seats[0].room.sessionId).toBe(room.sessionId);
  expect(crowd.tally.drops.list).toMatchObject([{ code: 1006, count: 1 }]);
  await crowd.leave();
});

test.concurrent('a bot that is sent to a room of another game says so, and leaves it', async () => {
  const hosts = await party('move_test', 1);
  const crowd = new Crowd({ endpoint: server.url, game: 'car_race', player: racer });
  const refusal = await crowd.add({ roomId: hosts.seats[0].room.roomId });
  expect(refusal.message).toBe('That room plays move_test, not car_race.');
  await until(() => hosts.seats[0].state.walkers.size === 1);
  await hosts.leave();
});

test.concurrent(
  "the benchmark's racers drive on one bot's state after the first has left",
  async () => {
    const crowd = await party('car_race', 3, benchRacer(racer));
    await crowd.bots[0].leave();
    expect(crowd.seats.map((seat) => seat.skipsPatches)).toEqual([true, false]);
    await until(() => crowd.seats.every(HAS_PLAYED.car_race));
    await crowd.leave();
  },
);

test.concurrent(
  'bots count the bytes and inputs that the server counts',
  withServer({}, async (own) => {
    const crowd = new Crowd({ endpoint: own.url, game: 'car_race', player: racer });
    await crowd.add();
    const [seat] = crowd.seats;
    await until(() => seat.state.tick > 48);
    // Or it might answer a patch after its goodbye, with an input that the server never reads.
    seat.skipsPatches = true;
    await crowd.leave();
    const metrics = await metricsOf(own);
    expect(crowd.tally.traffic.bytes).toBe(metrics.coinop_sent_bytes_total);
    expect(crowd.tally.traffic.inputs).toBe(metrics.coinop_inputs_total);
  }),
);
