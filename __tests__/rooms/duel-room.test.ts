// The flow that both duels share, played through Spacewar with stock clients.
import { Button } from '../../engine/buttons.ts';
import { readMatch } from '../../schema/spacewar.ts';
import { entered, messageOf } from '../support/rooms.ts';
import { startServer, type TestServer } from '../support/server.ts';
import { afterTicks } from '../support/sessions.ts';
import { until } from '../support/wait.ts';

/** Held from the start of a round, these fly the wedge into the sun before the needle falls in. */
const DIVE = Button.UP | Button.RIGHT;
const MATCH_DEADLINE_MS = 55_000;

let server: TestServer;
beforeAll(async () => (server = await startServer()));
afterAll(() => server.stop());

const host = (name) => entered(server.client.create('spacewar', { name }));
const join = ({ roomId }, options) => entered(server.client.joinById(roomId, options));
const comeBack = (player) => entered(server.client.reconnect(player.reconnectionToken));
const ship = (player, side) => player.state.ships.get(side).toJSON();
const reaches = (player, phase) => until(() => player.state.phase === phase, MATCH_DEADLINE_MS);
const roundTick = (player) => readMatch(player.state).tick;

async function pair() {
  const ada = await host('Ada');
  const bob = await join(ada, { name: 'Bob' });
  await reaches(ada, 'countdown');
  return { ada, bob };
}

async function finishedMatch() {
  const { ada, bob } = await pair();
  ada.press(DIVE);
  await Promise.all([reaches(ada, 'over'), reaches(bob, 'over')]);
  return { ada, bob };
}

test.concurrent('a rematch starts in the same room, once both have asked', async () => {
  const { ada, bob } = await finishedMatch();
  expect(ada.state.toJSON()).toMatchObject({ winner: 'needle', forfeited: false });
  expect([ship(ada, 'wedge').score, ship(ada, 'needle').score]).toEqual([0, 5]);

  ada.say('ready');
  await until(() => ship(bob, 'wedge').wantsRematch);
  await afterTicks(bob, 10);
  expect(bob.state.phase).toBe('over');
  bob.say('ready');
  await reaches(ada, 'countdown');
  expect(ada.state.winner).toBe('');
  expect(ship(ada, 'wedge')).toMatchObject({ sessionId: ada.sessionId, dead: false, x: 36 * 64 });
  expect(ship(ada, 'needle')).toMatchObject({ score: 0, wantsRematch: false });
});

test.concurrent('when one leaves after a match, the other goes back to waiting', async () => {
  const { ada, bob } = await finishedMatch();
  await ada.leave();
  await reaches(bob, 'waiting');
  expect(bob.state.toJSON()).toMatchObject({ winner: '', forfeited: false });
  expect(ship(bob, 'wedge')).toMatchObject({ sessionId: '', name: '', bot: false });

  const cy = await join(bob, { name: 'Cy' });
  await reaches(cy, 'countdown');
  expect([ship(cy, 'wedge').name, ship(cy, 'needle').name]).toEqual(['Cy', 'Bob']);
});

test.concurrent('the bot is marked, plays and scores, then gives way to a person', async () => {
  const ada = await host('Ada');
  await afterTicks(ada, 10);
  expect([ada.state.phase, roundTick(ada)]).toEqual(['waiting', 0]);
  ada.say('ready');
  await reaches(ada, 'countdown');
  expect(ship(ada, 'needle')).toMatchObject({ bot: true, sessionId: '' });
  await until(() => ship(ada, 'needle').buttons !== 0);
  await until(() => ship(ada, 'needle').score > 0, MATCH_DEADLINE_MS);

  const bob = await join(ada, { name: 'Bob' });
  expect(bob.roomId).toBe(ada.roomId);
  await reaches(ada, 'countdown');
  expect(ship(ada, 'needle')).toMatchObject({ bot: false, name: 'Bob', score: 0 });
});

