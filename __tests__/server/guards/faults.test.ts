import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Button } from '../../../engine/buttons.ts';
import { CloseCode } from '../../../schema/messages.ts';
import { serverWithBystander } from '../../support/bystander.ts';
import { carOf, entered } from '../../support/rooms.ts';
import { ROOT } from '../../support/server.ts';
import { sleep, until } from '../../support/wait.ts';

const faults = pathToFileURL(join(ROOT, '__tests__/support/faults.js')).href;
const suite = serverWithBystander({ nodeFlags: ['--import', faults] });

async function twoRacers() {
  const first = await entered(suite.server.client.create('car_race'));
  return [first, await entered(suite.server.client.joinById(first.roomId))];
}

test.each(['tick throws', 'wrong type', 'ready throws'])(
  '%s: only that room closes, its runs are scored, its players told, and it is logged once',
  async (fault) => {
    const [racer, cause] = await twoRacers();
    racer.press(Button.UP);
    await until(() => carOf(racer).distance > 0);
    cause.say('name', fault);
    await until(() => cause.closed ?? carOf(cause).name === fault);
    if (!cause.closed) cause.say('ready');

    expect(await until(() => racer.closed)).toMatchObject({ code: CloseCode.ROOM_FAILED });
    const [result] = racer.received('run_over');
    expect(result.saved || result.pending).toBe(true);
    await until(async () =>
      (await suite.server.json('/api/leaderboards/distance')).some((e) => e.score === result.score),
    );
    const logged = () =>
      suite.server
        .output()
        .split('\n')
        .filter((line) => line.includes(racer.roomId));
    await until(() => logged().length > 0);
    expect(logged()).toEqual([expect.stringContaining('Room failed')]);
  },
);

function statesByTick(room) {
  const states = new Map();
  room.onStateChange((state) => states.set(state.tick, JSON.stringify(state)));
  return states;
}

test('a client with a backlog gets the same states as one without', async () => {
  const [slow, healthy] = await twoRacers();
  const [slowStates, healthyStates] = [statesByTick(slow), statesByTick(healthy)];
  const socket = slow.connection.transport['ws'];
  socket.pause();
  slow.say('name', 'backlog');
  await until(() => carOf(healthy, slow.sessionId).name === 'backlog');
  const from = healthy.state.tick;
  await until(() => healthy.state.tick > from + 20);
  slow.say('name', 'done');
  await until(() => carOf(healthy, slow.sessionId).name === 'done');
  const to = healthy.state.tick;
  socket.resume();

  await until(() => slow.state.tick >= to);
  const during = (states) => [...states].filter(([tick]) => tick >= from && tick <= to);
  expect(during(slowStates)).toEqual(during(healthyStates));
});

test('a client that stops reading is dropped, even if it seems alive', async () => {
  const [slow, healthy] = await twoRacers();
  const socket = slow.connection.transport['ws'];
  socket.pause();
  slow.say('name', 'overflow');
  await until(() => {
    if (socket.readyState === socket.OPEN && healthy.state.tick % 12 === 0) socket.pong();
    return carOf(healthy, slow.sessionId)?.away;
  });
  expect(healthy.closed).toBeUndefined();
  socket.terminate();
});

test('after a stall of 3 s, a room does not run the lost ticks', async () => {
  const [racer] = await twoRacers();
  const { process } = suite.server;
  const [startTick, startMs] = [racer.state.tick, Date.now()];
  process.kill('SIGSTOP');
  await sleep(3000);
  process.kill('SIGCONT');
  await until(() => racer.state.tick > startTick + 24);
  const ticksOfWallTime = ((Date.now() - startMs) / 1000) * 24;
  expect(ticksOfWallTime - (racer.state.tick - startTick)).toBeGreaterThan(24);
});

test('under lasting overload new rooms are refused, free seats are not, and it recovers', async () => {
  const { client } = suite.server;
  const [racer] = await twoRacers();
  const tryNewRoom = () =>
    sleep(200)
      .then(() => client.create('move_test'))
      .then(async (room) => void (await room.leave()))
      .catch((error) => error);
  racer.say('name', 'busy');
  expect(await until(tryNewRoom)).toMatchObject({
    code: 503,
    message: expect.stringMatching(/too busy/),
  });
  expect((await entered(client.joinById(racer.roomId))).roomId).toBe(racer.roomId);
  await racer.leave();
  await until(async () => !(await tryNewRoom()));
});
