import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { constants, tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Duplex, Readable } from 'node:stream';
import { fileURLToPath } from 'node:url';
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
}

export interface ServerProcess {
  url: URL;
  /** The folder of its SQLite file. */
  data: string;
  adminPassword: string;
  /** Its lines of output so far. */
  log: string[];
  /** Asks the probe inside it, one question at a time. */
  ask<Name extends keyof Questions>(
    name: Name,
    ...argument: Parameters<Questions[Name]>
  ): Promise<Awaited<ReturnType<Questions[Name]>>>;
}

/** Runs `work` beside the built server, on a free loopback port and with a database of its own. */
export async function withServer<Value>(
  { flags = [], nodeFlags = [], script = CLI }: ServerOptions,
  work: (server: ServerProcess) => Promise<Value>,
): Promise<Value> {
  const data = mkdtempSync(join(tmpdir(), 'coinop-'));
  const adminPassword = randomUUID();
  const serve = [fileURLToPath(script), 'serve', '--port', '0', '--data', data, ...flags];
  const child = spawn(process.execPath, [...NODE_FLAGS, ...nodeFlags, ...serve], {
    // Nothing is inherited, so no setting can point it at a real database or fleet.
    env: { COINOP_IP_LIMIT: '0', COINOP_ADMIN_PASSWORD: adminPassword },
    stdio: ['ignore', 'pipe', 'inherit', 'pipe'],
  });
  const closed = once(child, 'close');
  const cleanUp = () => {
    child.kill('SIGKILL');
    rmSync(data, { recursive: true, force: true, maxRetries: 3 });
  };
  const interrupt = () => process.exit(128 + constants.signals.SIGINT);
  process.once('exit', cleanUp).once('SIGINT', interrupt);

  const log: string[] = [];
  const stopped = closed.then(([code, signal]): never => {
    throw new Error(`The server stopped (${signal ?? code}). ${log.at(-1) ?? ''}`);
  });
  const listening = new Promise<URL>((resolve) => {
    createInterface(child.stdout as Readable).on('line', (line) => {
      log.push(line);
      const address = /Play at (\w+:\/\/[\d.:]+)/.exec(line)?.[1];
      if (address) resolve(new URL(address));
    });
  });

  const pipe = child.stdio[3] as Duplex;
  // A broken pipe means that the server has stopped, which `stopped` reports.
  const answers = createInterface(pipe).on('error', () => {});
  const ask: ServerProcess['ask'] = async (...question) => {
    pipe.write(`${JSON.stringify(question)}\n`);
    const line = await new Promise<string>((resolve) => answers.once('line', resolve));
    return JSON.parse(line) as never;
  };

  try {
    const working = listening.then((url) => work({ url, data, adminPassword, log, ask }));
    return await Promise.race([working, stopped]);
  } finally {
    child.kill('SIGKILL');
    await closed;
    cleanUp();
    process.off('exit', cleanUp).off('SIGINT', interrupt);
  }
}
