import { CloseCode, RefusalCode } from '../../../schema/messages.ts';
import { DUEL, FakeWorld, pass } from './fake-world.ts';

const rooms = {
  PUBLIC: { roomId: 'PUBLIC', game: 'race', private: false, players: 7, spectators: 0 },
  SECRET: { roomId: 'SECRET', game: 'race', private: true, players: 0, spectators: 0 },
};
const RESULT = { place: 1, scores: { distance: 120 }, replayId: 'r1' };
/** Longer than any wait before another try. */
const RETRY_MS = 10_000;

const start = (from = {}, settings = {}) => new FakeWorld({ rooms, ...settings }).start(from);

async function inRoom(from = {}) {
  const world = await start(from);
  return { world, session: await world.admit(from.roomId ?? 'HERE') };
}

beforeEach(() => jest.useFakeTimers());
afterEach(() => jest.useRealTimers());

describe('a link', () => {
  test('that is dead says so without asking for a name', async () => {
    const world = await start({ roomId: 'GONE', chosen: false });
    expect(world.shown.map(({ kind }) => kind)).toEqual(['loading', 'problem']);
    expect(world.screen.problem).toBe('unknown_room');
    await world.press(world.screen.choices.newGame);
    expect(world.join.destination).toEqual({ kind: 'public', game: 'race' });
  });

  test.each([undefined, 'unreachable', 'wrong_guesses'])(
    'is tried when the look-up gives %s',
    async (answer) => {
      const world = await start({ roomId: 'A', chosen: false }, { rooms: { A: answer } });
      await world.press(world.screen.play);
      expect(world.join.destination).toMatchObject({ kind: 'room', roomId: 'A' });
    },
  );

  test('shows the game of its room, or says that the page lacks it', async () => {
    const rooms = { A: { game: 'duel' }, B: { game: 'chess' } };
    const known = await start({ roomId: 'A', chosen: false }, { rooms });
    expect(known.screen).toMatchObject({ kind: 'name', entry: DUEL });
    const lacking = await start({ roomId: 'B' }, { rooms });
    expect(lacking.screen.problem).toBe('unknown_game');
    expect(lacking.joins).toEqual([]);
  });

  test('to a full room leads to a public one, and offers to watch the first', async () => {
    const world = await start({ roomId: 'SECRET' });
    const seated = await world.admit('OTHER', { redirected: true });
    expect(world.keptSeat).toMatchObject({ roomId: 'OTHER', isPrivate: false });
    await world.press(world.notices[0].watchOldRoom);
    expect(world.join).toMatchObject({ destination: { roomId: 'SECRET' }, spectate: true });
    expect(seated.hasLeft).toBe(false);
    await world.admit('SECRET');
    expect(seated.hasLeft).toBe(true);
  });
});

describe('waiting for a place', () => {
  test('shows each reason as it changes, and keeps trying', async () => {
    const world = await start();
    for (const problem of ['draining', 'unreachable', 'wrong_guesses']) {
      await world.refuse(problem);
      expect(world.screen).toMatchObject({ problem, isRetrying: true });
      await pass(RETRY_MS);
    }
    await world.admit('HERE');
    expect(world.screen.kind).toBe('stay');
  });

  test('goes on while the player watches, and after that room has closed', async () => {
    const world = await start();
    await world.refuse('server_full');
    await world.press(world.screen.choices.watch);
    const watched = await world.admit('PUBLIC');
    expect(world.notices).toMatchObject([{ kind: 'queueing' }]);
    await pass(RETRY_MS);
    await world.refuse('draining');
    expect(world.screen.session).toBe(watched);

    await watched.close(CloseCode.ROOM_CLOSED);
    expect(world.screen).toMatchObject({ problem: 'draining', isRetrying: true });
    await pass(RETRY_MS);
    await world.admit('HERE');
    expect(world.notices).toEqual([]);
  });

  test('ends with the visit, and a seat that comes too late is given back', async () => {
    const world = await start();
    world.visit.abort();
    expect((await world.admit('HERE')).hasLeft).toBe(true);
    expect(world.shown.filter(({ signal }) => !signal.aborted)).toEqual([]);
  });

  test('takes no seat before the code of the game has loaded', async () => {
    const world = await start({}, { canLoad: false });
    expect(world.screen.problem).toBe('not_loaded');
    expect(world.joins).toEqual([]);
  });
});

