import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Button } from '../../../engine/buttons.ts';
import { CloseCode } from '../../../schema/messages.ts';
import { serverWithBystander } from '../../support/bystander.ts';
import { carOf, entered, messageOf } from '../../support/rooms.ts';
import { ROOT } from '../../support/server.ts';
import { sleep, until } from '../../support/wait.ts';

const faults = pathToFileURL(join(ROOT, '__tests__/support/faults.js')).href;
const suite = serverWithBystander({ nodeFlags: ['--import', faults] });

async function twoRacers() {
  const first = await entered(suite.server.client.create('car_race'));
  return [first, await entered(suite.server.client.joinById(first.roomId))];
}

test.each(['tick throws', 'wrong type', 'event throws'])(
  '%s: only that room closes, its runs are scored, its players told, and it is logged once',
  async (fault) => {
    const [racer, cause] = await twoRacers();
    racer.press(Button.UP);
    await until(() => carOf(racer).distance > 0);
    cause.say('name', fault);

    expect(await until(() => racer.closed)).toMatchObject({ code: CloseCode.ROOM_FAILED });
    const [{ score, matchId }] = racer.received('run_over');
    expect(matchId).toEqual(expect.any(String));
    const rowOfThisRun = async () =>
      (await suite.server.json('/api/leaderboards/distance')).find(
        (row) => row.replayId === matchId,
      );
    expect(await until(rowOfThisRun)).toMatchObject({ score });
    const logged = () =>
      suite.server
        .output()
        .split('\n')
        .filter((line) => line.includes(racer.roomId));
    await until(() => logged().length > 0);
    expect(logged()).toEqual([expect.stringContaining('Room failed')]);
  },
);

test('a message of over 64 KiB arrives whole', async () => {
  const [racer] = await twoRacers();
  racer.say('name', 'huge');
  expect(Buffer.alloc(0x10000, 7).equals(await messageOf(racer, 'huge'))).toBe(true);
  expect(racer.closed).toBeUndefined();
});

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
  await until(async () => {
    if (socket.readyState === socket.OPEN) slow.say('clock');
    await sleep(100);
    return carOf(healthy, slow.sessionId)?.away;
  });
  expect(healthy.closed).toBeUndefined();
  socket.terminate();
});

test('after a stall, a room does not run the lost ticks', async () => {
  const [racer] = await twoRacers();
  const { process } = suite.server;
  const clockNow = async () => {
    const count = racer.received('clock').length;
    racer.say('clock');
    return (await until(() => racer.received('clock')[count])).tick;
  };
  const startMs = Date.now();
  const startTick = await clockNow();
  process.kill('SIGSTOP');
  await sleep(1500);
  process.kill('SIGCONT');
  await until(() => racer.state.tick > startTick + 12);
  const endTick = await clockNow();
  expect(((Date.now() - startMs) / 1000) * 24 - (endTick - startTick)).toBeGreaterThan(12);
});
