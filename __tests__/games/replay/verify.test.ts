import { crc32 as zlibCrc32 } from 'node:zlib';
import fc from 'fast-check';
import type { RaceEvent } from '../../../games/car-race/race.ts';
import { Track } from '../../../games/car-race/track.ts';
import { ByteWriter } from '../../../engine/bytes.ts';
import { EventReader, type TimedEvent, writeEvent } from '../../../games/replay/events.ts';
import { MAX_REPLAY_BYTES, type Replay } from '../../../games/replay/format.ts';
import { ReplayRefusal } from '../../../engine/replay/refusal.ts';
import { openReplay, verifyReplay } from '../../../games/replay/verify.ts';
import { Button } from '../../../engine/buttons.ts';
import { botReplay, forge, recordedRace } from '../../support/replays.ts';

const lapped = botReplay({ ticks: 2400 });
const short = (() => {
  const room = recordedRace();
  room.join('Bob');
  room.drive(30);
  const seat = room.join('Ada');
  room.drive(10);
  room.join('Cy');
  room.drive(30);
  room.apply({ type: 'leave', seat });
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

const editEvents = (edit: (events: TimedEvent[]) => unknown) => (replay: Replay) => {
  const reader = new EventReader(replay.events);
  const events: TimedEvent[] = [];
  for (let next = reader.next(); next; next = reader.next()) events.push(next);
  edit(events);
  const out = new ByteWriter();
  events.forEach(({ tick, event }, at) =>
    writeEvent(out, tick - (events[at - 1]?.tick ?? 0), event),
  );
  replay.events = out.written();
};
const firstEvent = (event: RaceEvent) => editEvents((events) => events.unshift({ tick: 0, event }));
const carAt = (seat, fields) => (replay: Replay) => Object.assign(replay.start.cars[seat]!, fields);
const claim = (fields) => (replay: Replay) => Object.assign(replay.claim, fields);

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
  ['a higher score', claim({ score: lapped.run.score + 1 }), /its score as/],
  ['a faster lap', claim({ bestLapMs: lapped.run.bestLapMs - 1 }), /its best lap/],
  ['one more lap', claim({ laps: 2 }), /number of laps/],
  ['another ending', claim({ reason: 'time' }), /its ending/],
  ['a longer run', claim({ ticks: 2401 }), /its length/],
  ['another final state', (replay) => replay.finalHash++, /final state/],
  ['a later first press of the throttle', editEvents((events) => events[0].tick++), /inputs give/],
  ['one wrong turn', editEvents((events) => (events[40].event.buttons ^= Button.LEFT)), /inputs/],
  ['no end', editEvents((events) => events.pop()), /does not end/],
])('%s fails, even with the checksum made right', (_, change, reason) => {
  const result = verdict(forge(lapped.file, change));
  expect(result).toMatch(/^false_claim/);
  expect(result).toMatch(reason);
});

describe('refused before any simulation', () => {
  const [rival, player, npc] = [0, 1, 4];

  test.each([
    ['a huge tick count', claim({ ticks: 2 ** 32 - 1 }), /4294967295 ticks/],
    ['an eighth seat', claim({ seat: 7 }), /seat 7/],
    ['a name with an escape code', claim({ name: '\x1b[2J' }), /a name/],
    ['an endless name', firstEvent({ type: 'rename', seat: 1, name: 'x'.repeat(999) }), /a name/],
    ['an event for seat 200', firstEvent({ type: 'leave', seat: 200 }), /seat 200/],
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

  test.each([
    { speed: 1 },
    { x: 500 },
    { heading: NaN },
    { odometer: 1e6 },
    { along: 3000 },
    { lapStart: 31 },
    { lives: 6 },
    { laps: 1, bestLapMs: 1 },
    { npcNumber: 1 },
    { away: true },
  ])('a player who starts with %p', (fields) => {
    expect(verdict(forge(short.file, carAt(player, fields)), openReplay)).toMatch(
      /at rest on the line/,
    );
  });

  test('a newer format or newer rules', () => {
    for (const [offset, what] of [
      [6, 'format'],
      [8, 'rules'],
    ] as const) {
      expect(verdict(short.file.with(offset, 99), openReplay)).toMatch(
        `newer_version: The replay needs a newer Coinop: its ${what} version is 99`,
      );
    }
  });

  test('an unknown circuit, or a known one with another shape', () => {
    for (const fields of [{ id: 'moon' }, { width: 200 }]) {
      const change = (replay) => (replay.track = new Track({ ...replay.track, ...fields }));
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
  [{ type: 'buttons', seat: 5, buttons: 1 }, /"buttons" event for a seat without a player/],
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
