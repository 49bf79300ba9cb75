import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import tseslint from 'typescript-eslint';

const SOURCE = [
  'engine',
  'games',
  'schema',
  'rooms',
  'server',
  'client',
  'loadtest',
  'flags',
  'cli',
  'testing',
];
const NETCODE_FILES = ['client/net/**', 'client/games/*/model.ts', 'client/games/*/model/**'];
const GAME_FOLDERS = ['car-race', 'grand-prix', 'spacewar', 'move-test', 'paddle-duel'];
const GAME_NAMES = GAME_FOLDERS.map((folder) => folder.replace('-', '_'));

/** Outside games/, only these may know of a particular game. */
const FILES_OF_GAMES = [
  `schema/{${GAME_FOLDERS}}.ts`,
  'rooms/{*Room,index}.ts',
  'client/{main.ts,games/**}',
  'loadtest/{replay-bench.ts,{games,bench,fleet,handover,netcode,overload,ranked,soak,store}/**}',
  'cli/**',
  // Database version 1 held only races.
  'server/storage/version-1.ts',
];

const folders = (...names) => ({
  regex: `^(\\.\\./)+(${[...names, '__tests__'].join('|')})/`,
  message: 'This folder may not import that one: see docs/architecture.md.',
});
const packages = (regex, message) => ({ regex, message });
const imports = (files, ...patterns) => ({
  files,
  rules: { 'no-restricted-imports': ['error', { patterns }] },
});
const allBut = (...names) => folders(...SOURCE.filter((name) => !names.includes(name)));
const forbiddenGlobals = (names, message) => ['error', ...names.map((name) => ({ name, message }))];

const pageFolders = allBut('engine', 'games', 'schema', 'client');
const noColyseus = packages(
  '^(colyseus$|@colyseus/(core|ws-transport|redis-))',
  'Only the adapter, rooms/colyseus/, touches Colyseus.',
);
const noServerPackages = packages(
  '^(node:|colyseus$|@colyseus/core)',
  'The page runs in a browser.',
);
const noBabylon = packages('^@babylonjs/', 'Only scenes use Babylon.');
const noPower = {
  selector: '[operator=/^\\*\\*/]',
  message: '** is Math.pow, which differs by engine.',
};
const noGameName = {
  selector: `:matches(Literal[value=/${GAME_NAMES.join('|')}/], TemplateElement[value.raw=/${GAME_NAMES.join('|')}/])`,
  message: 'Shared code names no game: it is handed them.',
};
const hostGlobals = Object.keys({ ...globals.browser, ...globals.node });

// These differ in the last bit between JavaScript engines, or between runs.
const INEXACT_MATH =
  'sin cos tan asin acos atan atan2 sinh cosh tanh asinh acosh atanh pow exp expm1 log log2 log10 log1p cbrt hypot random';

export default defineConfig(
  { ignores: ['dist', 'coverage'] },
  js.configs.recommended,
  { files: ['**/*.{js,mjs,cjs}'], languageOptions: { globals: globals.node } },
  // It is what tells an old browser that it is too old, so that browser must be able to parse it.
  {
    files: ['client/boot.js'],
    languageOptions: {
      ecmaVersion: 5,
      sourceType: 'script',
      globals: { ...globals.browser, Promise: 'readonly' },
    },
  },
  { files: ['{__tests__,template}/**/*.ts'], extends: [tseslint.configs.recommended] },
  {
    files: SOURCE.map((folder) => `${folder}/**/*.ts`),
    extends: [tseslint.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: { eqeqeq: 'error', '@typescript-eslint/no-non-null-assertion': 'error' },
  },

  imports(['engine/**'], allBut(), packages('^[^.]', 'Simulations import no package.')),
  imports(
    ['games/**'],
    allBut('engine'),
    packages('^[^.]', 'Simulations import no package.'),
    packages('/engine/(?!index\\.ts$)', 'A game uses only the public entry, engine/index.ts.'),
  ),
  // The race reads a replay format from before the engine, which no outside game has.
  imports(
    ['games/car-race/replay/**'],
    allBut('engine'),
    packages('^[^.]', 'Simulations import no package.'),
    packages(
      '/engine/(?!(index|replay/internals)\\.ts$)',
      'Use engine/index.ts, or else engine/replay/internals.ts.',
    ),
  ),
  imports(['testing/**'], allBut('engine', 'schema'), noServerPackages),
  imports(
    ['schema/**'],
    allBut('engine', 'games'),
    packages('^(?!\\.|@colyseus/schema$)', 'The wire is shared by the server and the page.'),
  ),
  imports(['rooms/**'], allBut('engine', 'games', 'schema'), noBabylon, noColyseus),
  imports(['rooms/colyseus/**'], allBut('engine', 'schema'), noBabylon),
  imports(['server/**'], allBut('engine', 'schema', 'rooms'), noBabylon, noColyseus),
  imports(['server/cli.ts'], allBut('cli')),
  imports(['flags/**'], allBut()),
  imports(['cli/**'], folders('client'), noColyseus),
  imports(['client/**'], pageFolders, noServerPackages),
  imports(NETCODE_FILES, pageFolders, noServerPackages, noBabylon),
  imports(['loadtest/**'], folders('rooms', 'server', 'cli', 'client(?!/net/|/games/[^/]+/model)')),
  imports(
    ['loadtest/{bench/template,fleet,matchmaking}/**'],
    folders('cli', 'client(?!/net/|/games/[^/]+/model)'),
  ),
  imports(['loadtest/store/**'], folders('rooms', 'cli', 'client')),

  // A second copy of the rule, so that it adds to those above instead of replacing them.
  {
    files: SOURCE.filter((folder) => folder !== 'games').map((folder) => `${folder}/**/*.ts`),
    ignores: FILES_OF_GAMES,
    rules: {
      '@typescript-eslint/no-restricted-imports': [
        'error',
        {
          patterns: [
            {
              regex: `(^|/)games/(?!game-client\\.ts$)|/(${GAME_FOLDERS.join('|')})\\.ts$|Room\\.ts$|rooms/index`,
              caseSensitive: true,
              message: 'Shared code knows no game: it is handed them.',
            },
          ],
        },
      ],
      'no-restricted-syntax': ['error', noGameName],
    },
  },

  {
    files: ['engine/**', 'games/**'],
    rules: {
      'no-restricted-globals': forbiddenGlobals(
        [
          ...hostGlobals.filter((name) => !/^(Text(En|De)coder|structuredClone)$/.test(name)),
          'Date',
        ],
        'Simulations have no clock and no I/O.',
      ),
      'no-restricted-properties': [
        'error',
        ...INEXACT_MATH.split(' ').map((property) => ({
          object: 'Math',
          property,
          message: 'Use the maths of the engine, which gives the same bits everywhere.',
        })),
      ],
      'no-restricted-syntax': ['error', noPower],
    },
  },
  {
    files: ['engine/**'],
    rules: {
      'no-restricted-syntax': ['error', noPower, noGameName],
    },
  },
  {
    files: NETCODE_FILES,
    rules: {
      'no-restricted-globals': forbiddenGlobals(
        ['window', 'document', 'location', 'navigator', 'localStorage', 'sessionStorage'],
        'The netcode also runs in Node.',
      ),
    },
  },
);
