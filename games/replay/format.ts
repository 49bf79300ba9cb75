// The replay file, as described in docs/replays.md.
import type { FinishedRun, Race, RunEnd } from '../car-race/race.ts';
import type { Track } from '../car-race/track.ts';
import { findTrack } from '../car-race/tracks/index.ts';
import { ByteReader, ByteWriter, crc32 } from './bytes.ts';
import { damaged, ReplayRefusal } from './refusal.ts';
import { readRace, writeRace } from './snapshot.ts';

export const FORMAT_VERSION = 1;
export const RULES_VERSION = 1;
export const MAX_REPLAY_BYTES = 4 * 1024 * 1024;
export const REPLAY_EXTENSION = '.coinop';

const MAGIC = new TextEncoder().encode('COINOP');
const CHECKSUM_BYTES = 4;
/** The magic, both versions and the length. */
const PREAMBLE_BYTES = MAGIC.length + 8;
const RUN_ENDS: readonly RunEnd[] = ['lives', 'left', 'still', 'time'];

export interface Replay {
  rulesVersion: number;
  track: Track;
  /** What the file says happened. Only `verifyReplay` makes it true. */
  claim: FinishedRun;
  /** `stateHash` of the race once the run had ended. */
  finalHash: number;
  /** The race with the player's car just put on the line. */
  start: Race;
  events: Uint8Array;
}

export function encodeReplay(replay: Replay): Uint8Array {
  const { track, claim } = replay;
  const body = new ByteWriter();
  body.text(track.id);
  body.u32(trackFingerprint(track));
  body.u8(claim.seat);
  body.u8(RUN_ENDS.indexOf(claim.reason));
  for (const value of [claim.score, claim.laps, claim.bestLapMs, claim.ticks]) body.u32(value);
  body.u32(replay.finalHash);
  body.text(claim.name);
  writeRace(body, replay.start);
  body.bytes(replay.events);

  const file = new ByteWriter();
  file.bytes(MAGIC);
  file.u16(FORMAT_VERSION);
  file.u16(replay.rulesVersion);
  file.u32(PREAMBLE_BYTES + body.length + CHECKSUM_BYTES);
  file.bytes(body.written());
  file.u32(crc32(file.written()));
  return file.written().slice();
}

/** Throws a ReplayRefusal unless the file is whole and for rules and a circuit that we have. */
export function decodeReplay(file: Uint8Array): Replay {
  const { rulesVersion, body } = unwrap(file);
  const track = knownTrack(body.text(), body.u32());
  const seat = body.u8();
  const reason = RUN_ENDS[body.u8()];
  if (!reason) throw damaged('it gives no known reason for the end of the run');
  const [score, laps, bestLapMs, ticks] = [body.u32(), body.u32(), body.u32(), body.u32()];
  const finalHash = body.u32();
  const claim = { seat, name: body.text(), reason, score, laps, bestLapMs, ticks };
  const start = readRace(body);
  return { rulesVersion, track, claim, finalHash, start, events: body.bytes(body.remaining) };
}

export function refuseIfTooLarge(byteCount: number): void {
  if (byteCount <= MAX_REPLAY_BYTES) return;
  const limit = `${MAX_REPLAY_BYTES / 1024 / 1024} MiB`;
  throw new ReplayRefusal('too_large', `The file is too large: a replay has at most ${limit}.`);
}

function unwrap(file: Uint8Array): { rulesVersion: number; body: ByteReader } {
  refuseIfTooLarge(file.length);
  if (MAGIC.some((byte, index) => file[index] !== byte)) {
    throw new ReplayRefusal('not_a_replay', 'This is not a Coinop replay.');
  }
  if (file.length < PREAMBLE_BYTES + CHECKSUM_BYTES) throw damaged('it is cut short');
  const end = file.length - CHECKSUM_BYTES;
  const body = new ByteReader(file.subarray(0, end), MAGIC.length);
  knownVersion('format', body.u16(), FORMAT_VERSION);
  const rulesVersion = knownVersion('rules', body.u16(), RULES_VERSION);
  const length = body.u32();
  if (file.length !== length) {
    const fault = file.length < length ? 'it is cut short' : 'it is too long';
    throw damaged(`${fault}, with ${file.length} bytes in place of ${length}`);
  }
  if (new ByteReader(file, end).u32() !== crc32(file.subarray(0, end))) {
    throw damaged('its checksum is wrong');
  }
  return { rulesVersion, body };
}

function knownVersion(what: string, version: number, newest: number): number {
  if (version === 0) throw damaged(`its ${what} version is 0`);
  if (version <= newest) return version;
  throw new ReplayRefusal(
    'newer_version',
    `The replay needs a newer Coinop: its ${what} version is ${version}, and this one knows up to ${newest}.`,
  );
}

function knownTrack(id: string, fingerprint: number): Track {
  const track = findTrack(id);
  if (track && trackFingerprint(track) === fingerprint) return track;
  const circuit = track ? `another shape of ${track.name}` : 'a circuit';
  throw new ReplayRefusal(
    'unknown_circuit',
    `The replay was driven on ${circuit} that this Coinop does not have.`,
  );
}

const fingerprints = new WeakMap<Track, number>();

function trackFingerprint(track: Track): number {
  let fingerprint = fingerprints.get(track);
  if (fingerprint === undefined) {
    const out = new ByteWriter();
    for (const value of [track.width, ...track.centre.flat()]) out.f64(value);
    fingerprint = crc32(out.written());
    fingerprints.set(track, fingerprint);
  }
  return fingerprint;
}
