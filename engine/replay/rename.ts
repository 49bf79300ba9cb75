import { type ByteReader, ByteWriter } from '../bytes.ts';
import type { Game } from '../game.ts';
import { isRecord, plainFromText, plainToText } from '../plain-data.ts';
import type { Outcome } from '../result.ts';
import { renameInEvents } from './events.ts';
import { unwrap, wrap } from './format.ts';
import type { Rename, Replay } from './replay.ts';

/** Other text in a world is left alone: a player may be named after a circuit. */
const HOLDS_NAMES = /names?$/i;

/** A whole replay of this game, with other names. It still verifies: no hash covers text. */
export function renameInReplay(file: Uint8Array, game: Game, rename: Rename): Uint8Array {
  const { format, version, body } = unwrap(file);
  const out = new ByteWriter();
  if (format === 1) game.replays.renameInFormat1?.(body, out, rename);
  else renameInHead(body, out, rename);
  renameInEvents(out, game, body.bytes(body.remaining), rename);
  return wrap(format, version, out);
}

function renameInHead(body: ByteReader, out: ByteWriter, rename: Rename): void {
  out.text(body.text());
  const claim = plainFromText(body.longText()) as Outcome;
  for (const each of claim.standings) each.name = rename(each.name, each.seat);
  out.longText(plainToText(claim));
  out.u32(body.u32());

  const start = plainFromText(body.longText()) as Replay['start'];
  start.seats.forEach((holder, seat) => holder && (holder.name = rename(holder.name, seat)));
  start.world = renameInWorld(start.world, '', rename);
  out.longText(plainToText(start));
}

function renameInWorld(value: unknown, key: string, rename: Rename): unknown {
  if (typeof value === 'string') return HOLDS_NAMES.test(key) ? rename(value) : value;
  if (Array.isArray(value)) return value.map((item) => renameInWorld(item, key, rename));
  if (!isRecord(value)) return value;
  const fields = Object.entries(value);
  return Object.fromEntries(fields.map(([at, field]) => [at, renameInWorld(field, at, rename)]));
}
