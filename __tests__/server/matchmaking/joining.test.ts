import { MAX_SPECTATORS } from '../../../rooms/limits.ts';
import { ROOM_CODE_ALPHABET } from '../../../schema/room-code.ts';
import { carOf, entered } from '../../support/rooms.ts';
import { withServer } from '../../support/server.ts';
import { until } from '../../support/wait.ts';

const many = (count, join) => Promise.all(Array.from({ length: count }, () => entered(join())));
const humansIn = (room) => [...room.state.cars.values()].filter((car) => car.sessionId).length;

test(
  '200 simultaneous joins make 29 rooms, and none has more than 7',
  withServer({}, async ({ client, json }) => {
    const racers = await many(200, () => client.joinOrCreate('car_race'));
    const rooms = await json('/api/rooms');
    expect(rooms.map((room) => room.players).sort()).toEqual([4, ...Array(28).fill(7)]);
    expect(new Set(racers.map((racer) => racer.roomId)).size).toBe(29);
    await until(() => racers.every((racer) => carOf(racer)));
    for (const racer of racers) expect(racer.state.cars.size).toBe(7);
    expect(await json('/api/online')).toEqual({ players: 200, spectators: 0 });
  }),
);

test(
  'the fullest room is filled first, and an empty one closes',
  withServer({}, async ({ client, json }) => {
    const first = await many(7, () => client.joinOrCreate('car_race'));
    const second = await many(3, () => client.joinOrCreate('car_race'));
    await Promise.all(first.slice(2).map((racer) => racer.leave()));
    await until(async () => (await json('/api/online')).players === 5);
    const next = await entered(client.joinOrCreate('car_race'));
    expect(next.roomId).toBe(second[0].roomId);

    await Promise.all(first.slice(0, 2).map((racer) => racer.leave()));
    await until(async () => (await json('/api/rooms')).length === 1);
    expect(await json('/api/rooms')).toEqual([
      {
        roomId: next.roomId,
        game: 'car_race',
        variant: 'tsukuba',
        phase: 'playing',
        players: 4,
        seats: 7,
        spectators: 0,
      },
    ]);
  }),
);

test(
  'a full room sends the eighth player to a public one, and still takes spectators',
  withServer({}, async ({ client, json }) => {
    const host = await entered(client.create('car_race'));
    await many(6, () => client.joinById(host.roomId));
    await expect(client.joinById(host.roomId, { redirect: false })).rejects.toMatchObject({
      code: 503,
      message: 'Every seat in that room is taken.',
    });
    const eighth = await entered(client.joinById(host.roomId, { name: 'Eighth' }));
    expect(eighth.roomId).not.toBe(host.roomId);
    expect((await until(() => carOf(eighth))).name).toBe('Eighth');
    expect((await json('/api/rooms')).map((room) => room.roomId)).toEqual([eighth.roomId]);

    const watch = () => client.joinById(host.roomId, { spectate: true });
    const [spectator] = await many(MAX_SPECTATORS, watch);
    expect(spectator.roomId).toBe(host.roomId);
    expect([carOf(spectator), humansIn(spectator)]).toEqual([undefined, 7]);
    await expect(watch()).rejects.toMatchObject({
      code: 503,
      message: expect.stringMatching(/spectators/),
    });
  }),
);

test(
  'with no seat and no room left the answer is 503, until a seat is free',
  withServer({ flags: ['--max-rooms', '1'] }, async ({ client, json }) => {
    const racers = await many(7, () => client.joinOrCreate('car_race'));
    const { roomId } = racers[0];
    const full = { code: 503, message: expect.stringMatching(/server is full/) };
    await expect(client.joinOrCreate('car_race')).rejects.toMatchObject(full);
    await expect(client.joinById(roomId)).rejects.toMatchObject(full);
    await expect(client.create('move_test')).rejects.toMatchObject(full);
    expect((await entered(client.joinOrCreate('car_race', { spectate: true }))).roomId).toBe(
      roomId,
    );

    await racers[0].leave();
    await until(async () => (await json('/api/online')).players === 6);
    expect((await entered(client.joinOrCreate('car_race'))).roomId).toBe(roomId);
  }),
);

test(
  'a private room is never listed or matched, and its code works as people type it',
  withServer({}, async ({ client, json }) => {
    const { roomId } = await entered(client.create('car_race'));
    expect(roomId).toMatch(new RegExp(`^[${ROOM_CODE_ALPHABET}]{8}$`));
    expect(await json('/api/rooms')).toEqual([]);
    await expect(client.join('car_race')).rejects.toMatchObject({ code: 4211 });
    expect((await entered(client.joinOrCreate('car_race'))).roomId).not.toBe(roomId);

    const fullWidth = roomId.replace(/./g, (c) => String.fromCharCode(c.charCodeAt(0) + 0xfee0));
    const halves = `${roomId.slice(0, 4)} ${roomId.slice(4)}`;
    for (const typed of [roomId.toLowerCase(), `  ${roomId} `, halves, encodeURI(fullWidth)]) {
      expect((await entered(client.joinById(typed))).roomId).toBe(roomId);
    }
  }),
);

test(
  'bad requests get a code and a sentence, and unknown keys reach no room',
  withServer({}, async ({ client, json }) => {
    const cases = [
      [{ name: 7 }, /"name" must be a string/],
      [{ spectate: 'yes' }, /"spectate" must be true or false/],
      [{ ranked: null }, /"ranked" must be true or false/],
      [{ redirect: 0 }, /"redirect" must be true or false/],
      [{ track: 'moon' }, /"track" must be one of: tsukuba/],
      [['Ada'], /must be an object/],
      ['Ada', /must be an object/],
      [null, /must be an object/],
      [{ name: 'x'.repeat(20_000) }, /over 16384 bytes/],
    ];
    for (const [options, sentence] of cases) {
      const refusal = { code: 400, message: expect.stringMatching(sentence) };
      await expect(client.joinOrCreate('car_race', options)).rejects.toMatchObject(refusal);
    }
    await expect(client.joinOrCreate('constructor')).rejects.toMatchObject({ code: 4210 });
    await expect(client.joinById('__proto__')).rejects.toMatchObject({ code: 4212 });
    expect(await json('/api/rooms')).toEqual([]);

    const options = { roomId: 'MINE', isPrivate: true, services: null, maxClients: 99 };
    const { roomId } = await entered(client.joinOrCreate('car_race', options));
    expect(roomId).not.toBe('MINE');
    expect(await json('/api/rooms')).toMatchObject([{ roomId, seats: 7 }]);
  }),
);
