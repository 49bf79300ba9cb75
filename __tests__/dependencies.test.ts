import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './support/server.ts';

const read = (path) => readFileSync(join(ROOT, path), 'utf8');
const { dependencies } = JSON.parse(read('package.json'));
const locked = JSON.parse(read('package-lock.json')).packages;

// Whoever installs our package does not get our lockfile, and we rely on Colyseus's insides.
test.each(Object.keys(dependencies).filter((name) => name.includes('colyseus')))(
  '%s is pinned to the version that is tested',
  (name) => {
    const version = dependencies[name].replace(/^npm:.+@/, '');
    expect(version).toBe(locked[`node_modules/${name}`].version);
  },
);

test('every dependency is imported', () => {
  const built = readdirSync(join(ROOT, 'dist/node'), { recursive: true })
    .filter((path) => path.endsWith('.js'))
    .map((path) => read(join('dist/node', path)))
    .join('\n');
  const peersOfColyseus = Object.keys(locked['node_modules/colyseus'].peerDependencies);
  const isImported = (name) => new RegExp(`(from |import\\()'${name}['/]`).test(built);
  // Our declarations need the types of what they import.
  const unused = Object.keys(dependencies).filter(
    (name) => !isImported(name.replace('@types/', '')),
  );
  expect(unused.filter((name) => !peersOfColyseus.includes(name))).toEqual([]);
});

test('the lockfile names no registry, so it installs from whichever one is configured', () => {
  expect(Object.values(locked).filter((entry) => entry.resolved)).toEqual([]);
});
