import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const POLL_MS = 20;
const MAX_CONNECTIONS = 8192;

interface Setup {
  program: string;
  /** The text of deploy/nginx.conf. */
  site: string;
  port: number;
  processPorts: number[];
}

/** As an operator would edit it: each list names these ports. */
function edited({ site, port, processPorts }: Setup): string {
  const repeated = (line: string) =>
    processPorts.map((each, at) => line.replace(/^ +1 /, `${at + 1} `).replace('2571', `${each}`));
  return site
    .replace(/^.*:2572\b.*\n/gm, '')
    .replace(/^.*:2571\b.*\n/gm, (line) => repeated(line).join(''))
    .replace('listen 8080', `listen 127.0.0.1:${port}`);
}

/** In one process, on loopback. `askedLog` gets a line for each request that it passes on. */
export async function startNginx(setup: Setup) {
  const folder = mkdtempSync(join(tmpdir(), 'coinop-'));
  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi']
    .map((kind) => `${kind}_temp_path ${kind};`)
    .join(' ');
  writeFileSync(
    join(folder, 'nginx.conf'),
    `daemon off; master_process off; pid nginx.pid; events { worker_connections ${MAX_CONNECTIONS}; }
     http {
       log_format asked $upstream_addr; access_log asked.log asked;
       ${temporary} ${edited(setup)}
     }`,
  );
  const child = spawn(setup.program, ['-p', folder, '-c', 'nginx.conf', '-e', 'error.log']);
  const exited = once(child, 'exit');
  const url = `http://127.0.0.1:${setup.port}`;
  while (!(await fetch(`${url}/process/0/`).catch(() => false))) {
    if (await Promise.race([exited, sleep(POLL_MS)])) throw new Error('nginx did not start.');
  }
  return {
    url,
    pid: child.pid,
    askedLog: join(folder, 'asked.log'),
    async stop() {
      child.kill('SIGKILL');
      await exited;
      rmSync(folder, { recursive: true });
    },
  };
}
