import { type ChildProcess, execFile, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, readdirSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import pg from 'pg';
import { freePort } from '../support/free-port.ts';

const LOOPBACK = '127.0.0.1';
/** Debian keeps PostgreSQL's programs off the PATH. */
const DEBIAN_ROOT = '/usr/lib/postgresql';
const POLL_MS = 20;

/** Who to run a database server as. PostgreSQL refuses to run as root. */
export function unprivilegedUser() {
  if (process.getuid?.() !== 0) return undefined;
  const id = (flag: string) => Number(execFileSync('id', [flag, 'nobody']));
  return { uid: id('-u'), gid: id('-g') };
}

/** Runs one statement on a connection of its own, and returns the rows. */
export async function queryPostgres(url: string, text: string): Promise<unknown[]> {
  const client = new pg.Client(url).on('error', () => {});
  await client.connect();
  try {
    return (await client.query(text)).rows as unknown[];
  } finally {
    await client.end();
  }
}

/** A PostgreSQL in a temporary folder, on a free loopback port and on a socket in that folder. */
export async function startScratchPostgres(serverFlags: string[] = []) {
  const programs = programFolder();
  const folder = mkdtempSync(join(tmpdir(), 'coinop-'));
  const user = unprivilegedUser();
  if (user) chownSync(folder, user.uid, user.gid);
  const options = { ...user, cwd: folder };
  const initFlags = ['--username=coinop', '--auth=trust', '--encoding=UTF8', '--no-locale'];
  await promisify(execFile)(join(programs, 'initdb'), [folder, '--no-sync', ...initFlags], options);

  const port = await freePort();
  const urlOf = (database: string) => `postgres://coinop:hunter2@${LOOPBACK}:${port}/${database}`;
  const flags = ['-D', folder, '-h', LOOPBACK, '-p', String(port), '-k', folder, ...serverFlags];
  let child: ChildProcess;
  let exited: Promise<unknown>;
  let databases = 0;

  async function up() {
    child = spawn(join(programs, 'postgres'), flags, { ...options, stdio: 'ignore' });
    exited = once(child, 'exit');
    while (!(await queryPostgres(urlOf('postgres'), 'select 1').catch(() => false))) {
      if (child.exitCode !== null || child.killed) throw new Error('PostgreSQL did not start.');
      await sleep(POLL_MS);
    }
  }

  async function down() {
    child.kill('SIGQUIT');
    await exited;
  }

  await up();
  return {
    folder,
    port,
    /** Makes an empty database and returns its URL. */
    async createDatabase() {
      const name = `scratch_${++databases}`;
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

function programFolder(): string {
  const versions = existsSync(DEBIAN_ROOT) ? readdirSync(DEBIAN_ROOT) : [];
  const initdb = [
    ...(process.env.PATH ?? '').split(delimiter),
    ...versions.map((version) => join(DEBIAN_ROOT, version, 'bin')),
  ]
    .map((folder) => join(folder, 'initdb'))
    .find(existsSync);
  if (!initdb) throw new Error('This needs PostgreSQL: sudo apt-get install postgresql');
  return dirname(realpathSync(initdb));
}
