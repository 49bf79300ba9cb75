// Replay format 1 held only races. It is read as if the engine had recorded it.
import type { SeatEvent } from '../../../engine/index.ts';
import {
  ByteReader,
  type ByteWriter,
  damaged,
  type EventSource,
  impossible,
  occupant,
  type Rename,
  type Replay,
  type TimedEvent,
} from '../../../engine/replay/internals.ts';
import { type Car, carOnStartLine, isNpc } from '../car.ts';
import { DRIVING_BUTTONS } from '../constants.ts';
import type { Track } from '../track.ts';
import { type RaceWorld, scoresOf } from '../world.ts';
import { readRace, stateHash, writeRace } from './format-1-state.ts';
import { knownTrack } from './plausible.ts';

const ENDINGS = ['lives', 'left', 'still', 'time'];
/** The ending, four figures and the final hash. */
const CLAIM_BYTES = 21;

const SEAT_SHIFT = 5;
const AFTER_ONE_TICK = 0x10;
const FIRST_WAIT = 0xe0;
const FIRST_SEAT_EVENT = 0xf8;
const SEAT_EVENTS = ['join', 'rename', 'leave', 'away', 'back'] as const;

export function readFormat1(body: ByteReader, version: number): Omit<Replay<RaceWorld>, 'game'> {
  const track = knownTrack(body.text(), body.u32());
  const seat = body.u8();
  const ending = ENDINGS[body.u8()];
  if (!ending) throw damaged('it gives no known reason for the end of the run');
  const [score, laps, bestLapMs, ticks] = [body.u32(), body.u32(), body.u32(), body.u32()];
  const finalHash = body.u32();
  const standing = {
    seat,
    name: body.text(),
    place: 1,
    scores: scoresOf({ score, laps, bestLapMs }),
  };
  const world = { ...readRace(body), track: track.id, trackFingerprint: track.fingerprint };
  checkOnLine(world.cars[seat], track, world.tick);

  const { tick, cars } = world;
  const seats = cars.map((car) =>
    isNpc(car) ? null : occupant(car.name, { away: car.away, sinceTick: car.startTick }),
  );
  const held = cars.map((car) => car.buttons);
  return {
    claim: { ending, ticks, standings: [standing] },
    start: { version, options: { track: track.id }, seed: 0, seats, tick, held, world },
    isPlayerSeated: true,
    events: new Format1Events(body.bytes(body.remaining)),
    finalHash,
    hashOf: (simulation) => stateHash(simulation.world),
  };
}

export function renameInFormat1(body: ByteReader, out: ByteWriter, rename: Rename): void {
  out.text(body.text());
  out.u32(body.u32());
  const seat = body.u8();
  out.u8(seat);
  out.bytes(body.bytes(CLAIM_BYTES));
  out.text(rename(body.text(), seat));
  const race = readRace(body);
  writeRace(out, race);
  for (const car of race.cars) out.text(rename(car.name, car.seat));
}

/** These files start just after the player has joined, so the rules did not place the car. */
function checkOnLine(car: Car | undefined, track: Track, tick: number): void {
  if (!car) throw impossible('a seat that the race does not have');
  const onLine = carOnStartLine(track, car.seat, car.name, tick);
  if ((Object.keys(onLine) as (keyof Car)[]).every((field) => car[field] === onLine[field])) return;
  throw impossible('the player does not start at rest on the line');
}

class Format1Events implements EventSource {
  private readonly bytes: ByteReader;

  constructor(
    private readonly source: Uint8Array,
    offset = 0,
    private tick = 0,
  ) {
    this.bytes = new ByteReader(source, offset);
  }

  copy(): Format1Events {
    return new Format1Events(this.source, this.bytes.offset, this.tick);
  }

  next(): TimedEvent | undefined {
    while (this.bytes.remaining > 0) {
      const code = this.bytes.u8();
      if (code < FIRST_WAIT) {
        if (code & AFTER_ONE_TICK) this.tick++;
        const [seat, input] = [code >> SEAT_SHIFT, code & DRIVING_BUTTONS];
        return { tick: this.tick, event: { type: 'input', seat, input } };
      }
      if (code >= FIRST_SEAT_EVENT) return { tick: this.tick, event: this.seatEvent(code) };
      this.tick += code - FIRST_WAIT + 1;
    }
  }

  private seatEvent(code: number): SeatEvent {
    const type = SEAT_EVENTS[code - FIRST_SEAT_EVENT];
    if (!type) throw damaged(`it holds an unknown event, ${code}`);
    const seat = this.bytes.u8();
    if (type === 'join' || type === 'rename') return { type, seat, name: this.bytes.text() };
    return { type, seat };
  }
}
