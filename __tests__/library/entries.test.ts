import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import ts from 'typescript';
import { ROOT } from '../support/server.ts';
import { linkedProject } from './project.ts';

// Once released, a name can only be added here.
const VALUES = {
  coinop: `Button TURN angle atan2 axis button clamp cos defineGame dropIn duel fixed flag itemAt length
    listOf modulo oneOf pad perSeat random randomInt randomSeed rounds series sin stick text whole wrapAngle wrapSigned`,
  'coinop/server': 'NEW_RATING createArcade rate winChance',
  'coinop/client': 'ConnectError SEAT_COLOURS canvasView connect openReplay startPage',
  'coinop/testing': 'checkGame lintRules startMatch',
};

const { exports: entries } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
let project;
beforeAll(async () => (project = await linkedProject()));
afterAll(() => project.remove());

const evaluate = (code) =>
  execFileSync(process.execPath, ['--input-type=module', '-e', code], {
    cwd: project.root,
    encoding: 'utf8',
  }).trim();

test.each(Object.entries(VALUES))('%s loads in Node, with just these values', (entry, names) => {
  const found = evaluate(`console.log(Object.keys(await import('${entry}')).join(' '))`);
  expect(found.split(' ')).toEqual(names.split(/\s+/));
});

test('nothing else can be reached but package.json', () => {
  const codeOf = (path) =>
    evaluate(
      `try { import.meta.resolve('${path}'); console.log('ok') } catch (e) { console.log(e.code) }`,
    );
  expect(codeOf('coinop/package.json')).toBe('ok');
  expect(codeOf('coinop/dist/node/engine/match.js')).toBe('ERR_PACKAGE_PATH_NOT_EXPORTED');
  expect(Object.keys(entries)).toHaveLength(5);
});

test('each export, types too, has a doc comment and is in the manual', () => {
  const files = Object.values<{ types?: string }>(entries).flatMap(({ types }) =>
    types ? join(ROOT, types) : [],
  );
  const program = ts.createProgram(files, {
    module: ts.ModuleKind.NodeNext,
    types: [],
    noLib: true,
  });
  const checker = program.getTypeChecker();
  const manual = ['definition', 'server', 'client', 'testing']
    .map((page) => readFileSync(join(ROOT, `docs/${page}.md`), 'utf8'))
    .join();
  const exported = files.flatMap((file) =>
    checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file))),
  );
  const namesOf = (isWanted) => exported.filter(isWanted).map(({ name }) => name);
  expect(exported.length).toBeGreaterThan(60);
  expect(
    namesOf((each) => checker.getAliasedSymbol(each).getDocumentationComment(checker).length === 0),
  ).toEqual([]);
  expect(namesOf(({ name }) => !new RegExp(`\`${name}\\b`).test(manual))).toEqual([]);
});

test('the client for any renderer is at most 60 kB gzipped, without Babylon or the page', async () => {
  const page = `import { connect, openReplay, canvasView } from 'coinop/client';
    import game from './game.ts';
    Object.assign(window, { connect, openReplay, canvasView, game });`;
  writeFileSync(join(project.root, 'src/page.ts'), page);
  expect(await project.coinop('build')).toMatchObject({ code: 0, err: '' });

  const built = join(project.root, 'dist/page');
  const html = readFileSync(join(built, 'index.html'), 'utf8');
  const loaded = readdirSync(join(built, 'assets')).filter((name) => html.includes(`/${name}"`));
  const code = loaded.map((name) => readFileSync(join(built, 'assets', name), 'utf8')).join();
  expect(code).toContain('matchmake');
  expect(code).not.toMatch(/babylon|lobby/i);
  expect(loaded.filter((name) => !name.endsWith('.js'))).toEqual([]);
  expect(gzipSync(code).length).toBeLessThanOrEqual(60_000);
});
