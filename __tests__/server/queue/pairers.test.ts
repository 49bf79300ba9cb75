// The real tickets and pairers on a virtual clock, with calls that can be lost.
import { OwnTickets } from '../../../server/queue/own-tickets.ts';
import { Pairer } from '../../../server/queue/pairer.ts';
import { Search } from '../../../server/queue/search.ts';
import { outOfReach } from '../../../server/refusal.ts';

const GAME = { name: 'duel', seats: { min: 2, max: 2 }, flow: { kind: 'rounds' }, options: {} };

beforeEach(() => void jest.useFakeTimers({ doNotFake: ['setImmediate'] }));
afterEach(() => void jest.useRealTimers());

function fleetOf(...ids) {
  const errors = [];
  const observer = { waited() {}, matched() {} };
  const onError = (error) => errors.push(error);
  const fleet = {
    rooms: 0,
    /** Calls for which it says yes are never answered, or else fail. */
    hangs: () => false,
    fails: () => false,
    bookingState: { phase: 'gathering' },
    games: () => [GAME],
    open: async () => ({ roomId: `room ${++fleet.rooms}` }),
    reserveAll: async (_room, requests) => ({ sessionIds: requests.map(({ name }) => name) }),
    bookingOf: async () => fleet.bookingState,
    find: async () => undefined,
    async askQueue(id, name, argument) {
      if (fleet.hangs(id, name)) await new Promise(() => {});
      if (fleet.fails(id, name)) throw outOfReach();
      const { pairer, tickets } = processes[id];
      const sent = JSON.parse(JSON.stringify(argument));
      return name === 'report' ? pairer.report(sent) : tickets[name](sent);
    },
  };
  const processes = Object.fromEntries(
    ids.map((id) => [
      id,
      { tickets: new OwnTickets(), pairer: new Pairer(fleet, observer, onError) },
    ]),
  );
  const report = async (to) => {
    await jest.advanceTimersByTimeAsync(0);
    for (const id of ids) await processes[id].tickets.reportTo(to, id, fleet.askQueue);
  };
  return {
    fleet,
    report,
    pair: (id) => processes[id].pairer.makeMatches(),
    async beat(id) {
      await report(id);
      await this.pair(id);
      await jest.advanceTimersByTimeAsync(500);
      expect(errors).toEqual([]);
    },
    search(id, name) {
      const strengthOf = async () => ({ rating: 1500, lastOpponents: [] });
      const parts = { fleet, tickets: processes[id].tickets, observer, strengthOf, onError };
      const listener = { onChange() {}, onEnd: (stop) => (search.stop = stop) };
      const search = new Search(
        { game: GAME, rated: true },
        [{ name, playerId: name }],
        parts,
        listener,
      );
      return search;
    },
  };
}

const roomsOf = (searches) => searches.map((search) => search.seats?.[0].room.roomId);

test('two processes that both pair match nobody twice', async () => {
  const world = fleetOf('a', 'b');
  const searches = [...'pqrstu'].map((name, at) => world.search('ab'[at % 2], name));
  await world.report('a');
  await world.report('b');
  await Promise.all([world.pair('a'), world.pair('b')]);
  await world.beat('b');
  expect(world.fleet.rooms).toBe(3);
  expect(roomsOf(searches).sort()).toEqual([1, 1, 2, 2, 3, 3].map((count) => `room ${count}`));
});

test('tickets that a dying pairer had set aside go to the next, with their waiting time', async () => {
  const world = fleetOf('a', 'b');
  const searches = [world.search('b', 'p'), world.search('b', 'q')];
  world.fleet.hangs = (_id, name) => name === 'seat';
  await world.beat('a');
  world.fleet.hangs = () => false;
  for (let beat = 0; beat < 10; beat++) await world.beat('b');
  expect(roomsOf(searches)).toEqual(['room 2', 'room 2']);
  expect(searches[0].progress.waitedSeconds).toBe(5);
});

test('a ticket that is cancelled as it is matched opens no room, and the other waits on', async () => {
  const world = fleetOf('a', 'b');
  const [stays, goes] = [world.search('a', 'p'), world.search('b', 'q')];
  await world.report('a');
  goes.end();
  await world.pair('a');
  await world.beat('a');
  expect(world.fleet.rooms).toBe(0);
  const next = world.search('b', 'r');
  await world.beat('a');
  expect(roomsOf([stays, next])).toEqual(['room 1', 'room 1']);
});

test.each(['report', 'hold', 'release'])('no ticket is lost with a call of %s', async (lost) => {
  const world = fleetOf('a', 'b');
  const searches = [world.search('a', 'p'), world.search('b', 'q')];
  world.fleet.fails = (id, name) => name === lost || (id === 'b' && name === 'hold');
  await world.beat('a');
  expect(world.fleet.rooms).toBe(0);
  world.fleet.fails = () => false;
  for (let beat = 0; beat < 10; beat++) await world.beat('a');
  expect(roomsOf(searches)).toEqual(['room 1', 'room 1']);
});

test('a player’s later ticket replaces the earlier, on whichever process', async () => {
  const world = fleetOf('a', 'b');
  const earlier = world.search('b', 'p');
  await jest.advanceTimersByTimeAsync(100);
  const later = world.search('a', 'p');
  await world.beat('a');
  expect([earlier.stop?.reason, later.hasEnded, world.fleet.rooms]).toEqual(['replaced', false, 0]);
});

test('when the room’s process dies before the start, everyone waits on', async () => {
  const world = fleetOf('a');
  const searches = [world.search('a', 'p'), world.search('a', 'q')];
  await world.beat('a');
  world.fleet.bookingState = null;
  await jest.advanceTimersByTimeAsync(500);
  world.fleet.bookingState = { phase: 'gathering' };
  await world.beat('a');
  expect(roomsOf(searches)).toEqual(['room 2', 'room 2']);
});

test('one pass makes more matches than are booked at once, unless rooms are refused', async () => {
  const world = fleetOf('a');
  const searches = Array.from({ length: 600 }, (_, at) => world.search('a', `p${at}`));
  const { open } = world.fleet;
  world.fleet.open = jest.fn(() => Promise.reject(outOfReach()));
  await world.beat('a');
  expect(world.fleet.open).toHaveBeenCalledTimes(100);

  world.fleet.open = open;
  await world.beat('a');
  expect(new Set(roomsOf(searches)).size).toBe(300);
  expect(roomsOf(searches)).not.toContain(undefined);
});
