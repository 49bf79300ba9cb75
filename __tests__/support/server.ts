import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { globalAgent } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Client } from 'colyseus.js';
import { until } from './wait.ts';

// colyseus.js gives a request up when Node's agent times out, which a loaded machine can outlast.
globalAgent.options.timeout = 60_000;

export const ROOT = join(__dirname, '../..');
/** `COINOP_TEST_CLI` points the tests at another build, such as a release. */
export const CLI = process.env.COINOP_TEST_CLI ?? join(ROOT, 'dist/node/server/cli.js');
/** A flag for Node: see patient.js. */
export const patienceIn = (checkout = ROOT) =>
  `--import=${pathToFileURL(join(checkout, '__tests__/support/patient.js')).href}`;
export const ADMIN_PASSWORD = 'test password';

export { freePort } from '../../loadtest/support/free-port.ts';

export function scratchFolder() {
  return mkdtempSync(join(tmpdir(), 'coinop-'));
}

interface ServerOptions {
  flags?: string[];
  /** A folder that outlives this server. Without it, one is made and removed. */
  data?: string;
  port?: number;
  env?: Record<string, string>;
  nodeFlags?: string[];
  /** The folder of a project, whose games it then serves. */
  cwd?: string;
  /** Another copy of the `coinop` command than this checkout's. */
  cli?: string;
  /** Without it, this checkout's server is slow to see silence or overload: see patient.js. */
  isStrict?: boolean;
}

/** The built `coinop serve` in a process of its own. Per-address limits are off unless asked for. */
export async function startServer(options: ServerOptions = {}) {
  const { flags = [], port = 0, env, nodeFlags = [], cli = CLI } = options;
  const data = options.data ?? scratchFolder();
  const patience = options.isStrict || cli !== CLI ? [] : [patienceIn()];
  const child = spawn(
    process.execPath,
    [...nodeFlags, ...patience, cli, 'serve', '--port', String(port), '--data', data, ...flags],
    {
      cwd: options.cwd,
      env: { COINOP_ADMIN_PASSWORD: ADMIN_PASSWORD, COINOP_IP_LIMIT: '0', ...env },
    },
  );
  let output = '';
  child.stdout.on('data', (chunk) => (output += chunk));
  child.stderr.on('data', (chunk) => (output += chunk));
  const exited = once(child, 'close').then(([code]) => code);
  let hasExited = false;
  child.once('close', () => (hasExited = true));

  const url = await until(() => {
    if (hasExited) throw new Error(`The server stopped:\n${output}`);
    return /Play at (http:\/\/[\d.]+:\d+)\D/.exec(output)?.[1];
  }).catch((error) => {
    child.kill('SIGKILL');
    throw error;
  });

  return {
    url,
    port: Number(new URL(url).port),
    data,
    process: child,
    /** Resolves with the exit code. */
    exited,
    output: () => output,
    client: new Client(url),
    json: async (path) => (await fetch(url + path)).json(),
    async stop() {
      child.kill('SIGKILL');
      await exited;
      if (!options.data) rmSync(data, { recursive: true, force: true });
    },
  };
}

export type TestServer = Awaited<ReturnType<typeof startServer>>;

/** A test body with a server of its own. */
export function withServer(options: ServerOptions, body: (server: TestServer) => Promise<unknown>) {
  return async () => {
    const server = await startServer(options);
    try {
      await body(server);
    } finally {
      await server.stop();
    }
  };
}
