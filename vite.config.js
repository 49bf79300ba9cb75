import { statSync } from 'node:fs';
import { join } from 'node:path';
import { mergeConfig } from 'vite';
import { pageConfig } from './cli/project/page-config.ts';

/** What each screen downloads: every chunk that holds one of these modules, with its imports. */
const LOBBY = [/client\/main\.ts$/];
const DOWNLOADS = [
  { name: 'lobby', targetKb: 80, modules: LOBBY },
  {
    name: 'race',
    targetKb: 500,
    modules: [...LOBBY, /client\/(net|games\/car-race)\//],
  },
  {
    name: 'Grand Prix',
    targetKb: 500,
    modules: [...LOBBY, /client\/(net|games\/grand-prix)\//],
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

export default mergeConfig(pageConfig(), {
  root: 'client',
  cacheDir: '../dist/vite-cache',
  plugins: [printSizes],
  build: { outDir: '../dist/client' },
});
