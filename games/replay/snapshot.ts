import type { Car } from '../car-race/car.ts';
import { SEATS } from '../car-race/constants.ts';
import type { Race } from '../car-race/race.ts';
import { type ByteReader, ByteWriter, crc32 } from './bytes.ts';
import { DRIVING_BUTTONS } from './events.ts';

type NumberField = Exclude<keyof Car, 'seat' | 'name' | 'away'>;

/** In file order. A new field of Car fails to compile here, because it needs a new format. */
const CAR_FIELDS: Record<NumberField, 'u8' | 'u32' | 'f64'> = {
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
};
export const NUMBER_FIELDS = Object.keys(CAR_FIELDS) as NumberField[];

export function writeRace(out: ByteWriter, race: Race): void {
  writeNumbers(out, race);
  for (const car of race.cars) out.text(car.name);
}

export function readRace(bytes: ByteReader): Race {
  const [tick, seed, npcCount] = [bytes.u32(), bytes.u32(), bytes.u32()];
  const unnamed = Array.from({ length: SEATS }, (_, seat) => {
    const numbers = NUMBER_FIELDS.map((field) => [field, bytes[CAR_FIELDS[field]]()]);
    const fields = Object.fromEntries(numbers) as Record<NumberField, number>;
    return { ...fields, seat, away: bytes.u8() !== 0 };
  });
  return { tick, seed, npcCount, cars: unnamed.map((car) => ({ ...car, name: bytes.text() })) };
}

/** Covers every bit that can affect the race, so not the names. */
export function stateHash(race: Race): number {
  const out = new ByteWriter();
  writeNumbers(out, race);
  return crc32(out.written());
}

function writeNumbers(out: ByteWriter, race: Race): void {
  for (const value of [race.tick, race.seed, race.npcCount]) out.u32(value);
  for (const car of race.cars) {
    for (const field of NUMBER_FIELDS) {
      out[CAR_FIELDS[field]](field === 'buttons' ? car.buttons & DRIVING_BUTTONS : car[field]);
    }
    out.u8(Number(car.away));
  }
}
