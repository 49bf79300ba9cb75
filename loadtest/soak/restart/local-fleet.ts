import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { atExit } from '../../support/at-exit.ts';
import { freePort } from '../../support/free-port.ts';
import { scratchFolder, type ServerProcess, startServer } from '../../support/server-process.ts';

export async function startRedis() {
  const port = String(await freePort());
  const child = spawn('redis-server', ['--bind', '127.0.0.1', '--port', port, '--save', '']);
  const stop = () => child.kill('SIGKILL');
  atExit(stop);
  await once(child, 'spawn').catch(() => {
    throw new Error('This needs redis-server on the PATH. The soak’s `--parts churn` does not.');
  });
  for await (const line of createInterface(child.stdout)) {
    if (line.includes('Ready to accept')) return { url: `redis://127.0.0.1:${port}`, stop };
  }
  throw new Error('redis-server stopped as it started.');
}

/** Processes on loopback, with a Redis and a data folder of their own. `script` starts them. */
export async function startLocalFleet(size: number, flags: string[], script?: URL) {
  const redis = await startRedis();
  const data = scratchFolder();
  /** Every process so far, replaced ones too. */
  const started: ServerProcess[] = [];

  async function start(port: number, script?: URL): Promise<ServerProcess> {
    const joining = ['--redis', redis.url, '--public-address', `127.0.0.1:${port}`];
    const server = await startServer({ port, data, flags: [...joining, ...flags], script });
    started.push(server);
    return server;
  }

  while (started.length < size) await start(await freePort(), script);
  return {
    data,
    started,
    /** Stops a process, and starts this build on its port. */
    async replace(server: ServerProcess) {
      await server.stop('SIGTERM');
      return start(Number(server.url.port));
    },
    async stop() {
      const exitCodes = await Promise.all(started.map((server) => server.stop('SIGINT')));
      redis.stop();
      return exitCodes;
    },
  };
}
