import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { ROOT } from '../support/server.ts';

const BENCH = join(ROOT, 'dist/node/loadtest/bench/main.js');
const SMALL = ['--sizes', '7', '--repeats', '1', '--seconds', '2'];

/** Whether targets are met depends on the machine, so the exit code is left aside. */
function bench(parts) {
  return new Promise<string>((resolve) => {
    execFile(process.execPath, [BENCH, ...SMALL, '--parts', parts], (_, out, errors) =>
      resolve(out + errors),
    );
  });
}

test.concurrent.each(['coinop', 'tutorial', 'floor', 'template-tutorial'])(
  'the benchmark measures %s',
  async (name) => {
    const row = new RegExp(
      `^\\| ${name} at 7 +\\| 7 +\\| [1-9][\\d,]* +\\|[^|]+\\|[^|]+\\| [1-9]`,
      'm',
    );
    expect(await bench(name)).toMatch(row);
  },
);

test.concurrent('the benchmark names its parts when given another', async () => {
  expect(await bench('duels,chess')).toContain('The parts are coinop, tutorial, bare, floor, ');
});