describe('a place is kept until the next is had', () => {
  const WAYS = {
    'Join in': (world) => world.press(world.screen.joinIn),
    move: (_world, session) => session.say('move', { roomId: 'THERE' }),
    no_seat: (_world, session) => session.say('no_seat'),
  };

  describe.each(Object.keys(WAYS))('%s', (way) => {
    async function setOff() {
      const { world, session } = await inRoom({ roomId: 'PUBLIC', spectate: way === 'Join in' });
      await WAYS[way](world, session);
      return { world, session };
    }

    test('goes straight from one room to the next', async () => {
      const { world, session } = await setOff();
      expect(world.join.spectate).toBe(false);
      expect(session.hasLeft).toBe(false);
      const screensBefore = world.shown.length;
      const next = await world.admit('THERE');
      expect(session.hasLeft).toBe(true);
      expect(world.shown.slice(screensBefore)).toEqual([world.screen]);
      expect(world.screen.session).toBe(next);
      expect(world.keptSeat.roomId).toBe('THERE');
    });

    test.each(['room_full', 'unknown_room', 'draining'])('stays put after %s', async (problem) => {
      const { world, session } = await setOff();
      await world.refuse(problem);
      await pass(RETRY_MS);
      expect(world.screen.session).toBe(session);
      expect(world.joins).toEqual([]);
      expect(world.notices).toMatchObject(way === 'move' ? [] : [{ kind: 'stayed', problem }]);
    });

    test('is called off if this room closes meanwhile', async () => {
      const { world, session } = await setOff();
      await session.close(CloseCode.KICKED);
      expect((await world.admit('THERE')).hasLeft).toBe(true);
      expect(world.screen.problem).toBe('kicked');
    });
  });

  test('Join in asks once, not to be redirected, and gives back a seat elsewhere', async () => {
    const { world, session } = await inRoom({ roomId: 'PUBLIC', spectate: true });
    await world.press(world.screen.joinIn);
    await world.press(world.screen.joinIn);
    expect(world.join.destination).toEqual({ kind: 'room', roomId: 'PUBLIC', redirect: false });
    expect((await world.admit('OTHER', { redirected: true })).hasLeft).toBe(true);
    expect(world.screen.session).toBe(session);
    expect(world.notices).toMatchObject([{ problem: 'room_full' }]);
  });

  test('`move` is not obeyed once a match has begun here', async () => {
    const { world, session } = await inRoom();
    await session.say('move', { roomId: 'THERE' });
    expect(world.join.destination.redirect).toBe(false);
    session.state.phase = 'countdown';
    expect((await world.admit('THERE')).hasLeft).toBe(true);
    await session.say('move', { roomId: 'THERE' });
    expect(world.joins).toEqual([]);
    expect(session.hasLeft).toBe(false);
  });

  test('the screen closes before its room is left, so that the menu can send a name', async () => {
    const { world, session } = await inRoom();
    const hadLeft = [];
    world.screen.signal.addEventListener('abort', () => hadLeft.push(session.hasLeft));
    world.visit.abort();
    expect([...hadLeft, session.hasLeft]).toEqual([false, true]);
    expect(world.keptSeat).toBeUndefined();
  });
});

