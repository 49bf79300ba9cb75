import { CloseCode } from '../../../schema/messages.ts';
import { driving, expectScoredAndStopped } from '../../support/operator.ts';
import { entered, messageOf } from '../../support/rooms.ts';
import { withServer } from '../../support/server.ts';
import { until } from '../../support/wait.ts';

/** Longer than a test may take, so a test that passes shows that the drain ended early. */
const endless = { flags: ['--drain-seconds', '3600'] };

const racerOn = ({ client }) => driving(client.joinOrCreate('car_race'));

test.concurrent(
  'SIGTERM stops new players, lets the others play and return, and ends with the last game',
  withServer(endless, async (server) => {
    const racer = await racerOn(server);
    const waiter = await entered(server.client.joinOrCreate('paddle_duel'));
    server.process.kill('SIGTERM');
    expect((await messageOf(racer, 'draining')).seconds).toBeGreaterThan(3500);
    server.process.kill('SIGTERM');
    expect((await fetch(`${server.url}/readyz`)).status).toBe(503);
    expect((await fetch(`${server.url}/healthz`)).status).toBe(200);
    await expect(server.client.joinOrCreate('car_race')).rejects.toMatchObject({ code: 503 });
    expect(await until(() => waiter.closed)).toMatchObject({ code: CloseCode.SERVER_STOPPING });

    racer.drop();
    const back = await entered(server.client.reconnect(racer.reconnectionToken));
    await messageOf(back, 'draining');
    await back.leave();
    expect(await server.exited).toBe(0);
  }),
);

test.concurrent(
  'at --drain-seconds the live runs are scored',
  withServer({ flags: ['--drain-seconds', '1'] }, async (server) => {
    const racer = await racerOn(server);
    server.process.kill('SIGTERM');
    await expectScoredAndStopped(server, racer);
    expect(racer.received('draining')).toEqual([{ seconds: 1 }]);
  }),
);

test.concurrent(
  'Ctrl-C scores the live runs without waiting, even during a drain',
  withServer(endless, async (server) => {
    const racer = await racerOn(server);
    server.process.kill('SIGTERM');
    await messageOf(racer, 'draining');
    server.process.kill('SIGINT');
    await expectScoredAndStopped(server, racer);
  }),
);

const FAULTS = `let count = 0;
  process.on('SIGUSR2', () => {
    if (count++ > 0) throw new Error('thrown');
    Promise.reject(new Error('rejected'));
  });`;

test.concurrent(
  'an unhandled rejection is logged; an uncaught exception also scores the runs and exits with 1',
  withServer(
    { ...endless, nodeFlags: ['--import', `data:text/javascript,${encodeURIComponent(FAULTS)}`] },
    async (server) => {
      const racer = await racerOn(server);
      server.process.kill('SIGUSR2');
      await until(() => server.output().includes('Unhandled rejection'));
      expect((await fetch(`${server.url}/readyz`)).status).toBe(200);
      server.process.kill('SIGUSR2');
      await expectScoredAndStopped(server, racer, 1);

      // @pm2/io would print them a second time, and not as JSON.
      const lines = server.output().trim().split('\n');
      const errors = lines.map((line) => JSON.parse(line).err?.message).filter(Boolean);
      expect(errors).toEqual(['rejected', 'thrown']);
    },
  ),
);
