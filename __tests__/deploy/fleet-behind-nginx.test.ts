import { execFile } from 'node:child_process';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { Client } from 'colyseus.js';
import { MOVED_CODE } from '../../schema/messages.ts';
import { startRedis, united } from '../support/fleet.ts';
import { reconnected } from '../support/moving.ts';
import { startNginx } from '../support/nginx.ts';
import { asAdmin, driving } from '../support/operator.ts';
import { queryPostgres, startPostgres } from '../support/postgres.ts';
import { describeWith } from '../support/programs.ts';
import { ADMIN_PASSWORD, freePort, patienceIn, ROOT, scratchFolder } from '../support/server.ts';
import { until } from '../support/wait.ts';

const TIMEOUT_MS = 120_000;
const RACERS = 28;

describeWith(
  'redis',
  'postgres',
  'nginx',
)('deploy/: two processes under PM2 and nginx', () => {
  const folder = scratchFolder();
  const cleanUps = [];
  let pm2, url, database, processes;

  beforeAll(async () => {
    const [redis, postgres] = await Promise.all([startRedis(), startPostgres()]);
    cleanUps.push(redis.down, postgres.stop);
    database = await postgres.createDatabase();
    const [front, ...ports] = await Promise.all([freePort(), freePort(), freePort()]);
    url = `http://127.0.0.1:${front}`;
    processes = [1, 2].map((number) => ({ url: `${url}/process/${number}` }));

    const env = {
      PATH: process.env.PATH,
      NODE_OPTIONS: patienceIn(),
      PM2_HOME: folder,
      PM2_NO_INTERACTION: 'true',
      // Without these, PM2 asks its makers whether there is a newer version.
      PM2_DISCRETE_MODE: 'true',
      PM2_DISABLE_VERSION_CHECK: 'true',
      COINOP_SITE: `127.0.0.1:${front}`,
      COINOP_PORTS: ports.join(),
      COINOP_REDIS_URL: redis.url,
      COINOP_DATABASE_URL: database,
      COINOP_ADMIN_PASSWORD: ADMIN_PASSWORD,
      COINOP_DRAIN_SECONDS: '2',
    };
    const bin = join(ROOT, 'node_modules/pm2/bin/pm2');
    pm2 = (...args) => promisify(execFile)(process.execPath, [bin, ...args], { env, cwd: folder });
    cleanUps.push(() => pm2('kill'));
    await pm2('start', join(ROOT, 'deploy/ecosystem.config.cjs'));

    cleanUps.push((await startNginx(front, ports)).stop);
    await united(...processes);
  }, TIMEOUT_MS);

  afterAll(async () => {
    for (const cleanUp of cleanUps.reverse()) await cleanUp();
    rmSync(folder, { recursive: true });
  }, TIMEOUT_MS);

  test('one port serves the page and each process, and a client cannot pick its address', async () => {
    expect(await (await fetch(`${url}/play/car_race`)).text()).toMatch(/<!doctype html>/i);
    expect((await asAdmin(`${url}/monitor`)).url).toBe(`${url}/monitor/`);
    expect((await fetch(`${url}/process/3/readyz`)).status).toBe(404);

    await asAdmin(`${processes[0].url}/metrics`, { 'x-forwarded-for': '192.0.2.1' }, 'wrong');
    const log = () => readFileSync(join(folder, 'logs/coinop-1-out.log'), 'utf8');
    await until(() => log().includes('Wrong admin password'));
    expect(log()).toContain('"address":"127.0.0.1"');
  });

  test(
    'a rolling restart under load, and a stop of the whole fleet, end no run',
    async () => {
      const client = new Client(url);
      const told = new Map();
      const closings = new Set();
      const onTheRoad = new Map();
      let isOver = false;

      // As the page does: a racer follows their room, and starts again when out of lives.
      async function race(index) {
        for (let run = 0; !isOver; run++) {
          const name = `${index}-${run}`;
          let racer = await driving(client.joinOrCreate('car_race', { name }));
          for (;;) {
            onTheRoad.set(index, racer);
            const isOut = () => racer.received('run_over').length > 0;
            await until(() => isOut() || racer.closed || isOver, TIMEOUT_MS);
            if (!racer.closed) break;
            closings.add(racer.closed.code);
            racer = await reconnected(racer, { client });
          }
          told.set(name, racer.received('run_over')[0]?.score);
          await racer.leave();
        }
      }

      const racing = Promise.all(Array.from({ length: RACERS }, (_, index) => race(index)));
      const isAllDriving = () =>
        [...onTheRoad.values()].filter((racer) => !racer.closed).length === RACERS;
      const allDriving = () => Promise.race([racing, until(isAllDriving)]);
      await allDriving();
      const steps = [['restart coinop-1'], ['restart coinop-2'], ['stop all', 'start all']];
      for (const commands of steps) {
        for (const command of commands) await pm2(...command.split(' '));
        await united(...processes);
        await allDriving();
      }
      isOver = true;
      await racing;

      const runs = () => queryPostgres(database, 'select name, score from runs');
      await until(async () => (await runs()).length >= told.size);
      const stored = await runs();
      expect(stored.map(({ name }) => name).sort()).toEqual([...told.keys()].sort());
      for (const { name, score } of stored) expect(told.get(name) ?? score).toBe(score);
      expect([...closings]).toEqual([MOVED_CODE]);
    },
    TIMEOUT_MS,
  );
});
