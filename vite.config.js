import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { brotliCompressSync, constants, gzipSync } from 'node:zlib';
import { defineConfig } from 'vite';

const BROTLI = { params: { [constants.BROTLI_PARAM_QUALITY]: 9 } };

/** Writes the .br and .gz twins that the server sends in place of each file. */
const precompress = {
  name: 'precompress',
  writeBundle({ dir }) {
    for (const file of readdirSync(dir, { recursive: true })) {
      if (!/\.(html|js|css|svg)$/.test(file)) continue;
      const path = join(dir, file);
      const bytes = readFileSync(path);
      writeFileSync(`${path}.br`, brotliCompressSync(bytes, BROTLI));
      writeFileSync(`${path}.gz`, gzipSync(bytes, { level: 9 }));
    }
  },
};

export default defineConfig({
  root: 'client',
  cacheDir: '../dist/vite-cache',
  plugins: [precompress],
  resolve: {
    alias: {
      // The usual build tries `new Function`, which the page's security policy reports as an error.
      '@colyseus/msgpackr': '@colyseus/msgpackr/index-no-eval',
    },
  },
  build: {
    outDir: '../dist/client',
    emptyOutDir: true,
    target: 'es2022',
    reportCompressedSize: false,
    chunkSizeWarningLimit: 2000,
    modulePreload: { polyfill: false },
  },
});