describe('the end of a stay', () => {
  test.each([
    [{}, 'public'],
    [{ roomId: 'PUBLIC' }, 'public'],
    [{ isPrivate: true }, 'private'],
    [{ roomId: 'SECRET' }, 'private'],
  ])('from %j, New game opens a %s room', async (from, kind) => {
    const { world, session } = await inRoom(from);
    await session.close(CloseCode.ROOM_CLOSED, { closing: 'operator' });
    expect(Object.keys(world.screen.choices)).toEqual(['newGame']);
    await world.press(world.screen.choices.newGame);
    expect(world.join.destination).toEqual({ kind, game: 'race' });
  });

  test('shows a result that is stored only after a long outage', async () => {
    const { world, session } = await inRoom();
    world.stored = 'unreachable';
    await session.close(RefusalCode.EXPIRED, { refusal: 'expired' });
    const results = world.resultsOn(world.screen);
    await pass(600_000);
    world.stored = 'none';
    await pass(5000);
    expect(results).toEqual([]);
    world.stored = RESULT;
    await pass(60_000);
    expect(results.at(-1)).toEqual(RESULT);
    expect(jest.getTimerCount()).toBe(0);
  });

  test('a host who was away too long gets back into the private room', async () => {
    const { world, session } = await inRoom({ isPrivate: true });
    await session.close(RefusalCode.UNKNOWN_ROOM, { refusal: 'unknown_room' });
    expect(Object.keys(world.screen.choices)).toEqual(['rejoin', 'newGame']);
    await world.press(world.screen.choices.rejoin);
    expect(world.join.destination).toMatchObject({ kind: 'room', roomId: 'HERE' });
  });

  test('a host who was only waiting is taken back unasked', async () => {
    const { world, session } = await inRoom({ isPrivate: true });
    session.state.phase = 'waiting';
    await session.close(RefusalCode.UNKNOWN_ROOM, { refusal: 'unknown_room' });
    expect(world.join.destination).toMatchObject({ kind: 'room', roomId: 'HERE' });
  });

  test('a stopped server cannot be asked, so what its room said is shown', async () => {
    const { world, session } = await inRoom();
    world.stored = 'unreachable';
    await session.say('run_over', {
      saved: true,
      score: 120,
      rank: 3,
      bestLapMs: null,
      lapRank: null,
      matchId: 'r1',
    });
    await session.close(CloseCode.SERVER_STOPPING);
    await world.refuse('unreachable');
    expect(world.screen).toMatchObject({ problem: 'stopping', isRetrying: true });
    expect(world.resultsOn(world.screen)).toEqual([RESULT]);

    await pass(RETRY_MS);
    await world.admit('NEW');
    expect(world.notices).toMatchObject([{ kind: 'restarted', isPrivate: false }, {}]);
    expect(world.resultsOn(world.notices[1])).toEqual([RESULT]);
  });

  test('the result of a match needs no help from its game', async () => {
    const world = await start();
    const session = await world.admit('HERE', { game: DUEL.game });
    await session.say('match_over', { saved: true, place: 2, replayId: 'm1' });
    await session.close(CloseCode.ROOM_CLOSED);
    expect(world.resultsOn(world.screen)).toMatchObject([{ place: 2, replayId: 'm1' }]);
  });

  test('a result that was not saved is not shown as saved', async () => {
    const { world, session } = await inRoom();
    await session.say('run_over', { saved: false, score: 120 });
    await session.close(CloseCode.ROOM_CLOSED);
    expect(world.resultsOn(world.screen)).toEqual([]);
  });

  test('after a restart, a private room is tried again, and else a new one is opened', async () => {
    const { world, session } = await inRoom({ isPrivate: true });
    await session.say('draining', { seconds: 5 });
    await session.close(RefusalCode.EXPIRED, { refusal: 'expired' });
    expect(world.join.destination).toEqual({ kind: 'room', roomId: 'HERE', redirect: false });
    await world.refuse('unknown_room');
    expect(world.join.destination.kind).toBe('private');
    await world.admit('NEW');
    expect(world.notices[0]).toMatchObject({ kind: 'restarted', isPrivate: true });
  });
});

describe('a reload', () => {
  const keptSeat = { roomId: 'HERE', token: 'old', sessionId: 'own', isPrivate: true };
  const reload = (settings = {}) =>
    start({ roomId: 'HERE', chosen: false }, { keptSeat, ...settings });

  test('takes up the seat, and keeps its newest token', async () => {
    const world = await reload();
    expect(world.join.destination).toEqual({ kind: 'resume', token: 'old' });
    const session = await world.admit('HERE');
    session.resumeToken = 'newer';
    await session.become({ kind: 'connected' });
    expect(world.keptSeat).toEqual({ ...keptSeat, token: 'newer' });
  });

  test('that cannot load the game keeps the seat for the next reload', async () => {
    const world = await reload({ canLoad: false });
    expect(world.screen.problem).toBe('not_loaded');
    expect(world.keptSeat).toBe(keptSeat);
  });

  test('that comes too late shows the stored result', async () => {
    const world = await reload({ stored: RESULT });
    await world.refuse('expired');
    const results = world.resultsOn(world.screen);
    await pass();
    expect([world.screen.problem, results, world.keptSeat]).toEqual([
      'expired',
      [RESULT],
      undefined,
    ]);
    await world.press(world.screen.choices.newGame);
    expect(world.join.destination.kind).toBe('private');
  });
});
