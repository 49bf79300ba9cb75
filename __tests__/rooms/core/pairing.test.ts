import fc from 'fast-check';
import spacewar from '../../../games/spacewar/game.ts';
import { roomToMoveTo } from '../../../rooms/core/pairing.ts';
import { spacewarWire } from '../../../schema/spacewar.ts';
import { arena } from '../../support/arena.ts';
import { pass, useVirtualRooms } from '../../support/virtual-room.ts';

const arcade = useVirtualRooms();
const STRANGER = { isInvited: false };
const waiter = (name, isPrivate = false) =>
  arcade().open(spacewar, spacewarWire, { isPrivate }).join(name, STRANGER);
const moves = (...players) => players.map((player) => player.received('move').at(-1)?.roomId);

/** As Play does: in the first open room, or in a new one. */
function play(name) {
  const room = arcade().rooms.find(({ metadata }) => metadata.open);
  return room ? room.join(name, STRANGER) : waiter(name);
}

/** As the page does: it takes the new seat before it gives up the old one. */
function obey(player) {
  const [roomId] = moves(player);
  const room = arcade().rooms.find((each) => each.roomId === roomId);
  if (!room || player.room.state.phase !== 'waiting') return player;
  try {
    const moved = room.join('Mover');
    player.leave();
    return moved;
  } catch {
    player.messages.length = 0;
    return player;
  }
}

test('of two who wait in public rooms, one is told to move, and a private room is left alone', async () => {
  const players = [waiter('Dee', true), waiter('Ada'), waiter('Bob')];
  await pass(1100);
  expect(moves(...players)).toEqual([undefined, undefined, 'ROOM1']);
});

test('rooms with other options are not paired', async () => {
  const [small, large] = ['small', 'large'].map((ring) =>
    arcade().open(arena, undefined, { isPrivate: false, options: { ring } }).join('Ada'),
  );
  await pass(2000);
  expect(moves(small, large)).toEqual([undefined, undefined]);
});

test('someone who waits is sent to someone who practises, and never the other way', async () => {
  const [ada, bob] = [waiter('Ada'), waiter('Bob')];
  bob.say('ready');
  await pass(1100);
  expect(moves(ada, bob)).toEqual(['ROOM1', undefined]);
});

test.each(['drop', 'hold'])(
  'nobody is sent to a player who is away by %s, until they are back',
  async (outage) => {
    const ada = waiter('Ada');
    await pass(100);
    ada[outage]();
    await pass(750);
    expect(ada.room.reserve(STRANGER)).toEqual({ refused: 'full' });
    const bob = play('Bob');
    await pass(3000);
    expect([bob.room.roomId, ...moves(bob)]).toEqual(['ROOM1', undefined]);
    ada.reconnect();
    await pass(1100);
    expect(moves(bob)).toEqual(['ROOM0']);
  },
);

test('reservations that are never used keep two who wait apart for seconds only', async () => {
  let players = [waiter('Ada'), waiter('Bob')];
  for (let turn = 0; turn < 35; turn++) {
    for (const room of arcade().rooms) room.reserve();
    await pass(100);
    players = players.map(obey);
  }
  expect(players[0].room).toBe(players[1].room);
});

test('a fresh reservation is not given away, nor any in a private room', async () => {
  const [open, hidden] = [waiter('Ada').room, waiter('Dee', true).room];
  for (const room of [open, hidden]) room.reserve();
  await pass(1900);
  expect(open.reserve()).toEqual({ refused: 'full' });
  await pass(200);
  expect([open.reserve(STRANGER), hidden.reserve()]).toEqual([
    { refused: 'full' },
    { refused: 'full' },
  ]);
  expect(open.reserve()).toHaveProperty('sessionId');
});

test.each([
  ['another person', () => [play('Bob')]],
  ['the bot', () => []],
])(
  'someone who joins and leaves every 2 s does not keep a waiter from playing %s',
  async (_, arrive) => {
    const ada = play('Ada');
    let flapper = play('Flapper');
    let players = [ada, ...arrive()];
    for (let second = 1; second <= 20; second++) {
      await pass(1000);
      if (second % 2 === 0) {
        flapper.leave();
        flapper = play('Flapper');
      }
      players = players.map(obey);
      if (players.length === 1) ada.say('ready');
    }
    expect(new Set(players.map(({ room }) => room)).size).toBe(1);
    expect(players[0].room.state.phase).toBe('playing');
  },
);

test('one change of mind does not close a room to strangers', async () => {
  const ada = play('Ada');
  play('Bob').leave();
  expect(play('Cy').room).toBe(ada.room);
});

test('whatever rooms seek, no two players are sent to one room, and no host is sent away', () => {
  const seeker = fc.record({
    isPractising: fc.boolean(),
    isSteady: fc.boolean(),
    isWary: fc.boolean(),
  });
  fc.assert(
    fc.property(fc.array(seeker, { maxLength: 9 }), (seekers) => {
      const rooms = seekers.map((each, index) => ({ ...each, roomId: `R${index}` }));
      const movers = rooms.filter(({ roomId }) => roomToMoveTo(roomId, rooms));
      const hosts = movers.map(({ roomId }) => roomToMoveTo(roomId, rooms.toReversed()));
      expect(new Set([...hosts, ...movers.map(({ roomId }) => roomId)]).size).toBe(
        2 * movers.length,
      );
      expect(movers.filter((room) => room.isPractising)).toEqual([]);
    }),
    { seed: 4 },
  );
});
