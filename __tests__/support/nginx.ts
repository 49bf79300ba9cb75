import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { findProgram } from './programs.ts';
import { ROOT, scratchFolder } from './server.ts';
import { until } from './wait.ts';

/** deploy/nginx.conf as an operator would edit it: each list names these ports. */
function siteFor(port, processPorts) {
  const repeated = (line) =>
    processPorts.map((each, index) => line.replace(/^ +1 /, `${index + 1} `).replace('2571', each));
  return readFileSync(join(ROOT, 'deploy/nginx.conf'), 'utf8')
    .replace(/^.*:2572\b.*\n/gm, '')
    .replace(/^.*:2571\b.*\n/gm, (line) => repeated(line).join(''))
    .replace('listen 8080', `listen 127.0.0.1:${port}`);
}

/** Use it inside `describeWith('nginx')`. */
export async function startNginx(port, processPorts) {
  const folder = scratchFolder();
  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi']
    .map((kind) => `${kind}_temp_path ${kind};`)
    .join(' ');
  writeFileSync(
    join(folder, 'nginx.conf'),
    `daemon off; master_process off; pid nginx.pid; events {}
     http {
       log_format asked $upstream_addr; access_log asked.log asked;
       ${temporary} ${siteFor(port, processPorts)}
     }`,
  );
  const child = spawn(findProgram('nginx')!, ['-p', folder, '-c', 'nginx.conf', '-e', 'error.log']);
  const exited = once(child, 'exit');
  const url = `http://127.0.0.1:${port}`;
  await until(() => fetch(`${url}/process/0/`).catch(() => false));
  return {
    url,
    /** How many requests it has passed to the process on that port. */
    timesAsked: (processPort) =>
      readFileSync(join(folder, 'asked.log'), 'utf8').split(new RegExp(`:${processPort}\\b`))
        .length - 1,
    async stop() {
      child.kill('SIGKILL');
      await exited;
      rmSync(folder, { recursive: true });
    },
  };
}
