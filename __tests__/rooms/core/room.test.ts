import { Button } from '../../../engine/buttons.ts';
import carRace from '../../../games/car-race/game.ts';
import moveTest from '../../../games/move-test/game.ts';
import { carRaceWire } from '../../../schema/car-race.ts';
import { encodeCommand } from '../../../schema/input.ts';
import { arena } from '../../support/arena.ts';
import { pass, passUntil, useVirtualRooms } from '../../support/virtual-room.ts';

const arcade = useVirtualRooms();
const MINUTE_MS = 60_000;

test('a new room waits 8 s for someone, and one that has emptied closes at once', async () => {
  const [unused, used] = [arcade().open(moveTest), arcade().open(moveTest)];
  used.join('Ada').leave();
  expect(await used.core.closed).toBe('empty');
  expect(used.reserve()).toEqual({ refused: 'closing' });
  expect(await passUntil(() => unused.isDisposed)).toBeCloseTo(8500, -3.1);
});

test('a reservation that is not used is given up after 8 s', async () => {
  const room = arcade().open(moveTest);
  room.join('Ada');
  room.reserve();
  expect(await passUntil(() => room.metadata.players === 1)).toBeCloseTo(8000, -2.3);
});

test('so is a socket that never acknowledges its join, though it answers pings', async () => {
  const room = arcade().open(moveTest);
  room.join('Ada');
  const mute = room.connect(room.reserve().sessionId);
  expect(await passUntil(() => mute.closed)).toBeCloseTo(8000, -2.3);
  expect([mute.closed.code, room.metadata.players]).toEqual([4408, 1]);
});

test('a name that the arcade gave cannot be changed', async () => {
  const room = arcade().open(moveTest);
  const players = [room.join('Ada', { isNameFixed: true }), room.join('Guest')];
  for (const player of players) player.say('name', 'Eve');
  await pass(2000);
  expect([...room.state.walkers.values()].map(({ name }) => name)).toEqual(['Ada', 'Eve']);
});

test('a room closes when nobody has played for ten minutes, and says why', async () => {
  const room = arcade().open(moveTest);
  const [ada, eve] = [room.join('Ada'), room.join('Eve', { spectate: true })];
  await pass(MINUTE_MS);
  ada.press(Button.UP);
  for (let minute = 0; minute < 10; minute++) {
    expect([ada.closed, Math.round(room.core.idleSeconds / 60)]).toEqual([undefined, minute]);
    ada.press(Button.UP);
    ada.say('name', `Ada ${minute}`);
    eve.press(minute);
    await pass(MINUTE_MS);
  }
  await pass(1100);
  for (const { messages, closed } of [ada, eve]) {
    expect([messages, closed]).toEqual([
      [['closing', { cause: 'idle' }]],
      { code: 4410, reason: 'Nobody has played here for 10 minutes.' },
    ]);
  }
  expect(arcade().stored).toEqual([]);
});

test('one address takes only its share of a public room’s places for spectators', () => {
  const [open, hidden] = [false, true].map((isPrivate) =>
    arcade().open(moveTest, undefined, { isPrivate }),
  );
  const watch = (room, address) => room.reserve({ spectate: true, address }).refused ?? 'given';
  const nine = (room) => Array.from({ length: 9 }, () => watch(room, 'school'));
  expect(nine(open)).toEqual([...Array(8).fill('given'), 'spectator_share']);
  expect([watch(open, 'home'), open.reserve({ address: 'school' }).refused]).toEqual([
    'given',
    undefined,
  ]);
  expect(nine(hidden)).toEqual(Array(9).fill('given'));
});

test('a draining room warns everyone, also on their return, and starts nothing new', async () => {
  const room = arcade().open(arena);
  const ada = room.join('Ada');
  room.core.beginDrain(30);
  ada.say('ready');
  await pass(10_000);
  expect([ada.received('draining'), ada.reconnect().received('draining')]).toEqual([
    [{ seconds: 30 }],
    [{ seconds: 20 }],
  ]);
  expect([room.state.phase, room.metadata.open, room.reserve()]).toEqual([
    'waiting',
    false,
    { refused: 'closing' },
  ]);
});

