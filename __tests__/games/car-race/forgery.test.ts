import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { crc32 as zlibCrc32 } from 'node:zlib';
import fc from 'fast-check';
import { Button } from '../../../engine/buttons.ts';
import { MAX_REPLAY_BYTES } from '../../../engine/replay/format.ts';
import { ReplayRefusal } from '../../../engine/replay/refusal.ts';
import * as engine from '../../../engine/replay/verify.ts';
import carRace from '../../../games/car-race/game.ts';
import { botReplay, forge, recordedRace } from '../../support/replays.ts';
import { ROOT } from '../../support/server.ts';

const openReplay = (file) => engine.openReplay(file, [carRace]);
function verifyReplay(file) {
  const { ending: reason, ticks, summary } = engine.verifyReplay(file, [carRace]);
  return { reason, ticks, ...summary.facts };
}

const lapped = botReplay({ ticks: 2400 });
const short = (() => {
  const room = recordedRace();
  room.join('Bob');
  room.drive(30);
  const seat = room.join('Ada');
  room.drive(10);
  room.join('Cy');
  room.drive(30);
  room.leave(seat);
  return room.finished[0]!;
})();

/** The refusal's code and sentence, or "valid". Any other error fails the test. */
function verdict(file: Uint8Array, check: (file: Uint8Array) => unknown = verifyReplay) {
  try {
    check(file);
    return 'valid';
  } catch (error) {
    if (!(error instanceof ReplayRefusal)) throw error;
    return `${error.code}: ${error.message}`;
  }
}

function withChecksum(bytes: Uint8Array) {
  const file = Buffer.from(bytes);
  file.writeUInt32LE(zlibCrc32(file.subarray(0, -4)), file.length - 4);
  return file;
}

const editEvents = (edit) => (replay) => edit(replay.events);
/** Just after the player's own join. */
const firstEvent = (event) => editEvents((events) => events.splice(1, 0, { tick: 0, event }));
const carAt = (seat, fields) => (replay) => Object.assign(replay.start.world.cars[seat], fields);
const claim = (fields) => (replay) => Object.assign(replay.claim, fields);
const standing = (fields) => (replay) => Object.assign(replay.claim.standings[0], fields);
const scores = (fields) => (replay) => Object.assign(replay.claim.standings[0].scores, fields);

test('an honest file gives its score and lap times, and its checksum is zlib’s', () => {
  const { run, file } = lapped;
  expect(run.laps).toBe(1);
  expect(verifyReplay(withChecksum(file))).toMatchObject({ ...run, lapTimesMs: [run.bestLapMs] });
  expect(
    verdict(
      forge(
        file,
        editEvents(() => {}),
      ),
    ),
  ).toBe('valid');
});

test.each([
  ['a higher score', scores({ distance: lapped.run.score + 1 }), /its distance as/],
  ['a faster lap', scores({ lap: lapped.run.bestLapMs - 1 }), /its lap as/],
  ['one more lap', scores({ laps: 2 }), /its laps as/],
  ['a score of its own', scores({ bonus: 2 }), /its bonus as 2, but the inputs give none/],
  ['another ending', claim({ ending: 'time' }), /its ending/],
  ['a longer run', claim({ ticks: 2401 }), /its length/],
  ['another final state', (replay) => replay.finalHash++, /final state/],
  ['a later first press of the throttle', editEvents((events) => events[1].tick++), /inputs give/],
  ['one wrong turn', editEvents((events) => (events[40].event.input ^= Button.LEFT)), /inputs/],
  ['no end', editEvents((events) => events.pop()), /does not end/],
])('%s fails, even with the checksum made right', (_, change, reason) => {
  const result = verdict(forge(lapped.file, change));
  expect(result).toMatch(/^false_claim/);
  expect(result).toMatch(reason);
});

