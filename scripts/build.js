// Builds the server and the page. With --if-needed it first installs what is missing and skips
// what is up to date, so that `npm start` and `npm test` work as the first command in a clone.
import { spawnSync } from 'node:child_process';
import {
  cpSync,
  existsSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

const STAMP = '.built';
const VITE = 'node node_modules/vite/bin/vite.js build --logLevel warn';
const TARGETS = [
  {
    name: 'server',
    output: 'dist/node',
    sources: [
      'engine',
      'games',
      'cli',
      'flags',
      'schema',
      'rooms',
      'server',
      'loadtest',
      'client',
      'testing',
      'tsconfig.build.json',
    ],
    command: (folder) =>
      `node node_modules/typescript/bin/tsc -p tsconfig.build.json --outDir ${folder}`,
    finish(folder) {
      copyPageFiles(folder);
      run(`${VITE} client/admin --outDir ../../${folder}/admin`);
    },
  },
  {
    name: 'page',
    output: 'dist/client',
    sources: [
      'engine',
      'games',
      'schema',
      'client',
      'cli/project',
      'vite.config.js',
      'package-lock.json',
    ],
    command: (folder) => `${VITE} --outDir ../${folder}`,
  },
];

/** A project builds its own page from our modules, and `tsc` leaves out all but those. */
function copyPageFiles(folder) {
  const filter = (path) => !/\.ts$|^client[\\/](admin|games|index\.html)/.test(path);
  cpSync('client', join(folder, 'client'), { recursive: true, filter });
}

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

const packagesIn = (lockfile) =>
  existsSync(lockfile) ? JSON.parse(readFileSync(lockfile, 'utf8')).packages : {};

function isInstalled() {
  const installed = packagesIn('node_modules/.package-lock.json');
  return Object.entries(packagesIn('package-lock.json')).every(
    ([path, { version, optional }]) =>
      path === '' || optional || installed[path]?.version === version,
  );
}

const onlyIfNeeded = process.argv.includes('--if-needed');
if (onlyIfNeeded && !isInstalled()) {
  console.error('Installing dependencies…');
  run('npm ci --include=dev --ignore-scripts');
}

for (const { name, output, sources, command, finish } of TARGETS) {
  const isFresh = () => lastChangeMs(join(output, STAMP)) > Math.max(...sources.map(lastChangeMs));
  if (onlyIfNeeded && isFresh()) continue;
  console.error(`Building the ${name}…`);
  // Built aside, so that a failed build leaves the last one, and no server starts on half of one.
  const next = `${output}.next`;
  rmSync(next, { recursive: true, force: true });
  run(command(next));
  finish?.(next);
  writeFileSync(join(next, STAMP), '');
  rmSync(output, { recursive: true, force: true });
  renameSync(next, output);
}
