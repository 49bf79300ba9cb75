import { openSession } from '../../../client/net/open-session.ts';
import { UNREACHABLE } from '../../../client/net/session.ts';
import { driveCar } from '../../../games/car-race/driving.ts';
import { DEFAULT_TRACK as track } from '../../../games/car-race/tracks/index.ts';
import { Button } from '../../../engine/buttons.ts';
import { readCar } from '../../../schema/car-race.ts';
import { CloseCode, RECONNECT_SECONDS, RefusalCode } from '../../../schema/messages.ts';
import { carOf } from '../../support/rooms.ts';
import { freePort, startServer, type TestServer } from '../../support/server.ts';
import { afterTicks, games, Sessions, untilStatus } from '../../support/sessions.ts';
import { sleep, until } from '../../support/wait.ts';

const NEW_RACE = { kind: 'private', game: 'car_race' } as const;
const roomOf = ({ roomId }) => ({ kind: 'room', roomId });

const sessions = new Sessions();
let server: TestServer;
beforeAll(async () => (server = await startServer()));
afterAll(async () => {
  await sessions.close();
  await server.stop();
});

const open = (destination: object = NEW_RACE, options = {}) =>
  sessions.open(server, destination, options);

async function watchedRace() {
  const racer = await open();
  const { session: watcher } = await open(roomOf(racer.session), { spectate: true });
  return { ...racer, watcher, seenCar: () => carOf(watcher, racer.session.sessionId) };
}

test.concurrent('enters with the state filled, and measures the link', async () => {
  const { session } = await open({ kind: 'public', game: 'car_race' }, { name: 'Ada' });
  expect(session).toMatchObject({
    game: { name: 'car_race' },
    spectating: false,
    redirected: false,
  });
  expect(carOf(session).name).toBe('Ada');
  await until(() => session.stats.bytesPerSecond > 300);
  expect(session.stats.roundTripMs).toBeGreaterThan(35);
});

test.concurrent('takes a code as typed, and tells when a full room sent it elsewhere', async () => {
  const { session: host } = await open();
  const typed = { kind: 'room', roomId: ` ${host.roomId.toLowerCase()} ` };
  const guests = await Promise.all(Array.from({ length: 7 }, () => open(typed)));
  const elsewhere = guests.filter(({ session }) => session.roomId !== host.roomId);
  expect(elsewhere).toHaveLength(1);
  expect(guests.filter(({ session }) => session.redirected)).toEqual(elsewhere);
});

test.concurrent('a refusal has a code and a sentence', async () => {
  const refused = (code) => ({ code, message: expect.stringMatching(/\w \w.*\.$/) });
  for (const roomId of ['AAAAAAAA', 'what?/#%', '部屋']) {
    await expect(open(roomOf({ roomId }))).rejects.toMatchObject(refused(RefusalCode.UNKNOWN_ROOM));
  }
  await expect(open(NEW_RACE, { name: 7 })).rejects.toMatchObject({
    ...refused(RefusalCode.BAD_OPTIONS),
    reason: 'bad_options',
  });
  const endpoint = `http://127.0.0.1:${await freePort()}`;
  await expect(
    openSession({ endpoint, games, destination: NEW_RACE, options: {} }),
  ).rejects.toMatchObject(refused(UNREACHABLE));
});

test.concurrent('reconnects while the server still believes in the old socket', async () => {
  const { session, proxy, seenCar } = await watchedRace();
  const { resumeToken } = session;
  const { startTick } = carOf(session);
  proxy.silence();
  // The old socket stays lost, and neither end is told.
  proxy.restore();
  await until(() => session.resumeToken !== resumeToken);
  session.setPacked(Button.DOWN);
  await until(() => seenCar().buttons === Button.DOWN);
  await until(() => !seenCar().away);
  expect(seenCar()).toMatchObject({ startTick, lives: 5 });
});

test.concurrent('goes on after its packets were held, with the buttons of the moment', async () => {
  const { session, proxy, seenCar } = await watchedRace();
  const { startTick } = carOf(session);
  proxy.hold();
  await untilStatus(session, 'reconnecting');
  session.setPacked(Button.DOWN);
  proxy.restore();
  await until(() => seenCar().buttons === Button.DOWN && !seenCar().away);
  expect(seenCar()).toMatchObject({ startTick, lives: 5 });
});

