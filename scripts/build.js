// Builds the server and the page. With --if-needed it first installs what is missing and skips
// what is up to date, so that `npm start` and `npm test` work as the first command in a clone.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

const TARGETS = [
  {
    name: 'server',
    output: 'dist/node',
    sources: [
      'engine',
      'games',
      'cli',
      'schema',
      'rooms',
      'server',
      'loadtest',
      'client',
      'tsconfig.build.json',
    ],
    command: 'node node_modules/typescript/bin/tsc -p tsconfig.build.json',
  },
  {
    name: 'page',
    output: 'dist/client',
    sources: ['engine', 'games', 'schema', 'client', 'vite.config.js', 'package-lock.json'],
    command: 'node node_modules/vite/bin/vite.js build --logLevel warn',
  },
];

function run(command) {
  // Output goes to stderr, which keeps stdout clean for `npm pack --json`.
  const { status } = spawnSync(command, { shell: true, stdio: ['ignore', 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

function lastChangeMs(path) {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) return 0;
  const children = stats.isDirectory() ? readdirSync(path) : [];
  return Math.max(stats.mtimeMs, ...children.map((child) => lastChangeMs(join(path, child))));
}

function isInstalled() {
  const tools = ['typescript', 'vite', 'jest'];
  return (
    tools.every((tool) => existsSync(join('node_modules', tool))) &&
    lastChangeMs('node_modules/.package-lock.json') >= lastChangeMs('package-lock.json')
  );
}

const onlyIfNeeded = process.argv.includes('--if-needed');
if (onlyIfNeeded && !isInstalled()) {
  console.error('Installing dependencies…');
  run('npm ci --include=dev --ignore-scripts');
}

for (const { name, output, sources, command } of TARGETS) {
  const stamp = join(output, '.built');
  if (onlyIfNeeded && lastChangeMs(stamp) > Math.max(...sources.map(lastChangeMs))) continue;
  console.error(`Building the ${name}…`);
  rmSync(output, { recursive: true, force: true });
  run(command);
  writeFileSync(stamp, '');
}
