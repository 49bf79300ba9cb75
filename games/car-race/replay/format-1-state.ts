// A race as replay format 1 holds it. docs/replays.md has the table.
import { type ByteReader, ByteWriter, crc32 } from '../../../engine/replay/internals.ts';
import { SEATS } from '../constants.ts';
import type { Race } from '../race.ts';

/** In file order. */
const CAR_FIELDS = {
  x: 'f64',
  z: 'f64',
  heading: 'f64',
  along: 'f64',
  lapStart: 'f64',
  crossings: 'f64',
  npcNumber: 'u32',
  odometer: 'u32',
  laps: 'u32',
  lastLapMs: 'u32',
  bestLapMs: 'u32',
  startTick: 'u32',
  stillTicks: 'u32',
  drops: 'u32',
  speed: 'u8',
  cruiseSpeed: 'u8',
  buttons: 'u8',
  lives: 'u8',
  shieldTicks: 'u8',
  waitTicks: 'u8',
} as const;
type NumberField = keyof typeof CAR_FIELDS;
const NUMBER_FIELDS = Object.keys(CAR_FIELDS) as NumberField[];

export function readRace(bytes: ByteReader): Race {
  const [tick, seed, npcCount] = [bytes.u32(), bytes.u32(), bytes.u32()];
  const unnamed = Array.from({ length: SEATS }, (_, seat) => {
    const numbers = NUMBER_FIELDS.map((field) => [field, bytes[CAR_FIELDS[field]]()]);
    const fields = Object.fromEntries(numbers) as Record<NumberField, number>;
    return {
      ...fields,
      seat,
      away: bytes.u8() !== 0,
      parked: false,
      progressMark: 0,
      slowTicks: 0,
    };
  });
  return { tick, seed, npcCount, cars: unnamed.map((car) => ({ ...car, name: bytes.text() })) };
}

/** All but the names, which follow it in a file. */
export function writeRace(out: ByteWriter, race: Race): void {
  for (const value of [race.tick, race.seed, race.npcCount]) out.u32(value);
  for (const car of race.cars) {
    for (const field of NUMBER_FIELDS) out[CAR_FIELDS[field]](car[field]);
    out.u8(Number(car.away));
  }
}

/** Covers every bit that can affect the race, so not the names. */
export function stateHash(race: Race): number {
  const out = new ByteWriter();
  writeRace(out, race);
  return crc32(out.written());
}
