import { lintRules } from 'coinop/testing';
import tseslint from 'typescript-eslint';

export default [
  { ignores: ['dist'] },
  ...tseslint.configs.recommended,
  // Add each file that holds rules.
  { files: ['src/game.ts', 'src/game/**/*.ts'], rules: lintRules },
];
