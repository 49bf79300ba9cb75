import { driving, expectScoredAndStopped } from '../../support/operator.ts';
import { withServer } from '../../support/server.ts';

const BEHIND_MS = 2000;
const BETWEEN_WRITES_MS = 10;

/** As a busy phone or load generator is: nothing is read meanwhile. */
const freeze = (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);

// Had the server cut the socket, the second write would fail, and the unread result go with it.
test(
  'a client that is 2 s behind, and writes before it reads, still gets its result at a stop',
  withServer({}, async (server) => {
    const racer = await driving(server.client.create('car_race'));
    server.process.kill('SIGINT');
    for (const ms of [BEHIND_MS, BETWEEN_WRITES_MS]) {
      freeze(ms);
      racer.press(0);
    }
    await expectScoredAndStopped(server, racer);
  }),
);
