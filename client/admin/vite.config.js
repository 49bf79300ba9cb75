// The operator's page. It is built beside the server's code, so that every arcade has it.
export default {
  base: './',
  cacheDir: '../../dist/vite-cache',
  build: { emptyOutDir: true, reportCompressedSize: false, modulePreload: { polyfill: false } },
};
