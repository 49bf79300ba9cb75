import { once } from 'node:events';
import { join } from 'node:path';
import Database from 'libsql';
import { WebSocket } from 'ws';
import { startServer, withServer } from '../support/server.ts';
import { until } from '../support/wait.ts';
import { enter, getAsAdmin, matchmake } from './stock-client.ts';

const [UP, DOWN, LEFT, RIGHT, FIRE] = [1, 2, 4, 8, 16];
const number = expect.any(Number);

/** No client can make a room fail, so this server cannot encode one particular name. */
const FAIL_ON_NAME = `
  const { byteLength } = Buffer;
  Buffer.byteLength = (text, encoding) => {
    if (text === 'Fault') throw new Error('Injected fault');
    return byteLength(text, encoding);
  };`;

let server;
beforeAll(async () => {
  const nodeFlags = ['--import', `data:text/javascript,${encodeURIComponent(FAIL_ON_NAME)}`];
  server = await startServer({ nodeFlags });
});
afterAll(() => server.stop());

const create = (game, options?) => enter(server.client.create(game, options));
const callRoom = (room, query) =>
  getAsAdmin(server, `/monitor/api/room/call?roomId=${room.roomId}&${query}`);

async function startDriving(racer) {
  racer.say('input', UP);
  await until(() => racer.car()?.distance > 0);
}

describe('messages', () => {
  test.concurrent('input, with and without a tick; name; clock', async () => {
    const room = await create('move_test', { name: 'Ada', unknown: 'is ignored' });
    const walker = await until(() => room.state.walkers.get(room.sessionId));
    expect(walker.name).toBe('Ada');
    for (const button of [UP, DOWN, LEFT, RIGHT]) {
      room.say('input', button);
      await until(() => walker.direction === button);
    }
    room.say('input', UP, 1, 0, 0, 0);
    await until(() => walker.buttons === UP);
    room.say('clock');
    expect(await room.first('clock')).toMatchObject({ tick: number, lateInputs: 1 });
    room.say('name', ...new TextEncoder().encode('走り屋'));
    await until(() => walker.name === '走り屋');
    await room.leave();
  });

  test.concurrent('ready starts a match with the bot, and fire fires', async () => {
    const room = await create('spacewar');
    expect(room.state).toMatchObject({ phase: 'waiting', winner: '' });
    room.say('ready');
    await until(() => room.state.phase === 'playing');
    const ships = [...room.state.ships.values()];
    expect(ships.map((ship) => ship.bot)).toEqual([false, true]);
    room.say('input', FIRE);
    await until(() => ships[0].bullets.size > 0);
    await room.leave();
  });

  test.concurrent('resync, snapshot and in', async () => {
    const room = await create('paddle_duel');
    const paddle = { x: number, y: number, score: 0 };
    expect(await room.first('snapshot')).toMatchObject({
      tick: number,
      controls: 0,
      match: {
        ball: { x: number, y: number, vx: number, vy: number },
        left: paddle,
        right: paddle,
        serveInTicks: number,
        seed: number,
      },
    });
    const rival = await enter(server.client.joinById(room.roomId));
    expect([...rival.state.players.keys()]).toEqual(['left', 'right']);
    await until(() => room.state.phase === 'playing');
    room.say('input', UP);
    rival.say('input', DOWN);
    const { content } = await until(() =>
      room.all('in').find(({ content }) => content[0] === 16 + 1 + 8),
    );
    expect(content).toHaveLength(3);
    const tick = content[1] + 256 * content[2];
    expect(tick).toBeGreaterThan(0);
    room.say('resync');
    await until(() => room.all('snapshot').some(({ content }) => content.tick >= tick));
    await Promise.all([room.leave(), rival.leave()]);
  });

  test.concurrent('move', async () => {
    const join = () => enter(server.client.joinOrCreate('paddle_duel'));
    const stayer = await join();
    const leaver = await enter(server.client.joinById(stayer.roomId));
    const other = await join();
    await leaver.leave();
    const mover = await until(() => [stayer, other].find((room) => room.all('move').length > 0));
    const target = mover === stayer ? other : stayer;
    expect(await mover.first('move')).toMatchObject({ roomId: target.roomId });
    await Promise.all([stayer.leave(), other.leave()]);
  });

  test.concurrent(
    'run_over, run_saved and no_seat',
    withServer({}, async ({ client, data }) => {
      const lock = new Database(join(data, 'coinop.sqlite'), { timeout: 30_000 });
      lock.exec('begin immediate');
      const racer = await enter(client.create('car_race'));
      racer.say('input', UP + LEFT);
      await until(() => racer.all('run_over')[0], 100_000);
      const run = { score: number, reason: 'lives', laps: 0, bestLapMs: null, lapRank: null };
      const waiting = { rank: null, replayId: null, saved: false, pending: true };
      expect(await racer.first('run_over')).toMatchObject({ ...run, ...waiting });

      lock.exec('rollback');
      lock.close();
      const stored = { rank: 1, replayId: expect.any(String), saved: true, pending: false };
      expect(await racer.first('run_saved')).toMatchObject({ ...run, ...stored });

      for (let seat = 0; seat < 7; seat++) await enter(client.joinById(racer.roomId));
      racer.say('ready');
      expect(await racer.first('no_seat')).toBeUndefined();
    }),
    120_000,
  );

  test.concurrent(
    'draining, and then 4503 with the run stored',
    withServer({ flags: ['--drain-seconds', '600'] }, async (stopping) => {
      const racer = await enter(stopping.client.create('car_race'));
      await startDriving(racer);
      stopping.process.kill('SIGTERM');
      expect(await racer.first('draining')).toMatchObject({ seconds: number });
      expect((await fetch(`${stopping.url}/readyz`)).status).toBe(503);
      const refusal = { status: 503, code: 503, reason: 'draining' };
      expect(await matchmake(stopping, 'create/car_race')).toMatchObject(refusal);

      stopping.process.kill('SIGINT');
      expect(await racer.closeCode()).toBe(4503);
      expect(await racer.first('run_over')).toMatchObject({ score: number, reason: 'left' });
      expect(await stopping.exited).toBe(0);
    }),
  );
});

