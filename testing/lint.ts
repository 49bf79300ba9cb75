/** These differ in the last bit between JavaScript engines, or between runs. */
export const INEXACT_MATH = [
  ...['sin', 'cos', 'tan', 'asin', 'acos', 'atan', 'atan2'],
  ...['sinh', 'cosh', 'tanh', 'asinh', 'acosh', 'atanh'],
  ...['pow', 'exp', 'expm1', 'log', 'log2', 'log10', 'log1p', 'cbrt', 'hypot', 'random'],
];

export function adviceOn(mathFunction: string): string {
  if (mathFunction === 'random') return 'Use random(match) from coinop, which a replay can repeat.';
  return 'Use sin, cos, atan2 or length from coinop, or + - * / and Math.sqrt, which give the same bits everywhere.';
}

const CLOCKS = ['Date', 'performance', 'setTimeout', 'setInterval', 'crypto'];

/**
 * ESLint rules for the files that hold a game's rules, against whatever would make a replay or a
 * prediction go another way. They need no plugin: `{ files: ['src/game.ts'], rules: lintRules }`.
 */
export const lintRules: Record<string, ['error', ...object[]]> = {
  'no-restricted-properties': [
    'error',
    ...INEXACT_MATH.map((property) => ({ object: 'Math', property, message: adviceOn(property) })),
  ],
  'no-restricted-syntax': [
    'error',
    {
      selector: '[operator=/^\\*\\*/]',
      message: '** is Math.pow, which differs by engine. Multiply instead.',
    },
  ],
  'no-restricted-globals': [
    'error',
    ...CLOCKS.map((name) => ({
      name,
      message: 'Rules have only match.tick for a clock, and random(match) for chance.',
    })),
  ],
};
