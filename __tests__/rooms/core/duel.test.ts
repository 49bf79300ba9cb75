// The flow that both duels share, played through Spacewar.
import { Button } from '../../../engine/buttons.ts';
import { verifyReplay } from '../../../engine/replay/verify.ts';
import paddleDuel from '../../../games/paddle-duel/game.ts';
import spacewar from '../../../games/spacewar/game.ts';
import { paddleDuelWire } from '../../../schema/paddle-duel.ts';
import { readMatch, spacewarWire } from '../../../schema/spacewar.ts';
import { pass, passUntil, useVirtualRooms } from '../../support/virtual-room.ts';

/** Held from the start of a round, these fly the wedge into the sun before the needle falls in. */
const DIVE = Button.UP | Button.RIGHT;

const arcade = useVirtualRooms();
const open = () => arcade().open(spacewar, spacewarWire);
const ship = (room, side) => room.state.ships.get(side).toJSON();
const reaches = (room, phase) => passUntil(() => room.state.phase === phase);
const roundTick = (room) => readMatch(room.state).tick;

async function pair(phase, request = {}) {
  const room = open();
  const [ada, bob] = [room.join('Ada', request), room.join('Bob', request)];
  ada.press(DIVE);
  await reaches(room, phase);
  await pass(50);
  return { room, ada, bob };
}

test('a match is stored once, verifies, and each player is told their place', async () => {
  const { room, ada, bob } = await pair('over');
  expect(room.state.toJSON()).toMatchObject({ winner: 'needle', forfeited: false });
  const told = { matchId: 'match1', saved: true, pending: false, replayId: 'replay', rating: null };
  expect([ada.messages, bob.messages]).toEqual([
    [['match_over', { ...told, place: 2, scores: { points: 0 } }]],
    [['match_over', { ...told, place: 1, scores: { points: 5 } }]],
  ]);
  await pass(10_000);
  const standings = [
    { name: 'Ada', place: 2, scores: { points: 0 } },
    { name: 'Bob', place: 1, scores: { points: 5 } },
  ];
  expect(arcade().stored).toMatchObject([
    { game: 'spacewar', variant: '', ending: 'won', standings },
  ]);
  expect(verifyReplay(arcade().stored[0].replay, [spacewar])).toMatchObject({ standings });
});

test('a match between unranked players is not stored', async () => {
  const { bob } = await pair('over', { ranked: false });
  expect([arcade().stored, bob.received('match_over')]).toMatchObject([
    [],
    [{ place: 1, saved: false, matchId: null }],
  ]);
});

test('a rematch starts in the same room, once both have asked', async () => {
  const { room, ada, bob } = await pair('over');
  ada.say('ready');
  await pass(60_000);
  expect([room.state.phase, ship(room, 'wedge').wantsRematch]).toEqual(['over', true]);
  bob.say('ready');
  await pass(20);
  expect([room.state.phase, room.state.winner]).toEqual(['countdown', '']);
  expect(ship(room, 'wedge')).toMatchObject({ sessionId: ada.sessionId, dead: false, x: 36 * 64 });
  expect(ship(room, 'needle')).toMatchObject({ score: 0, wantsRematch: false });
});

test('when one leaves after a match, the other goes back to waiting', async () => {
  const { room, ada } = await pair('over');
  ada.leave();
  await pass(20);
  expect(room.state.toJSON()).toMatchObject({ phase: 'waiting', winner: '', forfeited: false });
  expect(ship(room, 'wedge')).toMatchObject({ sessionId: '', name: '', bot: false });
  room.join('Cy');
  expect([room.state.phase, ship(room, 'wedge').name, ship(room, 'needle').name]).toEqual([
    'countdown',
    'Cy',
    'Bob',
  ]);
});

test('the bot is marked, plays and scores, then gives way to a person', async () => {
  const room = open();
  const ada = room.join('Ada');
  await pass(1000);
  expect([room.state.phase, roundTick(room)]).toEqual(['waiting', 0]);
  ada.say('ready');
  await reaches(room, 'countdown');
  expect([ship(room, 'needle'), room.metadata]).toMatchObject([
    { bot: true, name: 'Bot', sessionId: '' },
    { bots: 1, open: true },
  ]);
  await passUntil(() => ship(room, 'needle').score > 0);

  room.join('Bob');
  expect([room.state.phase, arcade().stored]).toEqual(['countdown', []]);
  expect(ship(room, 'needle')).toMatchObject({ bot: false, name: 'Bob', score: 0 });
});

test('the bot always agrees to a rematch', async () => {
  const room = open();
  const ada = room.join('Ada');
  ada.press(DIVE);
  ada.say('ready');
  await reaches(room, 'over');
  expect(arcade().stored[0].standings.map(({ sessionId }) => sessionId)).toEqual([
    ada.sessionId,
    '',
  ]);
  ada.say('ready');
  await pass(20);
  expect(room.state.phase).toBe('countdown');
});

test('nothing moves during the 3 s countdown, and held buttons count from its end', async () => {
  const room = open();
  room.join('Ada').press(Button.FIRE);
  room.join('Bob');
  expect(room.state.startsAt - room.state.tick).toBe(180);
  await passUntil(() => room.state.tick === 180);
  expect([room.state.phase, roundTick(room)]).toEqual(['countdown', 0]);
  await reaches(room, 'playing');
  expect([room.state.tick, readMatch(room.state).ships.wedge.bullets[0].firedAt]).toEqual([181, 1]);
});

