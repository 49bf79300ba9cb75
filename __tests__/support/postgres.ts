import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DelayProxy, type LinkConditions } from '../../loadtest/delay-proxy.ts';
import {
  queryPostgres,
  startScratchPostgres,
  unprivilegedUser,
} from '../../loadtest/store/scratch-postgres.ts';
import { findProgram } from './programs.ts';
import { freePort } from './server.ts';
import { until } from './wait.ts';

export { queryPostgres };

/** A PostgreSQL of its own that never flushes to disk. Use it inside `describeWith('postgres')`. */
export const startPostgres = () => startScratchPostgres(['-F']);

export type TestPostgres = Awaited<ReturnType<typeof startPostgres>>;

const onPort = (url: string, port) => Object.assign(new URL(url), { port }).href;

/** A link to a database that can be slowed, silenced or cut, and the URL that goes through it. */
export async function startRelay(url: string, conditions?: LinkConditions) {
  const relay = await DelayProxy.start(Number(new URL(url).port), conditions);
  return { relay, url: onPort(url, new URL(relay.url).port) };
}

/** PgBouncer in transaction mode before one database. Use it inside `describeWith('pgbouncer')`. */
export async function startPgBouncer(postgres: TestPostgres, databaseUrl: string) {
  const port = await freePort();
  const file = join(postgres.folder, 'pgbouncer.ini');
  writeFileSync(
    file,
    `[databases]
* = host=127.0.0.1 port=${postgres.port} user=coinop
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = ${port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
default_pool_size = 2
`,
  );
  const child = spawn(findProgram('pgbouncer')!, [file], {
    ...unprivilegedUser(),
    stdio: 'ignore',
  });
  const exited = once(child, 'exit');
  const url = onPort(databaseUrl, port);
  await until(() => queryPostgres(url, 'select 1').catch(() => false));
  return { url, stop: () => (child.kill('SIGKILL'), exited) };
}

/** Makes a self-signed certificate for `localhost`. Use it inside `describeWith('openssl')`. */
export function selfSigned(folder: string, name: string) {
  const [certificate, key] = [join(folder, `${name}.crt`), join(folder, `${name}.key`)];
  const request =
    'req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=localhost';
  execFileSync('openssl', [...request.split(' '), '-out', certificate, '-keyout', key], {
    stdio: 'ignore',
  });
  const user = unprivilegedUser();
  if (user) chownSync(key, user.uid, user.gid);
  return certificate;
}
