import carRace from '../../../games/car-race/game.ts';
import moveTest from '../../../games/move-test/game.ts';
import paddleDuel from '../../../games/paddle-duel/game.ts';
import { carRaceWire } from '../../../schema/car-race.ts';
import { moveTestWire } from '../../../schema/move-test.ts';
import { paddleDuelWire } from '../../../schema/paddle-duel.ts';
import { pass, passUntil, useVirtualRooms } from '../../support/virtual-room.ts';

const arcade = useVirtualRooms();
const isAway = ({ room, sessionId }) => room.core.members.all.get(sessionId).presence === 'away';

/** Counts each time that the match is told that someone is away. */
function countAlarms({ core: { match } }) {
  const alarms = jest.spyOn(match, 'setAway');
  return () => alarms.mock.calls.filter(([, untilTick]) => untilTick > 0).length;
}

describe.each(
  [
    [carRace, carRaceWire],
    [moveTest, moveTestWire],
    [paddleDuel, paddleDuelWire],
  ].map(([game, wire]) => ({ game, wire })),
)('in $game.name', ({ game, wire }) => {
  test.each([0, 150, 300])(
    'a client that sends nothing is missed within 0.75 s, at %i ms',
    async (roundTripMs) => {
      const client = arcade()
        .open(game, wire)
        .join('Ada', {}, { roundTripMs, jitterMs: roundTripMs / 6 });
      for (let outage = 0; outage < 8; outage++) {
        await pass(3000 + 70 * outage);
        expect(isAway(client)).toBe(false);
        client.hold();
        expect(await passUntil(() => isAway(client))).toBeLessThanOrEqual(750);
        await pass(1000);
        client.release();
        expect(await passUntil(() => !isAway(client))).toBeLessThanOrEqual(game.tickMs + 10);
      }
    },
  );
});

test('there is no false alarm in ten minutes at 300 ± 50 ms each way, nor on a link slower than the limit', async () => {
  const room = arcade().open(moveTest, moveTestWire);
  const alarms = countAlarms(room);
  room.join('Far', {}, { roundTripMs: 300, jitterMs: 100 });
  room.join('Satellite', {}, { roundTripMs: 900, jitterMs: 50 });
  await pass(599_000);
  expect([room.metadata.players, alarms()]).toEqual([2, 0]);
});

test('nor from a stall of the server, whenever it begins', async () => {
  const room = arcade().open(moveTest, moveTestWire);
  const alarms = countAlarms(room);
  room.join('Near');
  room.join('Far', {}, { roundTripMs: 300, jitterMs: 50 });
  const realNow = performance.now.bind(performance);
  let stalledMs = 0;
  jest.spyOn(performance, 'now').mockImplementation(() => realNow() + stalledMs);
  for (let stall = 0; stall < 40; stall++) {
    await pass(2000 + 17 * stall);
    stalledMs += 3000;
  }
  expect(alarms()).toBe(0);
  expect(room.core.match.tick).toBeGreaterThan((40 * 2000) / 60);
});

test('a client that is heard often is not pinged, and a spectator seldom', async () => {
  const room = arcade().open(carRace, carRaceWire);
  const [busy, spectator] = [room.join('Busy'), room.join('Eve', { spectate: true })];
  for (let count = 0; count < 100; count++) {
    busy.say('clock');
    await pass(200);
  }
  expect([busy.pings, spectator.pings]).toEqual([1, 3]);
});
