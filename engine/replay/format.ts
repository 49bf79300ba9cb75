// The replay file, as described in docs/replays.md.
import { ByteReader, ByteWriter, crc32 } from '../bytes.ts';
import { type Game, WORD } from '../game.ts';
import { plainFromText, plainToText } from '../plain-data.ts';
import type { Outcome } from '../result.ts';
import { EventReader } from './events.ts';
import { blamingFile, damaged, ReplayRefusal } from './refusal.ts';
import type { Replay } from './replay.ts';

export const FORMAT_VERSION = 2;
export const MAX_REPLAY_BYTES = 4 * 1024 * 1024;
/** It bounds the work of checking a file. */
export const MAX_REPLAY_SECONDS = 60 * 60;
export const REPLAY_EXTENSION = '.coinop';

const MAGIC = new TextEncoder().encode('COINOP');
const CHECKSUM_BYTES = 4;
/** The magic, both versions and the length. */
const PREAMBLE_BYTES = MAGIC.length + 8;

export interface ReplayParts {
  game: string;
  version: number;
  claim: Outcome;
  finalHash: number;
  /** A replay's `start`, through `plainToText`. */
  start: string;
  events: Uint8Array;
}

export function encodeReplay(parts: ReplayParts): Uint8Array {
  const body = new ByteWriter();
  body.text(parts.game);
  body.longText(plainToText(parts.claim));
  body.u32(parts.finalHash);
  body.longText(parts.start);
  body.bytes(parts.events);
  return wrap(FORMAT_VERSION, parts.version, body);
}

export function wrap(format: number, rulesVersion: number, body: ByteWriter): Uint8Array {
  const file = new ByteWriter();
  file.bytes(MAGIC);
  file.u16(format);
  file.u16(rulesVersion);
  file.u32(PREAMBLE_BYTES + body.length + CHECKSUM_BYTES);
  file.bytes(body.written());
  file.u32(crc32(file.written()));
  return file.written().slice();
}

/** Throws a ReplayRefusal unless the file is whole, and of one of `games` in rules that it has. */
export function decodeReplay(file: Uint8Array, games: readonly Game[]): Replay {
  const { format, version, body } = unwrap(file);
  return blamingFile(damaged, () => {
    const name = format === 1 ? undefined : body.text();
    const game = games.find((each) =>
      name === undefined ? 'readFormat1' in each.replays : each.name === name,
    );
    if (!game) {
      const which = name && WORD.test(name) ? `the game "${name}", which` : 'a game that';
      throw new ReplayRefusal(
        'unknown_game',
        `The replay is of ${which} this Coinop does not have.`,
      );
    }
    checkVersion('rules', version, game.version);
    const older = format === 1 ? game.replays.readFormat1?.(body, version) : undefined;
    return { game, ...(older ?? readBody(body, game, version)) };
  });
}

/** The shapes are taken on trust here, and checked in plausible.ts. */
function readBody(body: ByteReader, game: Game, version: number): Omit<Replay, 'game'> {
  return {
    claim: plainFromText(body.longText()) as Outcome,
    finalHash: body.u32(),
    start: { ...(plainFromText(body.longText()) as Replay['start']), version },
    events: new EventReader(game, body.bytes(body.remaining)),
    hashOf: (simulation) => simulation.hash,
  };
}

export function refuseIfTooLarge(byteCount: number): void {
  if (byteCount <= MAX_REPLAY_BYTES) return;
  const limit = `${MAX_REPLAY_BYTES / 1024 / 1024} MiB`;
  throw new ReplayRefusal('too_large', `The file is too large: a replay has at most ${limit}.`);
}

export function unwrap(file: Uint8Array): { format: number; version: number; body: ByteReader } {
  refuseIfTooLarge(file.length);
  if (MAGIC.some((byte, index) => file[index] !== byte)) {
    throw new ReplayRefusal('not_a_replay', 'This is not a Coinop replay.');
  }
  if (file.length < PREAMBLE_BYTES + CHECKSUM_BYTES) throw damaged('it is cut short');
  const end = file.length - CHECKSUM_BYTES;
  const body = new ByteReader(file.subarray(0, end), MAGIC.length);
  const [format, version, length] = [body.u16(), body.u16(), body.u32()];
  checkVersion('format', format, FORMAT_VERSION);
  if (file.length !== length) {
    const fault = file.length < length ? 'it is cut short' : 'it is too long';
    throw damaged(`${fault}, with ${file.length} bytes in place of ${length}`);
  }
  if (new ByteReader(file, end).u32() !== crc32(file.subarray(0, end))) {
    throw damaged('its checksum is wrong');
  }
  return { format, version, body };
}

function checkVersion(what: string, version: number, newest: number): void {
  if (version === 0) throw damaged(`its ${what} version is 0`);
  if (version <= newest) return;
  throw new ReplayRefusal(
    'newer_version',
    `The replay needs a newer Coinop: its ${what} version is ${version}, and this one knows up to ${newest}.`,
  );
}