test('a stick and a command reach the rules and the state, and a flood of commands does not', async () => {
  const room = arcade().open(arena);
  const ada = room.join('Ada');
  const command = (name, value) => ada.say('command', encodeCommand(arena.commands, name, value));
  command('hat', 'crown');
  for (const emote of [1, 1, 2, 3]) command('emote', emote);
  ada.say('ready');
  ada.press(arena.input.pack({ move: { x: -0.5, y: 0 } }));
  await pass(3200);
  const { world, live } = room.core.match;
  expect(live.simulation.seats[0].commands).toEqual({ hat: 'crown', emote: 2 });
  expect(world.discs[0]).toMatchObject({
    hat: 'crown',
    x: expect.closeTo(-6 - (live.simulation.tick * 63) / 127),
  });
  expect(room.state.seats.get('0').commands.toJSON()).toEqual({ hat: 1, emote: 1 });
});

test('an unranked player’s scores are kept off the boards of a match that is stored', async () => {
  const room = arcade().open(arena);
  for (const player of [room.join('Ada'), room.join('Load', { ranked: false })])
    player.say('ready');
  await passUntil(() => arcade().stored.length > 0);
  const [ada, load] = arcade().stored[0].standings.map(({ scores }) => Object.keys(scores));
  expect([ada, load]).toEqual([['mines', 'rounds'], ['rounds']]);
});

describe('what goes wrong ends that room alone, and it is still disposed of:', () => {
  const fault = () => {
    throw new Error('Injected fault');
  };

  async function twoRacers(changes = {}, wire = carRaceWire) {
    const bystander = arcade().open(moveTest).join('Bystander');
    const room = arcade().open({ ...carRace, ...changes }, wire);
    const racers = [room.join('Ada'), room.join('Bob')];
    for (const racer of racers) racer.press(Button.UP);
    await pass(1000);
    return { room, racers, bystander };
  }

  async function expectAlone({ room, racers, bystander }, code, errorCount) {
    await pass(2100);
    expect([room.isDisposed, bystander.closed]).toEqual([true, undefined]);
    expect(racers.map(({ closed }) => closed.code)).toEqual([code, code]);
    expect(arcade().errors.splice(0)).toHaveLength(errorCount);
  }

  test('a tick that throws, after which the runs are scored', async () => {
    const step = (world, ...rest) => (world.tick < 30 ? carRace.step(world, ...rest) : fault());
    const scene = await twoRacers({ step });
    await expectAlone(scene, 4500, 1);
    expect(scene.racers.map((racer) => racer.received('run_over')[0].saved)).toEqual([true, true]);
  });

  test('rules that throw for one player on closing, which costs the other nothing', async () => {
    const onEvent = (world, event, match) =>
      event.type === 'leave' && event.seat === 0 ? fault() : carRace.onEvent(world, event, match);
    const scene = await twoRacers({ onEvent });
    void scene.room.core.close('stopping');
    await expectAlone(scene, 4503, 1);
    expect(arcade().stored.map(({ standings }) => standings[0].name)).toEqual(['Bob']);
  });

  test('a wire that throws as it tells a result', async () => {
    const scene = await twoRacers({}, { ...carRaceWire, resultMessage: fault });
    void scene.room.core.close('stopping');
    await expectAlone(scene, 4503, 1);
    expect(arcade().stored).toHaveLength(2);
  });

  test.each([
    ['throws', fault, 1],
    ['rejects', () => Promise.reject(new Error('No')), 0],
    ['hangs', () => new Promise(() => {}), 0],
  ])('a store that %s on closing', async (_, store, errorCount) => {
    const scene = await twoRacers();
    arcade().store = store;
    void scene.room.core.close('stopping');
    await expectAlone(scene, 4503, errorCount);
  });

  test('a value outside its declared range, which the log names', async () => {
    const room = arcade().open({ ...moveTest, step: ({ walkers }) => walkers[0].x-- });
    const ada = room.join('Ada');
    await pass(100);
    expect([ada.closed.code, arcade().errors.pop().message]).toEqual([
      4500,
      expect.stringContaining('walkers[0].x is -1'),
    ]);
  });
});
