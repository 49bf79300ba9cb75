import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import tseslint from 'typescript-eslint';

const SOURCE = ['engine', 'games', 'cli', 'schema', 'rooms', 'server', 'client', 'loadtest'];
const NETCODE_FILES = ['client/net/**', 'client/games/*/model.ts', 'client/games/*/model/**'];

const folders = (...names) => ({
  regex: `^(\\.\\./)+(${[...names, '__tests__'].join('|')})/`,
  message: 'This folder may not import that one: see docs/architecture.md.',
});
const packages = (regex, message) => ({ regex, message });
const imports = (files, ...patterns) => ({
  files,
  rules: { 'no-restricted-imports': ['error', { patterns }] },
});
const forbiddenGlobals = (names, message) => ['error', ...names.map((name) => ({ name, message }))];

const pageFolders = folders('rooms', 'server', 'loadtest');
const noServerPackages = packages(
  '^(node:|colyseus$|@colyseus/core)',
  'The page runs in a browser.',
);
const noBabylon = packages('^@babylonjs/', 'Only scenes use Babylon.');
const hostGlobals = Object.keys({ ...globals.browser, ...globals.node });

// These differ in the last bit between JavaScript engines, or between runs.
const INEXACT_MATH =
  'sin cos tan asin acos atan atan2 sinh cosh tanh asinh acosh atanh pow exp expm1 log log2 log10 log1p cbrt hypot random';

export default defineConfig(
  { ignores: ['dist', 'coverage'] },
  js.configs.recommended,
  { files: ['**/*.{js,mjs,cjs}'], languageOptions: { globals: globals.node } },
  { files: ['__tests__/**/*.ts'], extends: [tseslint.configs.recommended] },
  {
    files: SOURCE.map((folder) => `${folder}/**/*.ts`),
    extends: [tseslint.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: { eqeqeq: 'error', '@typescript-eslint/no-non-null-assertion': 'error' },
  },

  imports(
    ['engine/**', 'games/**'],
    folders('schema', 'rooms', 'server', 'client', 'loadtest'),
    packages('^[^.]', 'Simulations import no package.'),
  ),
  imports(
    ['schema/**'],
    folders('rooms', 'server', 'client', 'loadtest'),
    packages('^(?!\\.|@colyseus/schema$)', 'The wire is shared by the server and the page.'),
  ),
  imports(['rooms/**'], folders('server', 'client', 'loadtest'), noBabylon),
  imports(['server/**'], folders('client', 'loadtest'), noBabylon),
  imports(['server/cli.ts'], folders('client')),
  imports(['client/**'], pageFolders, noServerPackages),
  imports(NETCODE_FILES, pageFolders, noServerPackages, noBabylon),
  imports(['loadtest/**'], folders('rooms', 'server', 'client(?!/net/|/games/[^/]+/model)')),

  {
    files: ['engine/**', 'games/**'],
    rules: {
      'no-restricted-globals': forbiddenGlobals(
        [...hostGlobals.filter((name) => !/^Text(En|De)coder$/.test(name)), 'Date'],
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
      'no-restricted-syntax': [
        'error',
        { selector: '[operator=/^\\*\\*/]', message: '** is Math.pow, which differs by engine.' },
      ],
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
