import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { brotliCompressSync, constants, gzipSync } from 'node:zlib';
import { defineConfig } from 'vite';

const BROTLI = { params: { [constants.BROTLI_PARAM_QUALITY]: 9 } };

/** Also in client/index.html and docs/playing.md, and told by their features in client/boot.js. */
const OLDEST_BROWSERS = ['safari16', 'ios16', 'chrome111', 'firefox121'];

/** As a file of its own, the script that recovers from missing files could be one of them. */
const inlineBootScript = {
  name: 'inline-boot-script',
  transformIndexHtml(html) {
    const script = readFileSync(join(import.meta.dirname, 'client/boot.js'), 'utf8');
    return html.replace('<!-- boot.js -->', () => `<script>${script}</script>`);
  },
};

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

/** What each screen downloads: every chunk that holds one of these modules, with its imports. */
const LOBBY = [/client\/main\.ts$/];
const DOWNLOADS = [
  { name: 'lobby', targetKb: 80, modules: LOBBY },
  {
    name: 'race',
    targetKb: 500,
    modules: [...LOBBY, /client\/(net|games\/car-race)\//],
  },
];

function filesFor(modules, bundle) {
  const isWanted = (id) => modules.some((pattern) => pattern.test(id));
  const chunks = new Set(Object.values(bundle).filter((file) => file.moduleIds?.some(isWanted)));
  for (const { imports } of chunks) for (const name of imports) chunks.add(bundle[name]);
  const names = [...chunks].flatMap((chunk) => [chunk.fileName, ...chunk.viteMetadata.importedCss]);
  return [...new Set(['index.html', ...names])];
}

const printSizes = {
  name: 'print-sizes',
  writeBundle({ dir }, bundle) {
    for (const { name, targetKb, modules } of DOWNLOADS) {
      const files = filesFor(modules, bundle);
      const [brotliKb, gzipKb] = ['br', 'gz'].map((twin) => {
        const sizes = files.map((file) => statSync(join(dir, `${file}.${twin}`)).size);
        return Math.ceil(sizes.reduce((sum, size) => sum + size) / 1000);
      });
      const verdict = gzipKb <= targetKb ? 'within' : 'OVER';
      const sizes = `${brotliKb} kB with Brotli, ${gzipKb} kB with gzip`;
      console.log(`The ${name} loads ${sizes}: ${verdict} its target of ${targetKb} kB.`);
    }
  },
};

export default defineConfig({
  root: 'client',
  cacheDir: '../dist/vite-cache',
  plugins: [inlineBootScript, precompress, printSizes],
  resolve: {
    alias: {
      // The usual build tries `new Function`, which the page's security policy reports as an error.
      '@colyseus/msgpackr': '@colyseus/msgpackr/index-no-eval',
    },
  },
  build: {
    outDir: '../dist/client',
    emptyOutDir: true,
    target: OLDEST_BROWSERS,
    reportCompressedSize: false,
    chunkSizeWarningLimit: 2000,
    rolldownOptions: { checks: { bundlerTimings: false } },
    modulePreload: { polyfill: false },
  },
});
