const shared = {
  transform: {
    '(\\.ts|/jose/.+\\.js)$': [
      '@swc/jest',
      { jsc: { parser: { syntax: 'typescript' }, target: 'es2023' } },
    ],
  },
  // It comes only as ES modules.
  transformIgnorePatterns: ['/node_modules/(?!jose/)'],
  modulePathIgnorePatterns: ['<rootDir>/dist'],
  // The template and the tests' own games import us by name, as any project does.
  moduleNameMapper: {
    '^coinop$': '<rootDir>/engine/index.ts',
    '^coinop/(server|client|testing)$': '<rootDir>/$1/index.ts',
  },
  // Looking up a global is slow in jest's sandbox, and the simulations use this one all the time.
  sandboxInjectedGlobals: ['Math'],
};

export default {
  testTimeout: 60_000,
  maxConcurrency: 12,
  // Most server tests wait on sockets and ticks, so more workers than cores still pays.
  maxWorkers: 3,
  projects: [
    {
      ...shared,
      displayName: 'node',
      testMatch: ['<rootDir>/__tests__/**/*.test.ts'],
      testPathIgnorePatterns: ['\\.(browser|package)\\.test\\.ts$'],
    },
    { ...shared, displayName: 'browser', testMatch: ['<rootDir>/__tests__/**/*.browser.test.ts'] },
    // These install from the registry, so `npm test` leaves them to `npm run test:package`.
    { ...shared, displayName: 'package', testMatch: ['<rootDir>/__tests__/**/*.package.test.ts'] },
  ],
};
