import { after, codeDatabase, matchmakerWith } from '../../support/matchmaker.ts';

const MINUTE = 60_000;
const options = { ring: 'large', laps: 5 };

beforeEach(() => jest.useFakeTimers());
afterEach(() => jest.useRealTimers());

/** A process with one private room, which has closed for this cause if one is given. */
async function hosted(cause?, settings = {}) {
  const process = matchmakerWith(settings);
  const room = await process.ask('create', 'arena', options);
  if (cause) await after(2000, room.close(cause));
  const elsewhere = () => matchmakerWith({ database: process.database });
  return { ...process, room, code: room.roomId, elsewhere };
}

test.each(['empty', 'idle', 'reclaimed', 'failed', 'stopping'])(
  'a code is good for 15 minutes after its room has closed as %s, and holds no room',
  async (cause) => {
    const { code, invitations, host, ask } = await hosted(cause);
    await after(15 * MINUTE - 1);
    expect(await invitations.describe(code, 'guest')).toEqual({
      ...{ roomId: code, game: 'arena', variant: 'large/5', phase: 'empty', private: true },
      ...{ players: 0, seats: 2, spectators: 0 },
    });
    expect([host.roomCount, jest.getTimerCount()]).toEqual([0, 0]);
    await after(1);
    expect((await ask('joinById', code)).reason).toBe('unknown_room');
  },
);

test('guests who come together open it once, as it was, on any process', async () => {
  const { code, elsewhere } = await hosted('empty');
  const { ask, createRoom } = elsewhere();
  const [one, other] = await Promise.all([ask('joinById', code), ask('joinById', ` ${code}`)]);
  expect(one).toBe(other);
  expect(one.setup).toMatchObject({ roomId: code, isPrivate: true, options });
  expect(createRoom).toHaveBeenCalledTimes(1);
});

test('a guest who comes while the room is closing gets it afresh', async () => {
  const { code, room, ask } = await hosted();
  room.close('empty');
  await after(1000);
  const again = await after(1500, ask('joinById', code));
  expect([again === room, again.roomId]).toEqual([false, code]);
});

test('if another process opened it first, that room is the answer', async () => {
  const { code, host } = await hosted('empty', { ipLimit: 2 });
  const rival = { roomId: code, processId: 'another' };
  host.findRival = async () => rival;
  const request = { game: 'arena', privateFor: 'school' };
  expect(await after(2000, host.open({ ...request, code }))).toBe(rival);
  expect(host.roomCount).toBe(0);
  await expect(host.open(request)).resolves.toMatchObject({ private: true });
});

test.each([0, 4.9, 5.1, 59.9])('it outlives a crash after %d minutes by 15', async (minutes) => {
  const { code, elsewhere } = await hosted();
  await after(minutes * MINUTE);
  jest.clearAllTimers();
  await after(15 * MINUTE);
  expect((await elsewhere().ask('joinById', code)).roomId).toBe(code);
});

test('opening it again counts like any private room', async () => {
  const { code, ask } = await hosted('empty', { ipLimit: 2, maxRooms: 2 });
  await ask('create', 'arena');
  expect((await ask('joinById', code)).reason).toBe('private_rooms');
  await ask('create', 'arena', {}, 'another');
  expect((await ask('joinById', code, {}, 'a third')).reason).toBe('server_full');
});

test('the id of a public room is not kept', async () => {
  const { ask } = matchmakerWith();
  const room = await ask('joinOrCreate', 'arena');
  await after(2000, room.close('empty'));
  expect((await ask('joinById', room.roomId)).reason).toBe('unknown_room');
});

test('a room that the operator closed stays closed, also where it was open before', async () => {
  const { code, ask, elsewhere } = await hosted('empty');
  const other = elsewhere();
  (await other.ask('joinById', code)).close('operator');
  await after(1000);
  expect((await after(1500, other.ask('joinById', code))).reason).toBe('unknown_room');
  expect((await ask('joinById', code)).reason).toBe('unknown_room');
});

describe.each(['fails', 'hangs'])('while the database %s', (outage) => {
  test('codes work on their process, and others say that they cannot tell', async () => {
    const stored = await hosted('empty');
    const { ask, database, elsewhere } = stored;
    database.outage = outage;
    const room = await ask('create', 'arena');
    await after(2000, room.close('empty'));
    for (const code of [stored.code, room.roomId]) {
      expect((await after(700 + 1, ask('joinById', code))).roomId).toBe(code);
      expect((await after(1500 + 1, elsewhere().ask('joinById', code))).reason).toBe('unavailable');
    }
    expect((await ask('joinById', 'no code')).reason).toBe('unknown_room');
  });
});

test('what could not be stored is stored later, and the outage is logged once', async () => {
  const database = codeDatabase();
  const { ask, room: closed, elsewhere, log } = await hosted(undefined, { database });
  database.outage = 'fails';
  const emptied = await ask('create', 'arena');
  await after(2000, Promise.all([closed.close('operator'), emptied.close('empty')]));
  await after(MINUTE);
  database.outage = undefined;
  expect((await ask('joinById', closed.roomId)).reason).toBe('unknown_room');

  await after(1000);
  expect((await elsewhere().ask('joinById', closed.roomId)).reason).toBe('unknown_room');
  expect((await elsewhere().ask('joinById', emptied.roomId)).roomId).toBe(emptied.roomId);
  expect(log.warn).toHaveBeenCalledTimes(1);
});
