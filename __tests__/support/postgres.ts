import { execFile, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import pg from 'pg';
import { findProgram } from './programs.ts';
import { freePort, scratchFolder } from './server.ts';
import { until } from './wait.ts';

/** PostgreSQL refuses to run as root. */
function unprivileged() {
  if (process.getuid?.() !== 0) return undefined;
  const id = (flag) => Number(execFileSync('id', [flag, 'nobody']));
  return { uid: id('-u'), gid: id('-g') };
}

/** Runs one statement on a connection of its own, and returns the rows. */
export async function queryPostgres(url: string, text: string) {
  const client = new pg.Client(url);
  client.on('error', () => {});
  await client.connect();
  try {
    return (await client.query(text)).rows;
  } finally {
    await client.end();
  }
}

/** A PostgreSQL of its own on a free loopback port. Use it inside `describeWith('postgres')`. */
export async function startPostgres() {
  const initdb = findProgram('postgres')!;
  const folder = scratchFolder();
  const user = unprivileged();
  if (user) chownSync(folder, user.uid, user.gid);
  const options = { ...user, cwd: folder };
  const initFlags = ['--username=coinop', '--auth=trust', '--encoding=UTF8', '--no-locale'];
  await promisify(execFile)(initdb, [folder, '--no-sync', ...initFlags], options);

  const port = await freePort();
  const urlOf = (database) => `postgres://coinop:hunter2@127.0.0.1:${port}/${database}`;
  const flags = ['-D', folder, '-h', '127.0.0.1', '-p', String(port), '-k', '', '-F'];
  let child;
  let exited;
  let databases = 0;

  async function up() {
    child = spawn(join(dirname(initdb), 'postgres'), flags, { ...options, stdio: 'ignore' });
    exited = once(child, 'exit');
    await until(() => queryPostgres(urlOf('postgres'), 'select 1').catch(() => false));
  }

  async function down() {
    child.kill('SIGQUIT');
    await exited;
  }

  await up();
  return {
    /** Makes an empty database and returns its URL. */
    async createDatabase() {
      const name = `test_${++databases}`;
      await queryPostgres(urlOf('postgres'), `create database ${name}`);
      return urlOf(name);
    },
    /** Stops it abruptly, as a crash would. `up` brings it back with its data, on the same port. */
    down,
    up,
    async stop() {
      await down();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

export type TestPostgres = Awaited<ReturnType<typeof startPostgres>>;
