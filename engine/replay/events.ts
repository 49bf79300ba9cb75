// Events and the ticks between them, as bytes. docs/replays.md has the table.
import { ByteReader, type ByteWriter } from '../bytes.ts';
import type { Game } from '../game.ts';
import { itemAt } from '../item-at.ts';
import type { MatchEvent, SeatEvent } from '../seats.ts';
import { damaged } from './refusal.ts';
import type { EventSource, TimedEvent } from './replay.ts';

const SEAT_EVENTS = ['join', 'rename', 'leave', 'away', 'back', 'command'] as const;

/** The wait, the seat and "is it an input?" share one number, which is mostly one byte. */
export function writeEvent(out: ByteWriter, game: Game, waitTicks: number, event: MatchEvent) {
  out.varint((waitTicks * game.seats.max + event.seat) * 2 + (event.type === 'input' ? 0 : 1));
  if (event.type === 'input') return out.whole(event.input, game.input.bytes);
  out.u8(SEAT_EVENTS.indexOf(event.type));
  if ('name' in event) out.text(event.name);
  if (event.type !== 'command') return;
  out.text(event.command);
  out.u8(game.commands[event.command]?.values.indexOf(event.value) ?? 0);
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
    const { bytes, game } = this;
    if (bytes.remaining === 0) return;
    const head = bytes.varint();
    const when = Math.floor(head / 2);
    const seat = when % game.seats.max;
    const tick = (this.tick += Math.floor(when / game.seats.max));
    if (head % 2 === 1) return { tick, event: this.seatEvent(seat) };
    return { tick, event: { type: 'input', seat, input: bytes.whole(game.input.bytes) } };
  }

  private seatEvent(seat: number): SeatEvent {
    const { bytes, game } = this;
    const code = bytes.u8();
    const type = SEAT_EVENTS[code];
    if (!type) throw damaged(`it holds an unknown event, ${code}`);
    if (type === 'join' || type === 'rename') return { type, seat, name: bytes.text() };
    if (type !== 'command') return { type, seat };
    const command = bytes.text();
    const choice = Object.hasOwn(game.commands, command) ? game.commands[command] : undefined;
    if (!choice) throw damaged('it holds an unknown command');
    return { type, seat, command, value: itemAt(choice.values, bytes.u8()) };
  }
}
