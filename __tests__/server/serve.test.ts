import { driving, expectScoredAndStopped, metricsOf } from '../support/operator.ts';
import { OTHER_ARCADE } from '../support/other-arcade.ts';
import { post } from '../support/raw-client.ts';
import { entered } from '../support/rooms.ts';
import { withServer } from '../support/server.ts';
import { until } from '../support/wait.ts';

test.concurrent(
  'a room that cannot be made takes no place, and one that cannot drain loses no result',
  withServer({ ...OTHER_ARCADE, flags: ['--max-rooms', '2'] }, async (server) => {
    for (const method of ['create', 'joinOrCreate', 'create']) {
      expect((await post(server, `${method}/broken`)).reason).toBe('room_failed');
    }
    await entered(server.client.create('undrainable'));
    const racer = await driving(server.client.create('car_race'));

    server.process.kill('SIGTERM');
    await expectScoredAndStopped(server, racer);
    expect(server.output()).toMatch(/A room could not be made[^]*The drain failed[^]*Stopped/);
  }),
);

test.concurrent(
  'an overloaded server refuses rooms and players, takes its own back, and recovers',
  withServer({ ...OTHER_ARCADE, isStrict: true }, async (server) => {
    const admitted = (game) => until(() => entered(server.client.create(game)).catch(() => {}));
    const player = await admitted('heavy');
    for (const path of [`joinById/${player.roomId}`, 'create/arena']) {
      await until(async () => (await metricsOf(server)).coinop_overload === 2);
      await until(async () => (await post(server, path)).reason === 'overloaded');
    }
    const back = await entered(server.client.reconnect(player.reconnectionToken));
    await back.leave();
    await admitted('arena');
  }),
);
