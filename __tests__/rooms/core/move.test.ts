import { GAMES } from '../../../cli/games.ts';
import { Button } from '../../../engine/buttons.ts';
import { Match } from '../../../engine/match.ts';
import { verifyReplay } from '../../../engine/replay/verify.ts';
import carRace from '../../../games/car-race/game.ts';
import grandPrix from '../../../games/grand-prix/game.ts';
import moveTest from '../../../games/move-test/game.ts';
import paddleDuel from '../../../games/paddle-duel/game.ts';
import spacewar from '../../../games/spacewar/game.ts';
import { resultsOfClosing } from '../../../rooms/core/packing.ts';
import { ARRIVALS_AWAITED_MS } from '../../../rooms/limits.ts';
import { carRaceWire } from '../../../schema/car-race.ts';
import { grandPrixWire } from '../../../schema/grand-prix.ts';
import { CloseCode, MOVED_CODE, RECONNECT_SECONDS } from '../../../schema/messages.ts';
import { moveTestWire } from '../../../schema/move-test.ts';
import { paddleDuelWire } from '../../../schema/paddle-duel.ts';
import { spacewarWire } from '../../../schema/spacewar.ts';
import { pass, passUntil, useVirtualRooms } from '../../support/virtual-room.ts';

const arcade = useVirtualRooms();
const RACE = [carRace, carRaceWire];
const DUEL = [paddleDuel, paddleDuelWire];
const PRIX = [grandPrix, grandPrixWire];

/** Two who are in mid-game. */
async function playing([game, wire], setup = {}) {
  const room = arcade().open(game, wire, setup);
  const players = [room.join('Ada'), room.join('Bo')];
  players[0].say('ready');
  await passUntil(() => room.core.match.flow.phase === 'playing');
  for (const player of players) player.press(Button.UP);
  await pass(1500);
  return { room, players };
}

const heldBy = (room, { sessionId }) =>
  room.core.match.players[room.core.match.seatOf(sessionId)].input;

test.each([RACE, DUEL, PRIX, [spacewar, spacewarWire], [moveTest, moveTestWire]])(
  'game %# is held until its players have followed, and goes on to the bit',
  async (game, wire) => {
    const { room, players } = await playing([game, wire]);
    const watcher = room.join('Cy', { spectate: true });
    players[0].press(Button.DOWN, room.core.match.tick + 5);
    const twin = Match.restore(game, room.core.match.save());
    const moved = await arcade().move(room);
    for (const each of [...players, watcher]) {
      expect([each.closed.code, each.received('moving')]).toEqual([MOVED_CODE, [{ seconds: 20 }]]);
    }
    expect(await room.core.closed).toBe('moved');

    const first = players[0].follow(moved);
    await pass(2000);
    expect([moved.core.match.tick, first.isSynced]).toEqual([twin.tick, false]);
    players[1].follow(moved);
    expect([moved.state.tick, first.isSynced]).toEqual([twin.tick, true]);
    await pass(300);
    while (twin.tick < moved.core.match.tick) twin.step();
    expect(moved.core.match.save()).toEqual(twin.save());
    expect(heldBy(moved, first)).toBe(Button.DOWN);
    expect(watcher.follow(moved).isSynced).toBe(true);
    expect(arcade().stored).toEqual([]);
  },
);

test('a key that is not sent again is let go, as after any reconnection', async () => {
  const { room, players } = await playing(RACE);
  const moved = await arcade().move(room);
  const [holder, quiet] = players.map((player) => player.follow(moved));
  holder.press(Button.UP);
  await pass(1000);
  expect([heldBy(moved, holder), heldBy(moved, quiet)]).toEqual([Button.UP, 0]);
});

test('for one who does not come, the usual time and score apply, and the replay verifies', async () => {
  const { room, players } = await playing(RACE);
  const moved = await arcade().move(room);
  const ada = players[0].follow(moved);
  expect(await passUntil(() => ada.isSynced)).toBe(ARRIVALS_AWAITED_MS);
  const waitedMs = await passUntil(() => moved.metadata.players === 1);
  expect(waitedMs / 1000).toBeCloseTo(RECONNECT_SECONDS, 0);
  ada.leave();
  expect(arcade().stored.map(({ standings }) => standings[0].name)).toEqual(['Bo', 'Ada']);
  for (const { replay, standings } of arcade().stored) {
    expect(verifyReplay(replay, GAMES).standings[0].scores).toEqual(standings[0].scores);
  }
});

test('a room to which nobody has come does not tick, so nobody forfeits', async () => {
  const { room } = await playing(DUEL);
  const moved = await arcade().move(room);
  await pass(60_000);
  expect(moved.core.moving.isUnvisited).toBe(true);
  expect(moved.core.match.tick).toBe(room.core.match.tick);
  await moved.core.close('stopping');
  expect(arcade().stored).toEqual([]);
});

