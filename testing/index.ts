// `coinop/testing`. What is exported here is promised for good.
export { checkGame, type CheckOptions } from './check-game.ts';
export { lintRules } from './lint.ts';
export { type MatchOptions, startMatch, type TestMatch } from './test-match.ts';