test('leaving forfeits the match, and the winner waits again after 5 s', async () => {
  const { room, ada, bob } = await pair('playing');
  ada.leave();
  await pass(20);
  expect(room.state.toJSON()).toMatchObject({ phase: 'over', winner: 'needle', forfeited: true });
  expect(bob.received('match_over')).toMatchObject([{ place: 1, saved: true }]);
  expect(verifyReplay(arcade().stored[0].replay, [spacewar]).ending).toBe('left');
  expect(await reaches(room, 'waiting')).toBeCloseTo(5000, -2);
  expect(room.state.toJSON()).toMatchObject({ winner: '', forfeited: false });
});

test('when the room closes in mid-match, nobody has won', async () => {
  const { room, ada } = await pair('playing');
  await room.core.close('stopping');
  expect([arcade().stored, ada.messages, ada.closed.code]).toEqual([
    [],
    [['closing', { cause: 'stopping' }]],
    4503,
  ]);
});

test.each(['drop', 'hold'])(
  'an outage by %s pauses the match, twice at most for each player',
  async (outage) => {
    const { room, ada, bob: first } = await pair('playing');
    let bob = first;
    for (const pauses of [true, true, false]) {
      bob[outage]();
      await passUntil(() => ship(room, 'needle').away);
      expect(room.state.awayUntil - room.state.tick).toBe(20 * 60 - 1);
      const heldAt = readMatch(room.state);
      await pass(1000);
      expect([room.state.paused, roundTick(room) === heldAt.tick]).toEqual([pauses, pauses]);

      if (outage === 'drop') bob = bob.reconnect();
      else bob.release();
      await pass(700);
      expect([room.state.awayUntil, roundTick(room) === heldAt.tick]).toEqual([0, false]);
    }
    ada.drop();
    await pass(20);
    expect(room.state.paused).toBe(true);
  },
);

test('a reload keeps the pause until the player can see', async () => {
  const { room, bob } = await pair('playing');
  const reloaded = bob.reconnect({ isLoading: true });
  await pass(4000);
  expect(room.state.paused).toBe(true);
  reloaded.press(0);
  await pass(50);
  expect(room.state.paused).toBe(false);
});

test('a player who stays away for 20 s forfeits, and a winner who was away hears on return', async () => {
  const { room, ada, bob } = await pair('playing');
  bob.drop();
  await pass(10_000);
  ada.drop();
  expect(await reaches(room, 'over')).toBeCloseTo(10_000, -2);
  expect(room.state.toJSON()).toMatchObject({ winner: 'wedge', forfeited: true, paused: false });
  await pass(100);
  expect(ada.reconnect().received('match_over')).toMatchObject([{ place: 1 }]);
});

describe('there is no match unless both are there at its start:', () => {
  test('not against someone who closed the tab while waiting', async () => {
    const room = open();
    room.join('Ada').drop();
    room.join('Bob');
    await pass(25_000);
    expect([room.state.phase, room.state.startsAt, arcade().stored]).toEqual(['waiting', 0, []]);
  });

  test('it starts when they are back', async () => {
    const room = open();
    const ada = room.join('Ada');
    ada.drop();
    room.join('Bob');
    ada.reconnect();
    expect(room.state.phase).toBe('countdown');
  });

  test.each(['leave', 'drop'])('nobody wins by a %s during the countdown', async (how) => {
    const { room, bob } = await pair('countdown');
    bob[how]();
    await reaches(room, 'waiting');
    expect([room.state.forfeited, arcade().stored]).toEqual([false, []]);
  });

  test('a drop during the countdown starts it again, and uses up no pause', async () => {
    const { room, bob: first } = await pair('countdown');
    let bob = first;
    for (let drop = 0; drop < 3; drop++) {
      bob.drop();
      await pass(4000);
      bob = bob.reconnect();
      expect([room.state.phase, room.state.startsAt - room.state.tick]).toEqual(['countdown', 180]);
    }
    await reaches(room, 'playing');
    bob.drop();
    await pass(20);
    expect(room.state.paused).toBe(true);
  });
});

test('a spectator has no say, and is not waited for', async () => {
  const room = open();
  room.join('Ada');
  const watcher = room.join('Eve', { spectate: true });
  watcher.say('ready');
  await pass(100);
  expect(room.state.phase).toBe('waiting');
  room.join('Bob');
  watcher.press(Button.FIRE);
  watcher.drop();
  await pass(4000);
  expect(room.state.toJSON()).toMatchObject({ phase: 'playing', paused: false });
  expect(Object.values(readMatch(room.state).ships).flatMap(({ bullets }) => bullets)).toEqual([]);
});

test('a paddle match is stored and verifies too', async () => {
  const room = arcade().open(paddleDuel, paddleDuelWire);
  const ada = room.join('Ada');
  ada.press(Button.UP);
  room.join('Bob').press(Button.UP);
  await reaches(room, 'over');
  await pass(50);
  const { standings } = verifyReplay(arcade().stored[0].replay, [paddleDuel]);
  expect(standings.map(({ scores }) => scores.points)).toEqual(
    ['left', 'right'].map((side) => room.state.players.get(side).score),
  );
  expect(ada.received('match_over')).toMatchObject([{ place: standings[0].place }]);
});
