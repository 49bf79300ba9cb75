// `npm run dev`: the page reloads when its code changes, and the server restarts when its does,
// with its rooms.
import { spawn } from 'node:child_process';
import { createServer } from 'vite';
import { proxyTo } from '../dist/node/cli/project/page-config.js';

const serverPort = process.env.PORT?.trim() || '2567';
const target = `http://127.0.0.1:${serverPort}`;

const node = (...args) => spawn(process.execPath, args, { stdio: 'inherit' });
const children = [
  node(
    'node_modules/typescript/bin/tsc',
    '-p',
    'tsconfig.build.json',
    '--watch',
    '--preserveWatchOutput',
  ),
  node(
    '--watch',
    '--watch-preserve-output',
    'dist/node/server/cli.js',
    'serve',
    '--port',
    serverPort,
    '--drain-seconds',
    '0',
    '--park-seconds',
    '600',
  ),
];
process.on('exit', () => children.forEach((child) => child.kill()));
process.on('SIGINT', () => process.exit());

const page = await createServer({
  server: {
    host: '127.0.0.1',
    proxy: proxyTo(target),
  },
});
await page.listen();
console.log(`\nDevelop at ${page.resolvedUrls.local[0]} (this address reloads on change)\n`);