test.concurrent('a request that hangs in a dead link does not hold up the return', async () => {
  const { session, proxy } = await open();
  proxy.silence();
  await until(() => session.status.secondsLeft <= 18);
  proxy.restore();
  await untilStatus(session, 'connected');
});

test.concurrent('sends again the buttons that are held, and what was said meanwhile', async () => {
  const { session, proxy, seenCar } = await watchedRace();
  session.setPacked(Button.DOWN);
  await until(() => seenCar().buttons === Button.DOWN);
  proxy.cut();
  await untilStatus(session, 'reconnecting');
  await until(() => seenCar().away && seenCar().buttons === 0);
  session.send('name', new TextEncoder().encode('Grace'));
  proxy.restore();
  await until(() => seenCar().buttons === Button.DOWN && seenCar().name === 'Grace');
  await until(() => !seenCar().away);
});

test.concurrent('a lone player returns to fresh state', async () => {
  const { session, proxy } = await open();
  const leftAt = session.state.tick;
  const npc = readCar(session.state.cars.get('3'), 3, leftAt, track);
  proxy.cut();
  await until(() => session.status.secondsLeft <= 18);
  const firstState = new Promise((resolve) => session.onState((state) => resolve(state.toJSON())));
  proxy.restore();

  const { tick, cars } = (await firstState) as { tick: number; cars: never[] };
  expect(tick).toBeGreaterThan(leftAt + 10);
  for (let next = leftAt + 1; next <= tick; next++) driveCar(npc, track, next);
  const seen = readCar(cars[3], 3, tick, track);
  expect(Math.hypot(seen.x - npc.x, seen.z - npc.z)).toBeLessThan(0.2);
});

test.concurrent('a wrong token is refused, and then the right one continues the run', async () => {
  const { session: first, statuses } = await open();
  const { startTick } = carOf(first);
  const wrong = open({ kind: 'resume', token: `${first.roomId}:wrong` });
  await expect(wrong).rejects.toMatchObject({ code: RefusalCode.EXPIRED });

  const { session: second } = await open({ kind: 'resume', token: first.resumeToken });
  second.finishLoading();
  expect(second.sessionId).toBe(first.sessionId);
  expect(carOf(second).startTick).toBe(startTick);
  // The first must not fight for the seat.
  await untilStatus(first, 'closed');
  expect(statuses.at(-1)).toMatchObject({ code: CloseCode.REPLACED });
});

test.concurrent('leaving frees the seat at once', async () => {
  const { session, seenCar } = await watchedRace();
  session.leave();
  // A seat that was merely dropped would be kept for longer than this.
  await until(() => !seenCar(), (RECONNECT_SECONDS - 2) * 1000);
  expect(session.status).toMatchObject({ kind: 'closed', code: CloseCode.LEFT });
});

test.concurrent('leaving while reconnecting ends the attempts', async () => {
  const { session, proxy, watcher, seenCar } = await watchedRace();
  proxy.cut();
  await untilStatus(session, 'reconnecting');
  session.leave();
  proxy.restore();
  await afterTicks(watcher, 36);
  await until(() => seenCar().away);
  expect(session.status).toMatchObject({ kind: 'closed', code: CloseCode.LEFT });
});

test.concurrent('a message waits for the first listener of its type', async () => {
  const { session } = await open();
  await afterTicks(session, 2);
  const heard = jest.fn();
  session.onMessage('clock', heard);
  await Promise.resolve();
  expect(heard).toHaveBeenCalledTimes(1);
});

test.concurrent(
  'follows a server that stalls, and stops trying once it has lost the room',
  async () => {
    const own = await startServer({ port: await freePort() });
    try {
      const { session, proxy } = await sessions.open(own, NEW_RACE);
      own.process.kill('SIGSTOP');
      await sleep(1500);
      own.process.kill('SIGCONT');
      await afterTicks(session, 24);
      await until(() => session.clock.tick - session.state.tick < 6);

      proxy.cut();
      await own.stop();
      const restarted = await startServer({ port: own.port });
      proxy.restore();
      await untilStatus(session, 'closed').finally(restarted.stop);
      expect(session.status).toMatchObject({ code: RefusalCode.UNKNOWN_ROOM });
    } finally {
      await own.stop();
    }
  },
);
