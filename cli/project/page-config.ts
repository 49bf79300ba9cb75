// How Vite builds a page for the server to serve: the arcade's own, and any project's.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { brotliCompressSync, constants, gzipSync } from 'node:zlib';
import type { Plugin, UserConfig } from 'vite';

const BROTLI = { params: { [constants.BROTLI_PARAM_QUALITY]: 9 } };

/** Also in client/fallbacks.html and docs/playing.md, and told by their features in client/boot.js. */
const OLDEST_BROWSERS = ['safari16', 'ios16', 'chrome111', 'firefox121'];

const clientFile = (name: string) =>
  readFileSync(new URL(`../../client/${name}`, import.meta.url), 'utf8');

const frame: Plugin = {
  name: 'coinop:frame',
  transformIndexHtml(html) {
    const title = /<title>([^<]*)/.exec(html)?.[1] ?? 'The page';
    const fallbacks = clientFile('fallbacks.html').replaceAll('%TITLE%', () => title);
    return {
      html: html.replace(/<\/body>|$/, (end) => fallbacks + end),
      tags: [
        // The server puts its base path here.
        { tag: 'base', attrs: { href: '/' }, injectTo: 'head-prepend' },
        // As a file of its own, the script that recovers from missing files could be one of them.
        { tag: 'script', children: clientFile('boot.js'), injectTo: 'head-prepend' },
      ],
    };
  },
};

/** Writes the .br and .gz twins that the server sends in place of each file. */
const precompress: Plugin = {
  name: 'coinop:precompress',
  writeBundle({ dir = '' }) {
    for (const file of readdirSync(dir, { recursive: true, encoding: 'utf8' })) {
      if (!/\.(html|js|css|svg)$/.test(file)) continue;
      const path = join(dir, file);
      const bytes = readFileSync(path);
      writeFileSync(`${path}.br`, brotliCompressSync(bytes, BROTLI));
      writeFileSync(`${path}.gz`, gzipSync(bytes, { level: 9 }));
    }
  },
};

export const pageConfig = (): UserConfig => ({
  base: './',
  plugins: [frame, precompress],
  resolve: {
    alias: {
      // The usual build tries `new Function`, which the page's security policy reports as an error.
      '@colyseus/msgpackr': '@colyseus/msgpackr/index-no-eval',
    },
  },
  build: {
    emptyOutDir: true,
    target: OLDEST_BROWSERS,
    reportCompressedSize: false,
    chunkSizeWarningLimit: 2000,
    rolldownOptions: { checks: { bundlerTimings: false } },
    modulePreload: { polyfill: false },
  },
});

/** What a development server passes on to the game server: all but the page. */
export const proxyTo = (target: string) => ({
  '^/(api|matchmake|device|admin|monitor|metrics|healthz|readyz)(/|$)': { target },
  '^/[^/]+/[^/]+\\?.*sessionId=': { target, ws: true },
});
