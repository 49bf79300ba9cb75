import { Button } from '../../../engine/buttons.ts';
import grandPrix from '../../../games/grand-prix/game.ts';
import paddleDuel from '../../../games/paddle-duel/game.ts';
import { MAX_ADDED_DELAY_MS } from '../../../rooms/core/even-delay.ts';
import { grandPrixWire } from '../../../schema/grand-prix.ts';
import { paddleDuelWire } from '../../../schema/paddle-duel.ts';
import { ARRIVAL_SECONDS } from '../../../schema/queue.ts';
import { pass, passUntil, useVirtualRooms } from '../../support/virtual-room.ts';

const arcade = useVirtualRooms();
const DUEL = [paddleDuel, paddleDuelWire];
const RACE = [grandPrix, grandPrixWire];

/** A seat for each letter of `parties`. Equal letters came together. */
function booked([game, wire], parties, isRated = true) {
  const room = arcade().open(game, wire, { booking: { isRated } });
  const { sessionIds } = room.core.reserveAll(
    [...parties].map((party, at) => {
      return { name: party, party, playerId: `p${at}`, spectate: false, ranked: true };
    }),
  );
  const arrive = (at, link?) => room.connect(sessionIds[at], link).acknowledge();
  return { room, sessionIds, arrive, begun: () => room.core.bookingState.phase === 'begun' };
}

test('a race waits for all who were sent, and then starts short, with bots and no host', async () => {
  const { room, arrive, begun } = booked(RACE, 'aab');
  const [first, second] = [arrive(0), arrive(1)];
  first.say('ready');
  await pass(10_000);
  expect(room.state).toMatchObject({ phase: 'waiting', host: '' });
  expect(room.reserve()).toEqual({ refused: 'full' });
  expect(room.reserve({ spectate: true })).toHaveProperty('sessionId');
  const third = arrive(2);
  await passUntil(begun);
  expect(room.metadata.bots).toBe(4);

  for (const player of [third, first, second]) player.leave();
  const [{ ratedSides, standings }] = arcade().stored;
  expect(ratedSides).toEqual([[0, 1], [2]]);
  expect(standings.slice(0, 3).map(({ place }) => place)).toEqual([6, 5, 7]);
});

test('a match that someone never reaches is called off, and names all who did not come', async () => {
  const { room, arrive, sessionIds } = booked(RACE, 'abc');
  const present = arrive(1);
  await pass(ARRIVAL_SECONDS * 1000 + 500);
  expect(room.core.bookingState).toEqual({ phase: 'off', absent: [sessionIds[0], sessionIds[2]] });
  expect(present.received('closing')).toEqual([{ cause: 'called_off' }]);
  expect(arcade().stored).toEqual([]);
});

test('leaving in the countdown calls it off; leaving after it loses, and there is no rematch', async () => {
  const early = booked(DUEL, 'ab');
  const [leaver] = [early.arrive(0), early.arrive(1)];
  await pass(1000);
  leaver.leave();
  expect(early.room.core.bookingState).toEqual({ phase: 'off', absent: [leaver.sessionId] });

  const { room, arrive, begun } = booked(DUEL, 'ab');
  const [loser, winner] = [arrive(0), arrive(1)];
  await passUntil(begun);
  const rating = { before: 1500, after: 1662, isProvisional: true };
  arcade().store = async () => ({ replayId: null, ranks: [], ratings: { 1: rating } });
  loser.leave();
  await pass(6000);
  winner.say('ready');
  await pass(1000);
  expect(room.core.isInPlay).toBe(false);
  expect(arcade().stored).toMatchObject([
    { ratedSides: [[0], [1]], standings: [{ place: 2 }, { place: 1 }] },
  ]);
  expect(winner.received('match_over')).toMatchObject([
    { rating: { before: 1500, after: 1662 }, provisional: true },
  ]);
});

test.each([
  ['one party', 'aa', true],
  ['a casual ticket', 'ab', false],
])('the match of %s is not rated', async (_, parties, isRated) => {
  const { arrive, begun } = booked(DUEL, parties, isRated);
  const [leaver] = [arrive(0), arrive(1)];
  await passUntil(begun);
  leaver.leave();
  expect(arcade().stored).toHaveLength(1);
  expect(arcade().stored[0].ratedSides).toBeUndefined();
});

test('a match that the server ends has no result, and blames nobody', async () => {
  const [playing, gathering] = [booked(DUEL, 'ab'), booked(DUEL, 'ab')];
  [0, 1].forEach((at) => playing.arrive(at));
  await passUntil(playing.begun);
  for (const { room } of [playing, gathering]) void room.core.close('stopping');
  await pass(100);
  expect(arcade().stored).toEqual([]);
  expect(gathering.room.core.bookingState).toEqual({ phase: 'off', absent: [] });
});

test('seats are given to all of a group, or to none', () => {
  const room = arcade().open(...RACE);
  room.join('First');
  const group = (size) => Array(size).fill({ name: 'Friend', spectate: false });
  expect(room.core.reserveAll(group(7))).toEqual({ refused: 'full' });
  let places = 2;
  arcade().services.claimForAddress = () => (places-- > 0 ? () => {} : undefined);
  expect(room.core.reserveAll(group(3))).toEqual({ refused: 'address', index: 2 });
  expect(room.metadata.players).toBe(1);
});

test.each([
  [true, 140, 120],
  [true, 500, MAX_ADDED_DELAY_MS],
  [false, 140, 0],
])(
  'rated %s, against %i ms: a paddle at 20 ms waits %i ms more',
  async (isRated, farMs, addedMs) => {
    const { room, arrive, begun } = booked(DUEL, 'ab', isRated);
    const players = [arrive(0, { roundTripMs: 20 }), arrive(1, { roundTripMs: farMs })];
    await passUntil(begun);
    const { match } = room.core;
    const movedAt = [];
    for (const player of players) player.press(Button.UP);
    await passUntil(() => {
      for (const seat of [0, 1]) if (match.live.simulation.held[seat]) movedAt[seat] ??= match.tick;
      return movedAt[0] && movedAt[1];
    });
    const { tickMs } = paddleDuel;
    expect(Math.abs((movedAt[0] - movedAt[1]) * tickMs - addedMs)).toBeLessThanOrEqual(tickMs);
  },
);
