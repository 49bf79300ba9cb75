import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { MOVED_CODE } from '../../../schema/messages.ts';
import { definiteAnswer } from '../../support/codes.ts';
import { startFleet, united } from '../../support/fleet.ts';
import { expectOneWholeRun, followed, racesOn, reconnected } from '../../support/moving.ts';
import { driving, metricsOf } from '../../support/operator.ts';
import { describeWith } from '../../support/programs.ts';
import { carOf } from '../../support/rooms.ts';
import { ROOT } from '../../support/server.ts';
import { until } from '../../support/wait.ts';

const STEPS = ['ask', 'send', 'open', 'confirm', 'go'];
const TEST_MS = 180_000;

/** Starting is what takes CPU, so the tests take turns at it. */
let lastStart: Promise<unknown> = Promise.resolve();

/** A racer's process gets SIGTERM, and `victim` is killed just before that step of the move. */
async function failing(victim, step, check) {
  const fleet = await startFleet();
  const file = join(fleet.data, 'fault');
  const options = {
    nodeFlags: ['--import', join(ROOT, '__tests__/support/move-steps.js')],
    env: { FAULT_FILE: file },
  };
  try {
    const add = () => fleet.add(['--drain-seconds', '3600'], options);
    const start = lastStart.then(() => Promise.all([add(), add()]));
    lastStart = start.catch(() => {});
    const servers = await start;
    await united(...servers);
    const racer = await driving(servers[0].client.create('car_race'));
    const giver = fleet.hostOf(racer);
    const taker = servers.find((server) => server !== giver);
    const pids = { giver: giver.process.pid, taker: taker.process.pid, redis: fleet.redis.pid() };
    writeFileSync(`${file}.none`, '{}');
    writeFileSync(file, JSON.stringify({ step, pid: pids[victim] }));
    giver.process.kill('SIGTERM');
    await check({ racer, giver, taker, fleet });
  } finally {
    await fleet.stop();
  }
}

async function expectUnharmed(racer, sinceTick) {
  expect(racer.state.tick).toBeGreaterThanOrEqual(sinceTick);
  await until(() => racer.state.tick > sinceTick + 12);
  expect(carOf(racer)).toMatchObject({ drops: 0, away: false });
}

describeWith('redis')('a move in which', () => {
  test.concurrent.each(['send', 'open', 'confirm', 'go'])(
    'the giver is killed before "%s" leaves the room with the taker, once that has been sent it',
    (step) =>
      failing('giver', step, async ({ racer, giver, taker }) => {
        await giver.exited;
        await until(() => racer.closed);
        if (step === 'send') {
          await expect(reconnected(racer, taker)).rejects.toMatchObject({ code: 4212 });
          return expect(await racesOn(taker)).toBe(0);
        }
        const back = await reconnected(racer, taker);
        await expectUnharmed(back, racer.state.tick);
        await expectOneWholeRun(taker, back);
      }),
    TEST_MS,
  );

  test.concurrent.each(STEPS)(
    'the taker is killed before "%s" leaves the room with the giver, until that has let it go',
    (step) =>
      failing('taker', step, async ({ racer, giver, taker, fleet }) => {
        await taker.exited;
        if (step === 'go') {
          expect(await until(() => racer.closed)).toMatchObject({ code: MOVED_CODE });
          return expect(await giver.exited).toBe(0);
        }
        await until(() => racer.received('draining').length > 0);
        await expectUnharmed(racer, racer.state.tick);
        const listed = async () =>
          JSON.parse(await fleet.redis.command('HGET', 'roomcaches', racer.roomId));
        await until(async () => (await listed())?.publicAddress.endsWith(`:${giver.port}`));

        const next = await fleet.add();
        await expectOneWholeRun(next, await followed(racer, next));
      }),
    TEST_MS,
  );

  test.concurrent.each(STEPS)(
    'Redis is killed before "%s" ends with one owner, and one result',
    (step) =>
      failing('redis', step, async ({ racer, giver, taker, fleet }) => {
        await until(async () => (await metricsOf(taker)).coinop_redis_up === 0);
        await fleet.redis.down();
        await fleet.redis.up();
        const back = await followed(racer, taker);
        await expectUnharmed(back, racer.state.tick);
        expect(await giver.exited).toBe(0);
        expect(await definiteAnswer(taker, `joinById/${racer.roomId}`)).toHaveProperty('room');
        await expectOneWholeRun(taker, back);
      }),
    TEST_MS,
  );
});
