import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, existsSync, openSync, rmSync } from 'node:fs';
import { Client } from 'colyseus.js';
import { driving, expectScoredAndStopped } from '../support/operator.ts';
import { CLI, freePort, patienceIn, scratchFolder } from '../support/server.ts';
import { until } from '../support/wait.ts';

const FLOOD_LINES = 1000;
/** On a message, it makes the server log about 8 MB, and answers when that is done. */
const FLOOD = `process.on('message', () => {
  for (let line = 0; line < ${FLOOD_LINES}; line++) Promise.reject('x'.repeat(8000));
  setImmediate(() => process.send('flooded'));
})`;

/** A test body with a server whose output goes to `stdout`, and which has just logged a flood. */
function withFloodedLog(stdout, body, prepare = (child) => child) {
  return async () => {
    const [data, port] = [scratchFolder(), await freePort()];
    const preload = `--import=data:text/javascript,${encodeURIComponent(FLOOD)}`;
    const words = [preload, patienceIn(), CLI, 'serve', '--port', String(port), '--data', data];
    const child = spawn(process.execPath, words, {
      env: {},
      stdio: ['ignore', stdout, stdout, 'ipc'],
    });
    const exited = once(child, 'exit').then(([code]) => code);
    try {
      prepare(child);
      await once(child, 'message');
      child.send('flood');
      await once(child, 'message');
      await body({ child, exited, data, client: new Client(`http://127.0.0.1:${port}`) });
    } finally {
      child.kill('SIGKILL');
      await exited;
      rmSync(data, { recursive: true });
    }
  };
}

async function expectPlayAndExit(server) {
  const racer = await driving(server.client.create('car_race'));
  server.child.kill('SIGINT');
  await expectScoredAndStopped(server, racer);
}

describe('games go on, scores are stored and the process can exit', () => {
  const testOnLinux = existsSync('/dev/full') ? test.concurrent : test.skip;
  testOnLinux('with the log on a full disk', async () => {
    const fullDisk = openSync('/dev/full', 'w');
    await withFloodedLog(fullDisk, expectPlayAndExit)().finally(() => closeSync(fullDisk));
  });

  test.concurrent(
    'with the log in a pipe that nobody reads',
    withFloodedLog('pipe', expectPlayAndExit),
  );

  test.concurrent(
    'with the log in a pipe that is closed',
    withFloodedLog('pipe', expectPlayAndExit, ({ stdout, stderr }) => {
      stdout.destroy();
      stderr.destroy();
    }),
  );
});

test.concurrent(
  'a stalled log keeps about 1 MiB, and later says how many lines it dropped',
  withFloodedLog('pipe', async ({ child }) => {
    let output = '';
    child.stdout.on('data', (chunk) => (output += chunk));
    await until(() => /droppedLines.*\n/.test(output));
    const kept = output.split('"msg":"Unhandled rejection"').length - 1;
    const dropped = Number(/"droppedLines":(\d+)/.exec(output)[1]);
    expect(kept).toBeGreaterThan(100);
    // The server may have had lines of its own to log meanwhile.
    expect(kept + dropped).toBeGreaterThanOrEqual(FLOOD_LINES);
    expect(dropped).toBeLessThan(FLOOD_LINES);
    expect(output.length).toBeLessThan(2 * 1024 * 1024);
  }),
);