describe('close codes', () => {
  test.concurrent('4408: the join was not acknowledged', async () => {
    const { room, sessionId } = await matchmake(server, 'create/move_test');
    const path = `${room.processId}/${room.roomId}?sessionId=${sessionId}`;
    const [code] = await once(new WebSocket(`ws://127.0.0.1:${server.port}/${path}`), 'close');
    expect(code).toBe(4408);
  });

  test.concurrent('4409: the seat was taken up on a newer connection', async () => {
    const older = await create('move_test');
    const newer = await enter(server.client.reconnect(older.reconnectionToken));
    expect([newer.roomId, newer.sessionId]).toEqual([older.roomId, older.sessionId]);
    expect(await older.closeCode()).toBe(4409);
    await newer.leave();
  });

  test.concurrent(
    '4410: an operator closed the room, and an unranked run is not kept',
    async () => {
      const racer = await create('car_race', { ranked: false });
      await startDriving(racer);
      await callRoom(racer, 'method=disconnect');
      expect(await racer.closeCode()).toBe(4410);
      const unsaved = { reason: 'left', saved: false, pending: false, rank: null, replayId: null };
      expect(await racer.first('run_over')).toMatchObject(unsaved);
    },
  );

  const kick = (room) => callRoom(room, `method=_forceClientDisconnect&args=["${room.sessionId}"]`);
  const flood = (room) => Array.from({ length: 5000 }, () => room.say('input', 0));
  test.concurrent.each([
    [4000, 'leaving', (room) => room.leave()],
    [4400, 'a frame that is not accepted', (room) => room.send('input', 1)],
    [4403, 'an operator removed the player', kick],
    [4429, 'too many messages', flood],
    [4500, 'the room hit an error', (room) => room.say('name', ...Buffer.from('Fault'))],
  ])('%d: %s', async (code, _cause, provoke) => {
    const room = await create('move_test');
    await provoke(room);
    expect(await room.closeCode()).toBe(code);
  });
});
