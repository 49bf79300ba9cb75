import { RECLAIM_AFTER_IDLE_SECONDS as IDLE } from '../../../server/room-host.ts';
import { after, matchmakerWith } from '../../support/matchmaker.ts';

beforeEach(() => jest.useFakeTimers());
afterEach(() => jest.useRealTimers());

describe('options', () => {
  test('reach the room as declared, however they are typed, and nothing else does', async () => {
    const { ask } = matchmakerWith();
    const room = await ask('create', 'arena', { ring: ' LARGE', laps: '5', isInvited: true });
    expect(room.setup.options).toEqual({ ring: 'large', laps: 5 });
    expect(room.requests).toEqual([
      { name: 'Player', spectate: false, ranked: true, address: 'school' },
    ]);
    expect((await ask('create', 'arena')).setup.options).toEqual({ ring: 'small', laps: 3 });
  });

  test.each(['create', 'join', 'joinOrCreate'])('%s names a wrong one', async (method) => {
    const { ask, host } = matchmakerWith();
    for (const ring of ['huge', 7, ['small'], {}]) {
      expect(await ask(method, 'arena', { ring })).toMatchObject({
        code: 400,
        message: 'The option "ring" must be one of: small, large.',
      });
    }
    expect(host.roomCount).toBe(0);
  });

  test('keep public rooms apart, and a redirect keeps them', async () => {
    const { ask } = matchmakerWith();
    const small = await ask('joinOrCreate', 'arena');
    expect((await ask('join', 'arena', { ring: 'large' })).reason).toBe('no_open_room');
    const large = await ask('joinOrCreate', 'arena', { ring: 'large', laps: 5 });
    expect(large).not.toBe(small);

    const { roomId } = await ask('create', 'arena', { ring: 'large', laps: 5 });
    await ask('joinById', roomId);
    expect(await ask('joinById', roomId, { ring: 'small' })).toBe(large);
    expect(large.requests.at(-1).isInvited).toBeUndefined();
    expect(await ask('joinOrCreate', 'arena', { ring: 'small' })).toBe(small);
  });
});

describe('a room that gives no seat', () => {
  test.each([
    ['full', { redirect: false }, 503, 'room_full'],
    ['full', { spectate: true }, 503, 'spectators_full'],
    ['address', {}, 429, 'address_limit'],
    ['spectator_share', { spectate: true }, 429, 'spectator_share'],
    ['closing', {}, 503, 'unavailable'],
  ])('as %s, to a guest with %j, is %i %s', async (refused, options, code, reason) => {
    const { ask, host } = matchmakerWith({ ipLimit: 64 });
    const room = Object.assign(await ask('create', 'arena'), { refused });
    const refusal = await after(5000, ask('joinById', room.roomId, options));
    expect(refusal).toMatchObject({ code, reason, message: expect.stringMatching(/^[A-Z].*\.$/) });
    expect([room.requests.at(-1).isInvited, host.roomCount]).toEqual([true, 1]);
  });

  test('as its process drains, redirects nobody', async () => {
    const { ask, host } = matchmakerWith();
    const { roomId } = await ask('create', 'arena');
    host.isDraining = true;
    expect((await ask('joinById', roomId)).reason).toBe('draining');
  });

  test('is passed over by a public join', async () => {
    const { ask } = matchmakerWith();
    const closing = Object.assign(await ask('joinOrCreate', 'arena'), { refused: 'closing' });
    expect((await ask('joinOrCreate', 'arena')).listing.metadata.players).toBe(1);
    expect(closing.requests).toHaveLength(2);
  });

  test('to a spectator over their share, makes no empty room for them to watch', async () => {
    const { ask, host } = matchmakerWith({ ipLimit: 64 });
    (await ask('joinOrCreate', 'arena')).refused = 'spectator_share';
    const { message } = await ask('joinOrCreate', 'arena', { spectate: true });
    expect(message).toBe('Over the limit of 16 spectators per address in a public room.');
    expect(host.roomCount).toBe(1);
  });
});