test('a frozen room lets nobody in, and if it stays, what was asked meanwhile happens', async () => {
  const { room, players } = await playing(RACE);
  const [ada, bo] = players;
  await room.core.moving.pack();
  const { tick } = room.core.match;
  ada.press(Button.LEFT);
  bo.leave();
  expect(room.reserve()).toEqual({ refused: 'closing' });
  expect(room.core.mayConnect(ada.sessionId, ada.token)).toBe(false);
  await pass(5000);
  expect([room.core.match.tick, arcade().stored]).toEqual([tick, []]);

  room.core.moving.stay(2);
  await pass(100);
  expect([room.version, heldBy(room, ada), ada.closed]).toEqual([2, Button.LEFT, undefined]);
  expect(room.core.match.world.cars.find(({ name }) => name === 'Ada').drops).toBe(0);
  expect(arcade().stored).toHaveLength(1);
});

test('an operator’s closing waits until it is known who owns the room', async () => {
  const { room, players } = await playing(RACE);
  await room.core.moving.pack();
  void room.core.close('operator');
  await pass(100);
  expect(arcade().stored).toEqual([]);
  room.core.moving.stay();
  await passUntil(() => players[0].closed);
  expect(players[0].closed.code).toBe(CloseCode.ROOM_CLOSED);
});

test('a run has one key in every copy of its room, and the next run another', async () => {
  const { room, players } = await playing(RACE);
  const ifClosed = resultsOfClosing(carRace, await room.core.moving.pack());
  const moved = await arcade().move(room);
  const [ada, bo] = players.map((player) => player.follow(moved));
  ada.press(Button.UP | Button.LEFT);
  await passUntil(() => ada.received('run_over').length > 0);
  ada.say('ready');
  await pass(3000);
  for (const player of [bo, ada]) player.leave();
  const { keys } = arcade();
  expect(keys.slice(0, 2)).toEqual(ifClosed.map(({ key }) => key));
  expect(new Set(keys).size).toBe(3);
});

test('a room is not settled while a seat is only reserved, or a result is on its way', async () => {
  const { room, players } = await playing(RACE);
  const isSettled = () => room.core.moving.isSettled;
  expect(isSettled()).toBe(true);
  const { sessionId } = room.reserve();
  const newcomer = room.connect(sessionId);
  expect(isSettled()).toBe(false);
  newcomer.acknowledge();
  expect(isSettled()).toBe(true);

  arcade().store = () => new Promise(() => {});
  players[0].leave();
  expect(isSettled()).toBe(false);
  await passUntil(isSettled, 3000);
});

test('someone who is away keeps their time, and gets the result that they missed', async () => {
  const { room, players } = await playing(DUEL);
  const [away, leaver] = players;
  away.drop();
  await pass(5000);
  leaver.leave();
  await pass(100);
  const moved = await arcade().move(room);
  expect(away.follow(moved).received('match_over')).toMatchObject([{ place: 1, saved: true }]);
});

test('the host and the cup come along', async () => {
  const room = arcade().open(...PRIX);
  const [host, guest] = [room.join('Ada'), room.join('Bo')];
  const cup = grandPrix.options.track.values.slice(1, 3);
  host.say('host', JSON.stringify({ cup, options: { laps: 1 } }));
  const moved = await arcade().move(room);
  guest.follow(moved);
  host.follow(moved).say('ready');
  await passUntil(() => moved.state.phase === 'playing');
  expect(moved.state).toMatchObject({ host: host.sessionId, cupPlan: cup.join('/'), laps: 1 });

  const values = grandPrix.options.track.values.slice(0, 2);
  const options = { ...grandPrix.options, track: { values } };
  expect(() => Match.restore({ ...grandPrix, options }, moved.core.match.save())).toThrow('track');
});

test('a rated match stays rated, and the move uses up no pause', async () => {
  const room = arcade().open(...DUEL, { booking: { isRated: true } });
  const { sessionIds } = room.core.reserveAll(
    ['a', 'b'].map((id) => ({ name: id, party: id, playerId: id, spectate: false, ranked: true })),
  );
  const players = sessionIds.map((id) => room.connect(id).acknowledge());
  await pass(1000);
  const moved = await arcade().move(room);
  const [, loser] = players.map((player) => player.follow(moved));
  await passUntil(() => moved.core.bookingState.phase === 'begun');
  expect(moved.core.match.flow.state.pausesUsed).toEqual([]);
  loser.leave();
  expect(arcade().stored).toMatchObject([{ ratedSides: [[0], [1]] }]);
});
