import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { definiteAnswer, untilStored } from '../../support/codes.ts';
import { united, withFleet } from '../../support/fleet.ts';
import { driving, expectScoredAndStopped, metricsOf } from '../../support/operator.ts';
import { describeWith } from '../../support/programs.ts';
import { post } from '../../support/raw-client.ts';
import { entered } from '../../support/rooms.ts';
import { ROOT } from '../../support/server.ts';
import { until } from '../../support/wait.ts';

/** The scenarios take turns at starting, and the wait counts against each. */
const TIMEOUT_MS = 240_000;
const TICKS_PER_SECOND = 24;
/** Longer than a process may be silent, and than one try at connecting takes. */
const OUTAGE_SECONDS = 6;

const lobbyOf = async (server) => (await server.json('/api/rooms')).map((r) => r.roomId).sort();
const lobbyShows = (server, ...players) =>
  until(async () => String(await lobbyOf(server)) === String(players.map((p) => p.roomId).sort()));

/** Waits that long by the game's own clock, so it only ends if the game goes on. */
async function playFor(seconds, ...racers) {
  const ends = racers.map((racer) => racer.state.tick + seconds * TICKS_PER_SECOND);
  await until(() => racers.every((racer, index) => racer.state.tick >= ends[index]), 60_000);
}

/** A public race on `a`, and a public move test on `b`. */
async function roomOnEach(a, b, fleet) {
  const racer = await entered(a.client.joinOrCreate('car_race'));
  const walker = await entered(b.client.joinOrCreate('move_test'));
  expect([racer, walker].map((player) => fleet.hostOf(player).port)).toEqual([a.port, b.port]);
  return { racer, walker };
}

async function expectWhole(a, b, { racer, walker }) {
  await united(a, b);
  for (const server of [a, b]) await lobbyShows(server, racer, walker);
  expect((await entered(b.client.joinOrCreate('car_race'))).roomId).toBe(racer.roomId);
  expect((await entered(a.client.joinOrCreate('move_test'))).roomId).toBe(walker.roomId);
  expect([racer.closed, walker.closed]).toEqual([undefined, undefined]);
}

/** A process that takes a game's lock with the server's own code, and never finishes its work. */
function lockHolder(redis, game) {
  const built = (file) => JSON.stringify(pathToFileURL(join(ROOT, 'dist/node/server/fleet', file)));
  const program = `
    import { withLock } from ${built('lock.js')};
    import { RedisLink } from ${built('redis-link.js')};
    const link = await RedisLink.open(process.argv[1], console);
    await withLock(link, { name: process.argv[2], holder: 'doomed' }, () => new Promise(() => {}));`;
  return spawn(process.execPath, ['--input-type=module', '--eval', program, redis.url, game]);
}

const scenario = (name, body, flags = []) =>
  test.concurrent(name, withFleet(flags, body), TIMEOUT_MS);