test('of equally full rooms, one in which somebody waits is filled first', async () => {
  const { ask } = matchmakerWith();
  const rooms = await Promise.all(Array.from({ length: 6 }, () => ask('joinOrCreate', 'arena')));
  for (const room of rooms) Object.assign(room.listing.metadata, { players: 1, open: true });
  rooms[2].listing.metadata.phase = 'waiting';
  expect(await ask('joinOrCreate', 'arena')).toBe(rooms[2]);
});

test('overload stops new rooms, then new players, and never a reconnection', async () => {
  const { ask, overload } = matchmakerWith();
  const room = await ask('joinOrCreate', 'arena');
  overload.takesRooms = false;
  expect((await ask('create', 'arena')).reason).toBe('overloaded');
  expect(await ask('joinOrCreate', 'arena', { spectate: true })).toBe(room);
  overload.takesPlayers = false;
  for (const method of ['join', 'joinOrCreate', 'joinById']) {
    const target = method === 'joinById' ? room.roomId : 'arena';
    expect((await ask(method, target)).reason).toBe('overloaded');
  }
  expect(await ask('reconnect', room.roomId, { reconnectionToken: 'right' })).toBe(room);
});

test('a room that is still being opened is not said to have closed', async () => {
  const { ask, host, createRoom } = matchmakerWith();
  const create = createRoom.getMockImplementation();
  createRoom.mockImplementation(async (...asked) => {
    await new Promise((resolve) => setTimeout(resolve, 100));
    return create(...asked);
  });
  void host.open({ game: 'arena', code: 'AAAAAAAA' });
  const back = await after(100, ask('reconnect', 'AAAAAAAA', { reconnectionToken: 'right' }));
  expect(back.roomId).toBe('AAAAAAAA');
});

test('a room that fails while it is being made is logged, and counts for nothing', async () => {
  const { ask, createRoom, host, log } = matchmakerWith({ maxRooms: 1, ipLimit: 2 });
  createRoom.mockRejectedValueOnce(new Error('Injected fault'));
  expect(await ask('create', 'arena')).toMatchObject({ code: 503, reason: 'room_failed' });
  expect([host.roomCount, log.error.mock.calls.length]).toEqual([0, 1]);
  expect((await ask('create', 'arena')).listing.private).toBe(true);
});

describe('a full server', () => {
  async function fullWith(idleSeconds, ipLimit = 0) {
    const parts = matchmakerWith({ maxRooms: idleSeconds.length, ipLimit });
    const rooms = [];
    for (const [index, seconds] of idleSeconds.entries()) {
      const room = await parts.ask('create', 'arena', {}, `address ${index}`);
      rooms.push(Object.assign(room, { idleSeconds: seconds }));
    }
    return { ...parts, rooms };
  }

  test('takes back idle rooms, the longest idle first, and none that is played', async () => {
    const { ask, rooms, host } = await fullWith([IDLE, IDLE - 1, 500, 0]);
    const isClosing = () => rooms.map((room) => room.refused === 'closing');
    await ask('joinOrCreate', 'arena');
    expect(isClosing()).toEqual([false, false, true, false]);

    const [second, third] = await Promise.all([ask('create', 'arena'), ask('create', 'arena')]);
    expect([second.listing.private, third.reason]).toEqual([true, 'server_full']);
    expect(third.message).toMatch(/all 4 of its rooms are in use/);
    expect([isClosing(), host.roomCount]).toEqual([[true, false, true, false], 4]);
    expect(await after(2000, rooms[2].closed)).toBe('reclaimed');
    expect([host.roomCount, host.rooms.size]).toEqual([4, 4]);
  });

  test('takes back none for a request that it refuses anyway', async () => {
    const { ask, rooms, overload } = await fullWith([500], 2);
    expect((await ask('create', 'arena', {}, 'address 0')).reason).toBe('private_rooms');
    overload.takesRooms = false;
    expect((await ask('create', 'arena')).reason).toBe('overloaded');
    expect(rooms[0].refused).toBeUndefined();
  });
});
