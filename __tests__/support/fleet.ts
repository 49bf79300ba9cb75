import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { Redis } from 'ioredis';
import { metricsOf } from './operator.ts';
import { findProgram } from './programs.ts';
import { freePort, scratchFolder, startServer, type TestServer } from './server.ts';
import { until } from './wait.ts';

/** A Redis of its own that keeps nothing on disk. Use it inside `describeWith('redis')`. */
export async function startRedis(flags: string[] = []) {
  const port = await freePort();
  const url = `redis://127.0.0.1:${port}`;
  let child;
  let exited;

  async function up() {
    const place = ['--bind', '127.0.0.1', '--port', String(port), '--save', ''];
    child = spawn(findProgram('redis')!, [...place, ...flags]);
    exited = once(child, 'exit');
    let output = '';
    child.stdout.on('data', (chunk) => (output += chunk));
    await until(() => output.includes('Ready to accept'));
  }

  await up();
  return {
    url,
    /** Brings it back after `down`, empty, on the same port. */
    up,
    async down() {
      child.kill('SIGKILL');
      await exited;
    },
    signal: (name) => child.kill(name),
    pid: () => child.pid,
    async command(name, ...args) {
      const client = new Redis(url);
      try {
        return await client.call(name, ...args);
      } finally {
        client.disconnect();
      }
    },
  };
}

/** Resolves once each of these processes counts them all, and no others, as its fleet. */
export function united(...servers: { url: string }[]) {
  return until(async () => {
    const all = await Promise.all(servers.map(metricsOf));
    return all.every((metrics) => metrics.coinop_fleet_processes === servers.length);
  });
}

/** Processes that share a Redis and a data folder. */
export async function startFleet() {
  const redis = await startRedis();
  const data = scratchFolder();
  const servers: TestServer[] = [];
  return {
    redis,
    data,
    async add(flags: string[] = [], options = {}) {
      const port = await freePort();
      const joining = ['--redis', redis.url, '--public-address', `127.0.0.1:${port}`];
      const server = await startServer({ port, data, flags: [...joining, ...flags], ...options });
      servers.push(server);
      return server;
    },
    /** The process that a player's socket went to. */
    hostOf: (player) =>
      servers.find(({ port }) => player.connection.transport.ws.url.includes(`:${port}/`))!,
    async stop() {
      await Promise.all([...servers.map((server) => server.stop()), redis.down()]);
      rmSync(data, { recursive: true, force: true });
      // Whatever the test did to the fleet, nothing in it may go unhandled.
      for (const server of servers) expect(server.output()).not.toMatch(/"level":[56]0|^[^{\n]/m);
    },
  };
}

type Fleet = Awaited<ReturnType<typeof startFleet>>;

/** Starting is what takes CPU, so concurrent tests take turns at it. */
let lastStart: Promise<unknown> = Promise.resolve();

/** A test body with a Redis and two processes of its own. */
export function withFleet(
  flags: string[],
  body: (a: TestServer, b: TestServer, fleet: Fleet) => Promise<unknown>,
) {
  return async () => {
    const fleet = await startFleet();
    try {
      const start = lastStart.then(() => Promise.all([fleet.add(flags), fleet.add(flags)]));
      lastStart = start.catch(() => {});
      const [a, b] = await start;
      await united(a, b);
      await body(a, b, fleet);
    } finally {
      await fleet.stop();
    }
  };
}
