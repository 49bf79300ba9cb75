// A stand-in for a process of the first release, written from what that put into Redis and said on
// its channel. It must never change to suit newer code.
import { Redis } from 'ioredis';
import { definiteAnswer, untilOnlyKept } from '../../support/codes.ts';
import { startFleet } from '../../support/fleet.ts';
import { metricsOf } from '../../support/operator.ts';
import { describeWith } from '../../support/programs.ts';
import { post } from '../../support/raw-client.ts';
import { entered } from '../../support/rooms.ts';
import { OTHER_ARCADE } from '../../support/other-arcade.ts';
import { until } from '../../support/wait.ts';

const ID = 'released1';

async function releasedProcess(url) {
  const [commands, subscriber] = [new Redis(url), new Redis(url)];
  const heard = [];
  const send = (to, message) => commands.publish(`coinop:process:${to}`, JSON.stringify(message));
  const standIn = {
    heard,
    answers: {},
    /** Signed far ahead, so that a stall of this test is no silence. */
    async sign(load) {
      const entry = { ...load, signedAtMs: Date.now() + 3_600_000 };
      await commands.hset('coinop:processes', ID, JSON.stringify(entry));
    },
    async list(roomId, name, counts) {
      const metadata = { bots: 0, phase: 'playing', players: 1, spectators: 0, ...counts };
      const place = { processId: ID, publicAddress: 'old.example', roomId };
      const room = { clients: 1, private: false, maxClients: null, name, metadata, ...place };
      await commands.hset('roomcaches', roomId, JSON.stringify(room));
      return room;
    },
    unlist: (roomId) => commands.hdel('roomcaches', roomId),
    read: async (roomId) => JSON.parse(await commands.hget('roomcaches', roomId)),
    async ask(processId, call, ...args) {
      const id = heard.length + 1000;
      await send(processId, { id, from: ID, call, args });
      return until(() => heard.find((message) => message.id === id && !message.call));
    },
    stop: () => [commands, subscriber].forEach((client) => client.disconnect()),
  };
  subscriber.on('message', async (_channel, json) => {
    const message = JSON.parse(json);
    heard.push(message);
    if (!message.call) return;
    await send(message.from, { id: message.id, value: await standIn.answers[message.call]() });
  });
  await subscriber.subscribe(`coinop:process:${ID}`);
  return standIn;
}

describeWith('redis')('beside a process of the first release', () => {
  let fleet, server, old;
  beforeAll(async () => {
    fleet = await startFleet();
    [server, old] = await Promise.all([
      fleet.add([], OTHER_ARCADE),
      releasedProcess(fleet.redis.url),
    ]);
    await old.sign({ rooms: 0, hasCapacity: false });
    await until(async () => (await metricsOf(server)).coinop_fleet_processes === 2);
  });
  afterAll(async () => {
    old.stop();
    await fleet.stop();
  });
  const asked = (call) => old.heard.filter((message) => message.call === call);

  test('its rooms have the default options', async () => {
    await old.list('AAAAAAAA', 'move_test', { open: true });
    old.answers.reserve = () => ({ sessionId: 'given' });
    const summary = { game: 'move_test', variant: 'small', seats: 16, players: 1 };
    expect(await server.json('/api/rooms/AAAAAAAA')).toMatchObject(summary);
    expect(await post(server, 'join/move_test')).toMatchObject({
      room: { roomId: 'AAAAAAAA', publicAddress: 'old.example', maxClients: 16 },
      sessionId: 'given',
    });
    expect((await post(server, 'join/move_test', { ring: 'large' })).reason).toBe('no_open_room');
  });

  test('only a room of its that is really full redirects', async () => {
    old.answers.reserve = () => ({ refused: 'full' });
    await old.list('AAAAAAAA', 'move_test', { open: false });
    expect((await post(server, 'joinById/AAAAAAAA')).reason).toBe('draining');

    await old.list('AAAAAAAA', 'move_test', { open: false, players: 16 });
    const { roomId } = await entered(server.client.joinById('AAAAAAAA'));
    expect(await server.json(`/api/rooms/${roomId}`)).toMatchObject({ variant: 'small' });

    old.answers.reserve = () => old.unlist('AAAAAAAA').then(() => ({ refused: 'full' }));
    expect((await definiteAnswer(server, 'joinById/AAAAAAAA')).reason).toBe('unknown_room');
  });

  test('its calls are answered as it expects', async () => {
    const walker = await entered(server.client.create('move_test'));
    const { processId } = await old.read(walker.roomId);
    const { value: room } = await old.ask(processId, 'open', { game: 'move_test' });
    const listed = { name: 'move_test', private: false, metadata: { open: true } };
    expect(await old.read(room.roomId)).toMatchObject({ ...listed, roomId: room.roomId });
    expect(room).toMatchObject({ processId, publicAddress: `127.0.0.1:${server.port}` });

    const request = { name: 'Ada', spectate: false, ranked: true, address: '192.0.2.1' };
    const { value: seat } = await old.ask(processId, 'reserve', room, request);
    await entered(server.client.consumeSeatReservation({ room, ...seat }));
    const token = walker.reconnectionToken.split(':')[1];
    const session = await old.ask(processId, 'sessionForToken', { roomId: walker.roomId }, token);
    expect(session.value).toBe(walker.sessionId);
    const refused = await old.ask(processId, 'open', { game: 'spacewar' });
    expect(refused).toMatchObject({ reason: 'unknown_game', message: expect.any(String) });
  });

  test('it is given no room that it would get wrong, and sees none as public', async () => {
    await old.sign({ rooms: 0, hasCapacity: true });
    const host = await entered(server.client.create('move_test'));
    await host.leave();
    await untilOnlyKept(server, host.roomId);
    for (const joining of [
      () => server.client.joinById(host.roomId),
      () => server.client.joinOrCreate('arena'),
      () => server.client.joinOrCreate('move_test', { ring: 'large' }),
    ]) {
      expect((await old.read((await entered(joining())).roomId)).private).toBe(true);
    }
    expect(asked('open')).toEqual([]);
  });

  test('it is given a public room that it can host', async () => {
    old.answers.open = () => old.list('CCCCCCCC', 'paddle_duel', { open: true });
    old.answers.reserve = () => ({ sessionId: 'given' });
    const { room } = await post(server, 'joinOrCreate/paddle_duel');
    expect(room).toMatchObject({ roomId: 'CCCCCCCC', maxClients: 2 });
    expect(asked('open')).toMatchObject([{ args: [{ game: 'paddle_duel' }] }]);
  });

  test('it is handed nothing when another process stops, whose rooms drain', async () => {
    const walker = await entered(server.client.joinOrCreate('arena'));
    server.process.kill('SIGTERM');
    await until(() => walker.received('draining').length > 0);
    expect(asked('askMover')).toEqual([]);
  });
});
