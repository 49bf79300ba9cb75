import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { startNginx as start } from '../../loadtest/support/nginx.ts';
import { findProgram } from './programs.ts';
import { ROOT } from './server.ts';

/** Use it inside `describeWith('nginx')`. */
export async function startNginx(port, processPorts) {
  const site = readFileSync(join(ROOT, 'deploy/nginx.conf'), 'utf8');
  const nginx = await start({ program: findProgram('nginx'), site, port, processPorts });
  return {
    ...nginx,
    /** How many requests it has passed to the process on that port. */
    timesAsked: (processPort) =>
      readFileSync(nginx.askedLog, 'utf8').split(new RegExp(`:${processPort}\\b`)).length - 1,
  };
}
