// Four real processes behind nginx, with Redis and PostgreSQL, and what each piece spends.
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { Redis } from 'ioredis';
import { COINOP, racers } from '../bench/contenders.ts';
import { benchRacer, botLoad } from '../bench/loads.ts';
import { skipHandshakes } from '../bench/shortcuts.ts';
import { WARM_UP_SECONDS } from '../bench/workload.ts';
import { newTokens } from '../bots/sign-up.ts';
import { racer } from '../games/car-race.ts';
import { type Findings, none } from '../soak/checks.ts';
import { startRedis } from '../soak/restart/local-fleet.ts';
import { queryPostgres, startScratchPostgres } from '../store/scratch-postgres.ts';
import { atExit } from '../support/at-exit.ts';
import { freePort } from '../support/free-port.ts';
import { readMetrics, sumOf } from '../support/metrics.ts';
import { startNginx } from '../support/nginx.ts';
import { errorsOf, type ServerProcess, startServer } from '../support/server-process.ts';
import { figure, table } from '../support/table.ts';
import { withRedisUsage } from './redis-usage.ts';

const PROCESSES = 4;
const RACERS = 1000;
const SECONDS = 20;
const LEAST_TICK_RATE = 23.9;
const SITE = new URL('../../../../deploy/nginx.conf', import.meta.url);
/** Of /proc/PID/stat: the ticks in user and in kernel mode, of which a second has 100. */
const CPU_FIELDS = [13, 14];

function cpuSecondsOf(pid?: number): number {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(' ');
  return CPU_FIELDS.reduce((sum, at) => sum + Number(fields[at]) / 100, 0);
}

async function cpuSecondsOfAll(servers: ServerProcess[]): Promise<number> {
  const usages = await Promise.all(servers.map((server) => server.ask('usage')));
  return usages.reduce((sum, { cpuMicros }) => sum + cpuMicros / 1e6, 0);
}

export async function realFleet(): Promise<Findings> {
  skipHandshakes();
  const [postgres, redis, port] = [
    await startScratchPostgres(),
    await startRedis(),
    await freePort(),
  ];
  atExit(() => void postgres.down());
  const database = await postgres.createDatabase();
  const servers: ServerProcess[] = [];
  for (let number = 1; number <= PROCESSES; number++) {
    const shared = ['--redis', redis.url, '--database', database, '--trust-proxy'];
    const address = ['--public-address', `127.0.0.1:${port}/process/${number}`];
    const flags = [...(COINOP.flags ?? []), ...shared, ...address];
    servers.push(await startServer({ port: await freePort(), flags }));
  }
  // All the bots have one address.
  const site = readFileSync(SITE, 'utf8').replace(
    /limit_conn coinop \d+/,
    'limit_conn coinop 8192',
  );
  const processPorts = servers.map(({ url }) => Number(url.port));
  const nginx = await startNginx({ program: 'nginx', site, port, processPorts });
  const observer = new Redis(redis.url);
  try {
    const tokens = await newTokens(nginx.url, RACERS);
    const load = botLoad(racers(nginx.url, benchRacer(racer), tokens), true);
    // In steps, since the processes are cold and share their cores.
    for (const share of [0.25, 0.5, 0.75, 1]) await load.growTo(share * RACERS);
    await sleep(WARM_UP_SECONDS * 1000);

    const cpu = async () => [await cpuSecondsOfAll(servers), cpuSecondsOf(nginx.pid)] as const;
    const before = await cpu();
    const used = await withRedisUsage(observer, () => load.measure(() => sleep(SECONDS * 1000)));
    const after = await cpu();
    const rooms = await Promise.all(
      servers.map(async (each) => sumOf(await readMetrics(each), 'coinop_rooms')),
    );
    const [stored] = (await queryPostgres(database, 'select count(*)::int from matches')) as {
      count: number;
    }[];
    await load.stop();

    const { playing, ticksPerSecond } = used.value;
    const row = (name: string, cpuSeconds: number) => [
      name,
      figure(cpuSeconds / SECONDS, 2),
      figure((1e6 * cpuSeconds) / SECONDS / playing),
    ];
    const spent = table(
      ['piece', 'cores', 'µs a racer and second'],
      [
        row('The processes', after[0] - before[0]),
        row('nginx', after[1] - before[1]),
        row('Redis', used.cpuSeconds),
      ],
    );
    const errors = servers.flatMap(errorsOf);
    return {
      summary: `${PROCESSES} processes with ${rooms.join(', ')} rooms, under ${figure(playing)} racers. Runs stored: ${stored?.count}.\n\n${spent}`,
      checks: [
        [
          `ticks a second, at least ${LEAST_TICK_RATE}`,
          figure(ticksPerSecond, 2),
          ticksPerSecond >= LEAST_TICK_RATE,
        ],
        none('errors in the logs', errors.length),
      ],
      details: errors,
    };
  } finally {
    observer.disconnect();
    await Promise.all([nginx.stop(), ...servers.map((server) => server.stop('SIGKILL'))]);
    await postgres.stop();
    redis.stop();
  }
}