describe('refused before any simulation', () => {
  const [rival, npc] = [0, 4];

  test.each([
    ['a huge tick count', claim({ ticks: 2 ** 32 - 1 }), /4294967295 ticks/],
    ['an eighth seat', standing({ seat: 7 }), /seat 7/],
    ['a name with an escape code', standing({ name: '\x1b[2J' }), /a name/],
    ['an endless name', firstEvent({ type: 'rename', seat: 1, name: 'x'.repeat(999) }), /a name/],
    ['a held button that the race lacks', ({ start }) => (start.held[rival] = 16), /an input/],
    ['a rival at half a speed', carAt(rival, { speed: 0.5 }), /shape/],
    ['a rival whose odometer is text', carAt(rival, { odometer: '1' }), /shape/],
    ['a rival without a driver', (replay) => (replay.start.seats[rival] = null), /driver/],
    ['an eighth car', ({ start: { world } }) => world.cars.push(world.cars[0]), /no race/],
    ['events after the end', claim({ ticks: 3 }), /after the end/],
    ['a rival at NaN', carAt(rival, { x: NaN }), /position/],
    ['a rival at infinity', carAt(rival, { z: Infinity }), /position/],
    ['a rival off the road', carAt(rival, { x: 5, z: 5 }), /position/],
    ['a rival facing NaN', carAt(rival, { heading: NaN }), /heading/],
    ['a rival beyond top speed', carAt(rival, { speed: 203 }), /speed/],
    ['a rival with nine lives', carAt(rival, { lives: 9 }), /lives/],
    ['a rival whose lap began at NaN', carAt(rival, { lapStart: NaN }), /laps/],
    ['a parked NPC', carAt(npc, { speed: 0, cruiseSpeed: 0 }), /speed/],
    ['an NPC shielded for long', carAt(npc, { shieldTicks: 255 }), /timers/],
  ])('%s', (_, change, reason) => {
    const result = verdict(forge(short.file, change), openReplay);
    expect(result).toMatch(/^impossible/);
    expect(result).toMatch(reason);
  });

  test('a player who is in the race before the file starts', () => {
    const change = ({ start, events }) => {
      const [{ event }] = events.splice(0, 1);
      start.seats[event.seat] = start.seats[rival];
      start.world.cars[event.seat] = {
        ...start.world.cars[rival],
        seat: event.seat,
        odometer: 1e6,
      };
    };
    expect(verdict(forge(short.file, change), openReplay)).toMatch(
      /does not begin with its player joining/,
    );
  });

  test('a file of format 1 whose player does not start at rest on the line', () => {
    const file = readFileSync(
      join(ROOT, '__tests__/fixtures/replays/format-1-rules-1-tsukuba-still.coinop'),
    );
    const firstCarAt = file.indexOf('Still') + 'Still'.length + 12;
    const [x, odometer, speed] = [0, 52, 80];
    for (const field of [x, odometer, speed]) {
      const forged = withChecksum(file.with(firstCarAt + field, file[firstCarAt + field] ^ 1));
      expect(verdict(forged, openReplay)).toMatch(/at rest on the line/);
    }
  });

  test('a newer format or newer rules', () => {
    for (const [offset, what] of [
      [6, 'format'],
      [8, 'rules'],
    ] as const) {
      expect(verdict(withChecksum(short.file.with(offset, 99)), openReplay)).toMatch(
        `newer_version: The replay needs a newer Coinop: its ${what} version is 99`,
      );
    }
  });

  test('an unknown circuit, or a known one with another shape', () => {
    for (const fields of [{ track: 'moon' }, { trackFingerprint: 200 }]) {
      const change = (replay) => Object.assign(replay.start.world, fields);
      expect(verdict(forge(short.file, change), openReplay)).toMatch(/^unknown_circuit/);
    }
  });

  test('every prefix, every changed byte, and any extra', () => {
    const { file } = short;
    for (let at = 0; at < file.length; at++) {
      expect(verdict(file.subarray(0, at), openReplay)).toMatch(
        at < 6 ? /not a Coinop/ : /cut short/,
      );
      expect(verdict(file.with(at, file[at]! ^ 4), openReplay)).not.toBe('valid');
    }
    expect(verdict(Buffer.concat([file, Buffer.from('\n')]), openReplay)).toMatch(/too long/);
    expect(verdict(new Uint8Array(MAX_REPLAY_BYTES + 1), openReplay)).toMatch(/^too_large/);
  });
});

test.each([
  [{ type: 'join', seat: 1, name: 'Again' }, /"join" event for a taken seat/],
  [{ type: 'input', seat: 5, input: 1 }, /"input" event for a seat without a player/],
  [{ type: 'away', seat: 5 }, /without a player/],
] as const)('the event %j, which no room sends, is refused', (event, reason) => {
  expect(verdict(forge(short.file, firstEvent(event)))).toMatch(reason);
});

describe('fuzzing, with the checksum made right', () => {
  function refusedOrTrue(file: Uint8Array) {
    if (verdict(file) !== 'valid') return;
    const { score, ticks, bestLapMs } = short.run;
    expect(verifyReplay(file)).toMatchObject({ score, ticks, bestLapMs });
  }

  test('changed bytes give a refusal or the true score, and never a crash', () => {
    const edits = fc.array(fc.tuple(fc.nat(short.file.length - 1), fc.nat(255)), {
      minLength: 1,
      maxLength: 3,
    });
    fc.assert(
      fc.property(fc.noBias(edits), (changes) => {
        const file = short.file.slice();
        for (const [at, byte] of changes) file[at] = byte;
        refusedOrTrue(withChecksum(file));
      }),
      { seed: 5, numRuns: 1000 },
    );
  });

  test('so do random bytes in place of the rest of a file', () => {
    const cut = fc.oneof(
      fc.integer({ min: 14, max: 60 }),
      fc.integer({ min: 14, max: short.file.length }),
    );
    fc.assert(
      fc.property(cut, fc.uint8Array({ minLength: 4, maxLength: 900, size: 'max' }), (at, rest) => {
        const file = Buffer.concat([short.file.subarray(0, at), rest]);
        file.writeUInt32LE(file.length, 10);
        refusedOrTrue(withChecksum(file));
      }),
      { seed: 5, numRuns: 600 },
    );
  });
});

test('any value in place of any part of the start or the claim gives a refusal or the true score', () => {
  const pathsOf = (value, path) =>
    typeof value === 'object' && value !== null
      ? [path, ...Object.keys(value).flatMap((key) => pathsOf(value[key], [...path, key]))]
      : [path];
  const { start, claim } = openReplay(short.file);
  const paths = [...pathsOf(start, ['start']), ...pathsOf(claim, ['claim'])].filter(
    ({ length }) => length > 1,
  );
  const values = [null, -1, 0.5, 1e300, NaN, '\x1b[2J', true, [], {}, [null], { length: 1e9 }];
  fc.assert(
    fc.property(fc.noBias(fc.constantFrom(...paths)), fc.constantFrom(...values), (path, value) => {
      fc.pre(path[1] !== 'version');
      const file = forge(short.file, (parts) => {
        path.slice(0, -1).reduce((part, key) => part[key], parts)[path.at(-1)] = value;
      });
      const result = verdict(file);
      expect(result).not.toContain('\x1b');
      if (result === 'valid') expect(verifyReplay(file)).toMatchObject(short.run);
    }),
    { seed: 5, numRuns: 600 },
  );
});
