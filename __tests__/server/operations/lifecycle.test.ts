import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ROOT } from '../../support/server.ts';

const built = (path) => pathToFileURL(join(ROOT, 'dist/node/server', path)).href;

function stopBy(signal, stop) {
  const program = `
    import { createLog } from '${built('log.js')}';
    import { superviseProcess } from '${built('operations/lifecycle.js')}';
    const processLog = createLog('info');
    superviseProcess(async (seconds) => { processLog.log.info({ seconds }); ${stop} }, 30, processLog);
    setInterval(() => {}, 1000);
    process.kill(process.pid, '${signal}');`;
  const words = ['--input-type=module', '--eval', program];
  const { status, stdout } = spawnSync(process.execPath, words, { encoding: 'utf8' });
  return {
    status,
    lines: stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  };
}

test.each([
  ['SIGTERM', 'return 0', 0, [{ seconds: 30 }]],
  ['SIGHUP', 'return 0', 0, [{ seconds: 0 }]],
  ['SIGTERM', 'return 3', 1, [{}, { msg: 'Results were lost', lostResults: 3 }]],
  ['SIGINT', 'throw new Error()', 1, [{ seconds: 0 }, { msg: 'Stopping failed' }]],
])('after %s, a stop that does `%s` exits with %d', (signal, stop, status, lines) => {
  expect(stopBy(signal, stop)).toMatchObject({ status, lines });
});
