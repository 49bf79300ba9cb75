import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { coinopIn } from '../cli/run-cli.ts';
import { scratchFolder, withServer } from '../support/server.ts';
import { linkedProject } from './project.ts';

const scratch = scratchFolder();
const coinop = (...words) => coinopIn({ cwd: scratch, env: {} }, ...words);
const read = (...path) => readFileSync(join(scratch, ...path), 'utf8');
afterAll(() => rmSync(scratch, { recursive: true }));

test.each([
  ['sumo', 'sumo', 'Sumo'],
  ['games/Ring-Out/', 'Ring-Out', 'Ring Out'],
  ['my second game', 'my_second_game', 'My second game'],
  ['ｓｕｍｏ２', 'sumo2', 'Sumo2'],
])('%s gets the game %s', async (folder, name, title) => {
  expect(await coinop('new', folder)).toMatchObject({
    code: 0,
    out: expect.stringContaining(name),
  });
  expect(read(folder, 'src/game.ts')).toContain(`name: '${name}'`);
  expect(read(folder, 'index.html')).toContain(`<title>${title}</title>`);
  expect(read(folder, '.gitignore')).toContain('node_modules');
  expect(JSON.parse(read(folder, 'package.json'))).toMatchObject({
    name: name.toLowerCase(),
    dependencies: { coinop: 'file:vendor/coinop.tgz' },
  });
  // The lint sees to it that Prettier would change nothing.
  for (const file of ['src/game.ts', 'src/draw.ts']) {
    expect(read(folder, file).trimEnd().split('\n').length).toBeLessThanOrEqual(120);
  }
});

test('an empty folder is filled, also from within', async () => {
  mkdirSync(join(scratch, 'here'));
  expect((await coinopIn({ cwd: join(scratch, 'here'), env: {} }, 'new', '.')).code).toBe(0);
  expect(read('here/src/game.ts')).toContain("name: 'here'");
});

test.each(['2048', 'ゲーム', "it's", 'queue', 'x'.repeat(33)])(
  '%s cannot name a game',
  async (folder) => {
    const { code, err } = await coinop('new', folder);
    expect([code, err]).toEqual([
      1,
      expect.stringContaining(`named after its folder, and "${folder}"`),
    ]);
    expect(existsSync(join(scratch, folder))).toBe(false);
  },
);

test('nothing is overwritten', async () => {
  mkdirSync(join(scratch, 'taken'));
  for (const file of ['taken/README.md', 'file']) writeFileSync(join(scratch, file), 'Mine');
  expect(await coinop('new', 'taken')).toMatchObject({
    code: 1,
    err: expect.stringContaining('not empty'),
  });
  expect(await coinop('new', 'file')).toMatchObject({
    code: 1,
    err: expect.stringContaining('is a file'),
  });
  expect([readdirSync(join(scratch, 'taken')), read('taken/README.md'), read('file')]).toEqual([
    ['README.md'],
    'Mine',
    'Mine',
  ]);
});

test.each(['dev', 'build'])('%s says so outside a project', async (command) => {
  expect(await coinop(command)).toMatchObject({
    code: 1,
    err: expect.stringContaining('no Coinop project'),
  });
});

test('a broken package.json stops only a project', async () => {
  mkdirSync(join(scratch, 'other'));
  const helpWith = (manifest) => {
    writeFileSync(join(scratch, 'other/package.json'), manifest);
    return coinopIn({ cwd: join(scratch, 'other'), env: {} }, 'loadtest', '--help');
  };
  expect((await helpWith('{ "dependencies": { "coinop": "1", }')).out).toContain('car_race');
  expect((await helpWith('{ "coinop": { "arcade": ')).err).toMatch(/Cannot read .*package\.json/);
});

test('a project is built again when its code has changed, and a fault in that is named', async () => {
  const project = await linkedProject();
  const edit = (file, from, to) => {
    const path = join(project.root, file);
    writeFileSync(path, readFileSync(path, 'utf8').replace(from, to));
  };
  const help = () => project.coinop('loadtest', '--help');
  try {
    expect((await help()).out).toContain('the game: sumo');
    edit('src/game.ts', "'sumo'", "'judo'");
    rmSync(join(project.root, 'index.html'));
    await withServer({ cwd: join(project.root, 'src') }, async (server) => {
      expect(await server.json('/api/games')).toMatchObject([
        { name: 'judo', seats: 4, rated: true },
      ]);
      // Without index.html, it is only a backend.
      expect((await fetch(server.url)).status).toBe(404);
    })();

    edit('src/game.ts', 'max: 4', 'max: 1');
    expect(await help()).toMatchObject({
      code: 1,
      err: expect.stringMatching(/its seats must[^]*src\/game\.ts:\d+/),
    });
    edit('src/game.ts', 'max: 1', 'max: 4');
    edit('src/arcade.ts', 'export default', 'export const arcade =');
    expect((await help()).err).toContain('must have "export default createArcade');
    edit('package.json', 'src/arcade.ts', 'src/gone.ts');
    expect((await help()).err).toContain('"coinop" must name a file that exists');
  } finally {
    project.remove();
  }
});
