// Events and the ticks between them, as bytes. docs/replays.md has the table.
import { ByteReader, type ByteWriter } from '../bytes.ts';
import type { Game } from '../game.ts';
import { itemAt } from '../item-at.ts';
import type { MatchEvent, SeatEvent } from '../seats.ts';
import { damaged } from './refusal.ts';
import type { EventSource, Rename, TimedEvent } from './replay.ts';

/** A first byte below this is an input: with its seat, and a short wait before it. */
const FIRST_WAIT = 0xe0;
const LONGEST_WAIT_TICKS = 24;
const FIRST_SEAT_EVENT = FIRST_WAIT + LONGEST_WAIT_TICKS;
const SEAT_EVENTS = ['join', 'rename', 'leave', 'away', 'back', 'command'] as const;

/** How many inputs the first byte tells apart. 1 if the game has too many, and so they follow it. */
function inputsInByte({ input, seats }: Game): number {
  return 2 * seats.max * (input.largest + 1) <= FIRST_WAIT ? input.largest + 1 : 1;
}

function writeWait(out: ByteWriter, ticks: number): void {
  for (let left = ticks; left > 0; left -= LONGEST_WAIT_TICKS) {
    out.u8(FIRST_WAIT + Math.min(left, LONGEST_WAIT_TICKS) - 1);
  }
}

export function writeEvent(out: ByteWriter, game: Game, waitTicks: number, event: MatchEvent) {
  if (event.type === 'input') {
    const inputs = inputsInByte(game);
    const shortWait = Math.min(waitTicks, Math.floor(FIRST_WAIT / game.seats.max / inputs) - 1);
    writeWait(out, waitTicks - shortWait);
    out.u8((shortWait * game.seats.max + event.seat) * inputs + (event.input % inputs));
    if (inputs === 1) out.whole(event.input, game.input.bytes);
    return;
  }
  writeWait(out, waitTicks);
  out.u8(FIRST_SEAT_EVENT + SEAT_EVENTS.indexOf(event.type));
  out.u8(event.seat);
  if ('name' in event) out.text(event.name);
  if (event.type !== 'command') return;
  out.text(event.command);
  out.u8(game.commands[event.command]?.values.indexOf(event.value) ?? 0);
}

/** Copies events from `source`, with other names. It decodes no input, and so is quick. */
export function renameInEvents(out: ByteWriter, game: Game, source: Uint8Array, rename: Rename) {
  const bytes = new ByteReader(source);
  const inputBytes = inputsInByte(game) === 1 ? game.input.bytes : 0;
  let copied = 0;
  while (bytes.remaining > 0) {
    const code = bytes.u8();
    if (code < FIRST_WAIT) bytes.offset += inputBytes;
    if (code < FIRST_SEAT_EVENT) continue;
    const nameAt = bytes.offset + 1;
    const event = readSeatEvent(bytes, game, code);
    if (!('name' in event)) continue;
    out.bytes(source.subarray(copied, nameAt));
    out.text(rename(event.name, event.seat));
    copied = bytes.offset;
  }
  out.bytes(source.subarray(copied));
}

function readSeatEvent(bytes: ByteReader, game: Game, code: number): SeatEvent {
  const type = SEAT_EVENTS[code - FIRST_SEAT_EVENT];
  if (!type) throw damaged(`it holds an unknown event, ${code}`);
  const seat = bytes.u8();
  if (type === 'join' || type === 'rename') return { type, seat, name: bytes.text() };
  if (type !== 'command') return { type, seat };
  const command = bytes.text();
  const choice = Object.hasOwn(game.commands, command) ? game.commands[command] : undefined;
  if (!choice) throw damaged('it holds an unknown command');
  return { type, seat, command, value: itemAt(choice.values, bytes.u8()) };
}

export class EventReader implements EventSource {
  private readonly bytes: ByteReader;

  constructor(
    private readonly game: Game,
    private readonly source: Uint8Array,
    offset = 0,
    private tick = 0,
  ) {
    this.bytes = new ByteReader(source, offset);
  }

  copy(): EventReader {
    return new EventReader(this.game, this.source, this.bytes.offset, this.tick);
  }

  next(): TimedEvent | undefined {
    while (this.bytes.remaining > 0) {
      const code = this.bytes.u8();
      if (code < FIRST_WAIT) return this.inputEvent(code);
      if (code >= FIRST_SEAT_EVENT) {
        return { tick: this.tick, event: readSeatEvent(this.bytes, this.game, code) };
      }
      this.tick += code - FIRST_WAIT + 1;
    }
  }

  private inputEvent(code: number): TimedEvent {
    const { bytes, game } = this;
    const inputs = inputsInByte(game);
    const when = Math.floor(code / inputs);
    const input = inputs === 1 ? bytes.whole(game.input.bytes) : code % inputs;
    this.tick += Math.floor(when / game.seats.max);
    return { tick: this.tick, event: { type: 'input', seat: when % game.seats.max, input } };
  }
}
