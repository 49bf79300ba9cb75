import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { promisify } from 'node:util';
import { until } from './wait.ts';

export const INSTALL_TIMEOUT_MS = 600_000;

const env = {
  ...process.env,
  NO_COLOR: '1',
  npm_config_prefer_offline: 'true',
  npm_config_audit: 'false',
  npm_config_fund: 'false',
};

/** Rejects with all that the command has printed, unless it succeeds. */
export function run(cwd: string, command: string, ...args: string[]) {
  return promisify(execFile)(command, args, { cwd, env }).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });
}

/** Runs a script of npm that serves, for as long as `body` takes. */
export async function whileServing(
  cwd: string,
  args: string[],
  body: (server: { url: string; output: () => string }) => Promise<unknown>,
) {
  const npm = spawn('npm', args, { cwd, env: { ...env, PORT: '0' }, detached: true });
  const closed = once(npm, 'close');
  let output = '';
  for (const stream of [npm.stdout, npm.stderr]) stream.on('data', (chunk) => (output += chunk));
  try {
    const url = await until(() => {
      if (npm.exitCode !== null) throw new Error(output);
      return /Play at (http:\/\/[\d.]+:\d+)\D/.exec(output)?.[1];
    }, INSTALL_TIMEOUT_MS);
    await body({ url, output: () => output });
  } finally {
    if (npm.exitCode === null) process.kill(-npm.pid, 'SIGKILL');
    await closed;
  }
}
