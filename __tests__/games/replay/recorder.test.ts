import fc from 'fast-check';
import { raceBotButtons } from '../../../games/car-race/bot.ts';
import { applyEvent } from '../../../games/car-race/race.ts';
import { DEFAULT_TRACK } from '../../../games/car-race/tracks/index.ts';
import { verifyReplay } from '../../../games/replay/verify.ts';
import { Button } from '../../../engine/buttons.ts';
import { random, randomInt } from '../../../engine/random.ts';
import { MAX_NAME_BYTES } from '../../../schema/names.ts';
import { recordedRace } from '../../support/replays.ts';

const NAMES = ['Ada', '走り屋', '👩‍🚀', '\ufeffB', 'x'.repeat(MAX_NAME_BYTES)];

/** People come, go, drop out and rename. Even seats drive well, odd ones mash keys, and 1 never brakes. */
function unrulyRoom(seed: number, ticks: number) {
  const room = recordedRace(seed);
  const dice = { seed };
  const oneIn = (count) => random(dice) * count < 1;
  const anyName = () => NAMES[randomInt(dice, 0, NAMES.length - 1)]!;
  for (let tick = 0; tick < ticks; tick++) {
    while (room.humans().length < 7 && oneIn(room.humans().length < 2 ? 2 : 60))
      room.join(anyName());
    for (const car of room.humans()) {
      const { seat } = car;
      if (seat % 2 === 0) {
        room.apply({ type: 'buttons', seat, buttons: raceBotButtons(car, DEFAULT_TRACK) });
      }
      while (oneIn(seat % 2 ? 4 : 400)) {
        room.apply({
          type: 'buttons',
          seat,
          buttons: randomInt(dice, 0, 31) & (seat === 1 ? ~Button.DOWN : ~0),
        });
      }
      if (oneIn(200)) room.apply({ type: 'rename', seat, name: anyName() });
      if (oneIn(car.away ? 20 : 500)) room.apply({ type: car.away ? 'back' : 'away', seat });
      if (oneIn(seat < 2 ? 10_000 : 900)) room.apply({ type: 'leave', seat });
    }
    room.step();
  }
  for (const { seat } of room.humans()) room.apply({ type: 'leave', seat });
  return room;
}

test('every run of a random room verifies', () => {
  const runs = [];
  fc.assert(
    fc.property(fc.nat(), (seed) => {
      const { finished, recorder } = unrulyRoom(seed, 2800);
      for (const { run, file } of finished) expect(verifyReplay(file)).toMatchObject(run);
      expect(recorder.heldBytes).toBe(0);
      runs.push(...finished.map(({ run }) => run));
    }),
    { seed: 5, numRuns: 3 },
  );
  expect(runs.length).toBeGreaterThan(35);
  expect(runs.map((run) => run.reason)).toEqual(expect.arrayContaining(['left', 'lives']));
  expect(runs.some((run) => run.laps > 0)).toBe(true);
});

test('runs that end together, after a long silence, all verify', () => {
  const room = recordedRace();
  room.join('Ada');
  room.join('Bob');
  while (room.finished.length === 0) room.step();
  expect(room.finished.map(({ file }) => verifyReplay(file).reason)).toEqual(['still', 'still']);
});

test('a run that ends in the tick it began verifies', () => {
  const room = recordedRace();
  room.apply({ type: 'leave', seat: room.join('Ada') });
  expect(verifyReplay(room.finished[0]!.file)).toMatchObject({ ticks: 0, score: 0 });
});

test('the log reaches back only to the oldest live run', () => {
  const room = recordedRace();
  const first = room.join('Ada');
  room.drive(600);
  const before = room.recorder.heldBytes;
  const second = room.join('Bob');
  room.drive(48);
  const leave = { type: 'leave', seat: first } as const;
  room.recorder.record(leave);
  applyEvent(room.race, DEFAULT_TRACK, leave);
  room.recorder.discard(first);
  expect(room.recorder.heldBytes).toBeLessThan(before / 3);

  room.apply({ type: 'leave', seat: second });
  expect(verifyReplay(room.finished[0]!.file).name).toBe('Bob');
  expect(room.recorder.heldBytes).toBe(0);
});

test('a rival who floods the room with names cannot spoil a replay', () => {
  const room = recordedRace();
  const seat = room.join('Ada');
  const name = 'é'.repeat(96);
  const pest = room.join('Pest');
  for (let count = 0; count < 1000; count++) room.apply({ type: 'rename', seat: pest, name });
  expect(room.recorder.heldBytes).toBeLessThan(2000);

  for (let count = 0; count < 25_000; count++) {
    room.recorder.record({ type: 'join', seat: 6, name });
    applyEvent(room.race, DEFAULT_TRACK, { type: 'join', seat: 6, name });
    room.recorder.record({ type: 'leave', seat: 6 });
    applyEvent(room.race, DEFAULT_TRACK, { type: 'leave', seat: 6 });
    room.recorder.discard(6);
  }
  room.apply({ type: 'rename', seat, name: 'Ada L' });
  room.apply({ type: 'leave', seat });
  expect(verifyReplay(room.finished[0]!.file).name).toBe('Ada L');
});
