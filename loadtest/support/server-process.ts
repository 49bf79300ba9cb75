import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Duplex, Readable } from 'node:stream';
import { fileURLToPath } from 'node:url';
import { atExit } from './at-exit.ts';
import type { Questions } from './probe.ts';

export const CLI = new URL('../../server/cli.js', import.meta.url);
const PROBE = new URL('./probe.js', import.meta.url);
const NODE_FLAGS = ['--expose-gc', '--disable-warning=ExperimentalWarning', `--import=${PROBE}`];

export interface ServerOptions {
  /** For `coinop serve`. Per-address limits are off unless these set them. */
  flags?: string[];
  nodeFlags?: string[];
  /** Another program to run in its place. It must print `Play at URL`. */
  script?: URL;
  /** Without these, a free port and a new folder. */
  port?: number;
  data?: string;
}

export interface ServerProcess {
  url: URL;
  /** The folder of its SQLite file. */
  data: string;
  adminPassword: string;
  /** Its lines of output so far. */
  log: string[];
  /** Resolves with its exit code, or the signal that ended it. */
  exited: Promise<number | string>;
  stop(signal: NodeJS.Signals): Promise<number | string>;
  /** Asks the probe inside it, one question at a time. */
  ask<Name extends keyof Questions>(
    name: Name,
    ...argument: Parameters<Questions[Name]>
  ): Promise<Awaited<ReturnType<Questions[Name]>>>;
}

/** A folder that is removed when this process exits. */
export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'coinop-'));
  atExit(() => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  return folder;
}

/** Starts the built server on loopback. It does not outlive this process. */
export async function startServer(options: ServerOptions): Promise<ServerProcess> {
  const { flags = [], nodeFlags = [], script = CLI, port = 0, data = scratchFolder() } = options;
  const adminPassword = randomUUID();
  const serve = [fileURLToPath(script), 'serve', '--port', String(port), '--data', data, ...flags];
  const child = spawn(process.execPath, [...NODE_FLAGS, ...nodeFlags, ...serve], {
    // Nothing is inherited, so no setting can point it at a real database or fleet.
    env: { COINOP_IP_LIMIT: '0', COINOP_ADMIN_PASSWORD: adminPassword },
    stdio: ['ignore', 'pipe', 'inherit', 'pipe'],
  });
  atExit(() => child.kill('SIGKILL'));
  const exited = once(child, 'close').then(([code, signal]) => (signal ?? code) as string | number);

  const log: string[] = [];
  const listening = new Promise<URL>((resolve) => {
    createInterface(child.stdout as Readable).on('line', (line) => {
      log.push(line);
      const address = /Play at (\w+:\/\/[\d.:]+)/.exec(line)?.[1];
      if (address) resolve(new URL(address));
    });
  });

  const pipe = child.stdio[3] as Duplex;
  // A broken pipe means that the server has stopped, which `exited` reports.
  const answers = createInterface(pipe).on('error', () => {});
  const ask: ServerProcess['ask'] = async (...question) => {
    pipe.write(`${JSON.stringify(question)}\n`);
    const line = await new Promise<string>((resolve) => answers.once('line', resolve));
    return JSON.parse(line) as never;
  };
  const stop: ServerProcess['stop'] = (signal) => {
    child.kill(signal);
    return exited;
  };

  const url = await Promise.race([listening, failOnExit({ exited, log })]);
  return { url, data, adminPassword, log, exited, ask, stop };
}

/** Runs `work` beside a server, on a free port and with a database of its own. */
export async function withServer<Value>(
  options: ServerOptions,
  work: (server: ServerProcess) => Promise<Value>,
): Promise<Value> {
  const server = await startServer(options);
  try {
    return await Promise.race([work(server), failOnExit(server)]);
  } finally {
    await server.stop('SIGKILL');
  }
}

/** The lines that it logged as errors or as fatal. */
export const errorsOf = ({ log }: ServerProcess) =>
  log.filter((line) => /^\{"level":[56]0,/.test(line));

async function failOnExit({ exited, log }: Pick<ServerProcess, 'exited' | 'log'>): Promise<never> {
  throw new Error(`The server stopped (${await exited}). ${log.at(-1) ?? ''}`);
}
