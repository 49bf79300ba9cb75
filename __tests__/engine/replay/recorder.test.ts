import { verifyReplay } from '../../../engine/replay/verify.ts';
import carRace from '../../../games/car-race/game.ts';
import { recordedRace } from '../../support/replays.ts';

const verified = ({ file }) => verifyReplay(file, [carRace]);
const heldBytes = ({ match }) => match.live.recorder.logged.length;

test('runs that end together, after a long silence, all verify', () => {
  const room = recordedRace();
  room.join('Ada');
  room.join('Bob');
  while (room.match.results.length === 0) room.match.step();
  expect(room.finished.map((run) => verified(run).ending)).toEqual(['still', 'still']);
});

test('a run that ends in the tick it began verifies', () => {
  const room = recordedRace();
  room.leave(room.join('Ada'));
  expect(verified(room.finished[0])).toMatchObject({ ticks: 0, summary: { facts: { score: 0 } } });
});

test('the log reaches back only to the oldest live run', () => {
  const room = recordedRace();
  const first = room.join('Ada');
  room.drive(600);
  const before = heldBytes(room);
  const second = room.join('Bob');
  room.drive(48);
  room.leave(first);
  expect(heldBytes(room)).toBeLessThan(before / 3);

  room.leave(second);
  expect(room.finished.map((run) => verified(run).standings[0].name)).toEqual(['Ada', 'Bob']);
  expect(heldBytes(room)).toBe(0);
});

test('an unranked run is not recorded', () => {
  const room = recordedRace();
  const seat = room.match.sit({ sessionId: 'a', name: 'Ada', isRanked: false });
  room.drive(100);
  expect(heldBytes(room)).toBe(0);
  room.leave(seat);
  expect(room.finished).toMatchObject([{ file: null }]);
});

test('a rival who floods the room with names cannot spoil a replay', () => {
  const room = recordedRace();
  const { match } = room;
  const seat = room.join('Ada');
  const name = 'é'.repeat(96);
  const pest = { sessionId: 'pest', name, isRanked: false };
  match.sit(pest);
  for (let count = 0; count < 1000; count++) match.rename('pest', name);
  expect(heldBytes(room)).toBeLessThan(2000);

  for (let count = 0; count < 25_000; count++) {
    match.stand('pest');
    match.sit(pest);
  }
  match.rename(match.players[seat].sessionId, 'Ada L');
  room.leave(seat);
  expect(verified(room.finished.at(-1)).standings[0].name).toBe('Ada L');
});