describeWith('redis')('a fleet that is hurt', () => {
  for (const [outage, begin, end] of [
    ['is down', (redis) => redis.down(), (redis) => redis.up()],
    ['hangs', (redis) => redis.signal('SIGSTOP'), (redis) => redis.signal('SIGCONT')],
  ] as const) {
    scenario(`plays and seats players while Redis ${outage}, then heals`, async (a, b, fleet) => {
      const players = await roomOnEach(a, b, fleet);
      const leaver = await entered(a.client.create('car_race'));
      await begin(fleet.redis);
      const waited = playFor(OUTAGE_SECONDS, players.racer);

      const mate = await entered(a.client.joinOrCreate('car_race'));
      expect(mate.roomId).toBe(players.racer.roomId);
      mate.drop();
      await entered(a.client.reconnect(mate.reconnectionToken));
      const owner = await entered(a.client.create('car_race'));
      await leaver.leave();
      // Not 4212, which would tell the client to give up.
      await expect(b.client.joinById(owner.roomId)).rejects.toMatchObject({ code: 503 });
      expect((await fetch(`${a.url}/readyz`)).status).toBe(200);
      await until(async () => (await metricsOf(a)).coinop_redis_up === 0);

      await waited;
      await end(fleet.redis);
      await expectWhole(a, b, players);
      await until(async () => (await b.json('/api/online')).players === 6);
      expect((await definiteAnswer(b, `joinById/${owner.roomId}`)).room.roomId).toBe(owner.roomId);
      await until(async () => (await fleet.redis.command('HLEN', 'roomcaches')) === 3);
      await until(() => /Redis is away[^]*Redis is back/.test(a.output()));
    });
  }

  scenario('lists its rooms again after Redis restarts or is emptied', async (a, b, fleet) => {
    const players = await roomOnEach(a, b, fleet);
    const listed = () => until(async () => (await fleet.redis.command('HLEN', 'roomcaches')) === 2);
    await fleet.redis.down();
    await fleet.redis.up();
    await listed();
    await expectWhole(a, b, players);

    await fleet.redis.command('FLUSHALL');
    await listed();
    await expectWhole(a, b, players);
  });

  scenario(
    'takes a Redis that is out of memory, or refuses a right, for away',
    async (a, b, fleet) => {
      const players = await roomOnEach(a, b, fleet);
      const { command } = fleet.redis;
      for (const [cause, begin, end] of [
        [/OOM/, 'CONFIG SET maxmemory 1', 'CONFIG SET maxmemory 0'],
        [/NOPERM/, 'ACL SETUSER default resetchannels', 'ACL SETUSER default allchannels'],
      ]) {
        await command(...begin.split(' '));
        for (const server of [a, b]) await until(() => cause.test(server.output()));
        const owner = await entered(a.client.create('move_test'));
        expect((await post(b, `joinById/${owner.roomId}`)).reason).toBe('unavailable');
        for (const server of [a, b]) expect((await metricsOf(server)).coinop_redis_up).toBe(0);

        await command(...end.split(' '));
        await expectWhole(a, b, players);
        expect((await definiteAnswer(b, `joinById/${owner.roomId}`)).room.roomId).toBe(
          owner.roomId,
        );
      }
    },
  );

  scenario('goes round a process that is paused, and takes it back', async (a, b, fleet) => {
    const players = await roomOnEach(a, b, fleet);
    const { racer, walker } = players;
    b.process.kill('SIGSTOP');
    // Its room is slow, not full, so a guest is sent nowhere else.
    expect((await post(a, `joinById/${walker.roomId}`)).reason).toBe('unavailable');
    const elsewhere = await entered(a.client.joinOrCreate('move_test'));
    expect(fleet.hostOf(elsewhere).port).toBe(a.port);
    await elsewhere.leave();
    await playFor(3, racer);
    await lobbyShows(a, racer);
    await expect(a.client.reconnect(walker.reconnectionToken)).rejects.toMatchObject({
      code: 503,
    });

    b.process.kill('SIGCONT');
    await expectWhole(a, b, players);
  });

  scenario('forgets a process that is killed, even one that held the lock', async (a, b, fleet) => {
    const { racer, walker } = await roomOnEach(a, b, fleet);
    const host = await entered(b.client.create('spacewar'));
    expect(fleet.hostOf(host).port).toBe(b.port);
    await untilStored(fleet, host.roomId);
    const holder = lockHolder(fleet.redis, 'move_test');
    try {
      await until(
        async () => (await fleet.redis.command('GET', 'coinop:lock:move_test')) === 'doomed',
      );
    } finally {
      holder.kill('SIGKILL');
    }
    await b.stop();
    const newcomer = await entered(a.client.joinOrCreate('move_test'));
    expect(fleet.hostOf(newcomer).port).toBe(a.port);

    await until(async () => (await fleet.redis.command('HLEN', 'coinop:processes')) === 1);
    await lobbyShows(a, racer, newcomer);
    expect((await fleet.redis.command('HKEYS', 'roomcaches')).sort()).toEqual(await lobbyOf(a));
    expect((await definiteAnswer(a, `joinById/${walker.roomId}`)).code).toBe(4212);
    const { room } = await definiteAnswer(a, `joinById/${host.roomId}`);
    expect(room).toMatchObject({ roomId: host.roomId, name: 'spacewar' });
    await playFor(1, racer);
  });

  scenario(
    'drains on time while Redis hangs',
    async (a, _b, fleet) => {
      const racer = await driving(a.client.joinOrCreate('car_race'));
      fleet.redis.signal('SIGSTOP');
      a.process.kill('SIGTERM');
      await expectScoredAndStopped(a, racer);
    },
    ['--drain-seconds', '1'],
  );
});
