import { Button } from '../../../engine/buttons.ts';
import { verifyReplay } from '../../../engine/replay/verify.ts';
import carRace from '../../../games/car-race/game.ts';
import { carRaceWire } from '../../../schema/car-race.ts';
import { pass, passUntil, useVirtualRooms } from '../../support/virtual-room.ts';

/** Off the road within seconds, five times over, after 45 m in all. */
const RECKLESS = Button.UP | Button.LEFT;

const arcade = useVirtualRooms();
const open = (setup?) => arcade().open(carRace, carRaceWire, setup);
const carOf = ({ room, sessionId }) =>
  [...room.state.cars.values()].find((car) => car.sessionId === sessionId);
const storedNames = () => arcade().stored.map(({ standings }) => standings[0].name);

async function crashOut(racer) {
  racer.press(RECKLESS);
  await passUntil(() => !carOf(racer));
  await pass(50);
}

describe('a run', () => {
  test('is stored once, with a replay that verifies, and then told to its player', async () => {
    const racer = open().join('Ada');
    await crashOut(racer);
    expect(racer.received('run_over')).toEqual([
      {
        score: 45,
        reason: 'lives',
        laps: 0,
        bestLapMs: null,
        rank: 1,
        lapRank: null,
        matchId: 'match1',
        replayId: 'replay',
        saved: true,
        pending: false,
      },
    ]);
    const [result, ...others] = arcade().stored;
    expect([result, others]).toMatchObject([
      {
        game: 'car_race',
        variant: 'tsukuba',
        standings: [{ sessionId: racer.sessionId, scores: { distance: 45 } }],
      },
      [],
    ]);
    expect(verifyReplay(result.replay, [carRace]).summary.facts).toMatchObject({
      name: 'Ada',
      score: 45,
    });
  });

  test('has no replayId if it is on neither board', async () => {
    arcade().store = async () => ({ replayId: 'replay', ranks: [{ distance: 31 }] });
    const racer = open().join('Ada');
    await crashOut(racer);
    expect(racer.received('run_over')).toMatchObject([
      { rank: 31, replayId: null, matchId: 'match1' },
    ]);
  });

  test('is pending after 2 s without the database, and saved when it answers', async () => {
    const { store } = arcade();
    arcade().store = () => new Promise((resolve) => setTimeout(resolve, 5000)).then(store);
    const racer = open().join('Ada');
    await crashOut(racer);
    await pass(1800);
    expect(racer.messages).toEqual([]);
    await pass(4000);
    expect(racer.messages).toMatchObject([
      ['run_over', { score: 45, saved: false, pending: true, rank: null }],
      ['run_saved', { score: 45, saved: true, pending: false, rank: 1 }],
    ]);
  });

  test('that the store refuses is told as not saved', async () => {
    arcade().store = () => Promise.reject(new Error('Too many are waiting.'));
    const racer = open().join('Ada');
    await crashOut(racer);
    expect(racer.received('run_over')).toMatchObject([
      { saved: false, pending: false, matchId: null },
    ]);
  });

  test('is not stored if it is unranked, or went nowhere', async () => {
    const room = open();
    const [unranked, idler] = [room.join('Unranked', { ranked: false }), room.join('Idler')];
    await crashOut(unranked);
    idler.leave();
    expect(unranked.received('run_over')).toMatchObject([{ score: 45, saved: false, rank: null }]);
    expect(storedNames()).toEqual([]);
  });

  test('that its player leaves is stored under the name typed last, and an NPC takes the car', async () => {
    const room = open();
    room.join('Stayer');
    const leaver = room.join('Leaver');
    leaver.press(Button.UP);
    leaver.say('name', 'First');
    await pass(900);
    const car = carOf(leaver);
    leaver.say('name', ' \u202EZoe\u0308 ');
    leaver.leave();
    await pass(50);
    expect([storedNames(), car.name, car.sessionId]).toEqual([['Zoë'], 'NPC 008', '']);
  });
});

test('after a run the player watches, and may race again while a seat is free', async () => {
  const room = open();
  const racer = room.join('Ada');
  await crashOut(racer);
  const others = Array.from({ length: 7 }, () => room.join('Other'));
  expect(room.metadata).toMatchObject({ players: 7, spectators: 1, bots: 0, open: false });
  racer.say('ready');
  expect(racer.received('no_seat')).toHaveLength(1);

  others[0].leave();
  racer.press(Button.UP);
  racer.say('ready');
  await pass(50);
  expect(carOf(racer)).toMatchObject({ lives: 5, distance: 0, shielded: true, buttons: Button.UP });
});

test('state at tick T shows the effect of an input for tick T', async () => {
  const room = open();
  const racer = room.join('Ada');
  racer.press(Button.UP, 20);
  for (const tick of [18, 21, 24]) {
    await passUntil(() => room.state.tick === tick);
    expect(carOf(racer).speed).toBe(3 * Math.max(0, tick - 19));
  }
});

test('a tick far ahead is brought back to 2 s, and a past one applies next', async () => {
  const room = open();
  const racer = room.join('Ada');
  const { cars } = room.core.match.world;
  racer.press(Button.UP, 0xffff_ffff);
  await passUntil(() => cars[0].speed > 0);
  expect(room.core.match.tick).toBe(48);
  racer.press(Button.DOWN, 1);
  await passUntil(() => room.core.match.tick === 49);
  racer.say('clock');
  expect([cars[0].speed, racer.received('clock')[0].lateInputs]).toEqual([0, 1]);
});

test('a press and release within one tick count, and spectators steer nothing', async () => {
  const room = open();
  const [racer, spectator] = [room.join('Ada'), room.join('Eve', { spectate: true })];
  spectator.press(Button.UP);
  spectator.say('ready');
  racer.press(Button.UP, 5);
  racer.press(0, 5);
  await pass(1000);
  expect([carOf(racer).speed, carOf(spectator)]).toEqual([3, undefined]);
});

test('a name changes at most once a second, and the last one stays', async () => {
  const racer = open().join('Ada');
  racer.say('name', 'One');
  await pass(100);
  for (const name of ['Two', 'Three']) racer.say('name', name);
  await pass(800);
  expect(carOf(racer).name).toBe('One');
  await pass(300);
  expect(carOf(racer).name).toBe('Three');
});