test.concurrent(
  'nothing moves during the 3 s countdown, and held buttons count from its end',
  async () => {
    const ada = await host('Ada');
    ada.press(Button.FIRE);
    const seen = [];
    ada.onStateChange(({ tick, phase }) => seen.push({ tick, phase, moved: roundTick(ada) }));
    await join(ada, { name: 'Bob' });
    await until(() => roundTick(ada) > 20);

    const { startsAt } = ada.state;
    const counting = seen.filter(({ phase }) => phase === 'countdown');
    expect([179, 180]).toContain(startsAt - counting[0].tick);
    for (const { tick, phase, moved } of seen.filter((each) => each.phase !== 'waiting')) {
      expect([phase, moved]).toEqual(
        tick > startsAt ? ['playing', tick - startsAt] : ['countdown', 0],
      );
    }
    expect(readMatch(ada.state).ships.wedge.bullets[0].firedAt).toBe(1);
  },
);

test.concurrent('leaving forfeits the match, and the winner then waits', async () => {
  const { ada, bob } = await pair();
  await reaches(bob, 'playing');
  await ada.leave();
  await reaches(bob, 'over');
  expect(bob.state.toJSON()).toMatchObject({ winner: 'needle', forfeited: true });
  await reaches(bob, 'waiting');
  expect(bob.state.toJSON()).toMatchObject({ winner: '', forfeited: false });
});

test.concurrent('a drop pauses the match, twice at most for each player', async () => {
  const { ada, bob: first } = await pair();
  let bob = first;
  await reaches(ada, 'playing');
  for (const pauses of [true, true, false]) {
    bob.drop();
    await until(() => ship(ada, 'needle').away);
    const heldAt = readMatch(ada.state);
    await afterTicks(ada, 20);
    expect(ada.state.paused).toBe(pauses);
    if (pauses) expect(readMatch(ada.state)).toEqual(heldAt);
    else expect(roundTick(ada)).not.toBe(heldAt.tick);

    bob = await comeBack(bob);
    await until(() => !ship(ada, 'needle').away && roundTick(ada) !== heldAt.tick);
    expect(ship(bob, 'needle').sessionId).toBe(first.sessionId);
  }
  ada.drop();
  await until(() => bob.state.paused);
});

test.concurrent('a player who stays away for 20 s forfeits', async () => {
  const { ada, bob } = await pair();
  const droppedAfter = ada.state.tick;
  bob.drop();
  await reaches(ada, 'over');
  expect(ada.state.tick - droppedAfter).toBeGreaterThanOrEqual(20 * 60);
  expect(ada.state.toJSON()).toMatchObject({ winner: 'wedge', forfeited: true, paused: false });
});

test.concurrent('a spectator sees the match, and has no say in it', async () => {
  const ada = await host('Ada');
  const watcher = await join(ada, { spectate: true });
  watcher.say('ready');
  watcher.press(Button.FIRE);
  await afterTicks(watcher, 20);
  expect(watcher.state.phase).toBe('waiting');

  await join(ada, { name: 'Bob' });
  ada.press(Button.FIRE);
  await until(() => roundTick(ada) > 30);
  const late = await join(ada, { spectate: true });
  const { wedge, needle } = readMatch(late.state).ships;
  expect([wedge.bullets.length > 4, needle.bullets.length]).toEqual([true, 0]);

  watcher.drop();
  await late.leave();
  await afterTicks(ada, 20);
  expect(ada.state.toJSON()).toMatchObject({ phase: 'playing', paused: false });
});

test.concurrent('of two who wait in public rooms, one is told to move to the other', async () => {
  const seek = (name) => entered(server.client.joinOrCreate('spacewar', { name }));
  const [ada, bob, cy] = [await seek('Ada'), await seek('Bob'), await seek('Cy')];
  const inPrivate = await host('Dee');
  expect([bob.roomId === ada.roomId, cy.roomId === ada.roomId]).toEqual([true, false]);
  await bob.leave();
  await until(() => ada.state.forfeited);
  ada.say('ready');

  const mover = await until(() => [ada, cy].find((each) => each.received('move').length > 0));
  const stayer = mover === ada ? cy : ada;
  const move = await messageOf(mover, 'move');
  expect(move).toEqual({ roomId: stayer.roomId });
  await afterTicks(stayer, 70);
  await join(move, { name: 'Mover' });
  await mover.leave();
  await reaches(stayer, 'countdown');
  expect([...stayer.received('move'), ...inPrivate.received('move')]).toEqual([]);
});
