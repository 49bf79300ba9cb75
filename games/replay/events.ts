// Events and the ticks between them, as bytes. docs/replays.md has the table.
import type { RaceEvent } from '../car-race/race.ts';
import { Button } from '../../engine/buttons.ts';
import { ByteReader, type ByteWriter } from './bytes.ts';
import { damaged } from './refusal.ts';

/** Fire does nothing in a race, so it is not recorded. */
export const DRIVING_BUTTONS = Button.UP | Button.DOWN | Button.LEFT | Button.RIGHT;

const SEAT_SHIFT = 5;
const AFTER_ONE_TICK = 0x10;
const FIRST_WAIT = 0xe0;
const LONGEST_WAIT_TICKS = 24;
const FIRST_NAMED = FIRST_WAIT + LONGEST_WAIT_TICKS;
const NAMED_EVENTS = ['join', 'rename', 'leave', 'away', 'back'] as const;

/** An event, and how many ticks of the run had been simulated when it happened. */
export interface TimedEvent {
  tick: number;
  event: RaceEvent;
}

export function writeEvent(out: ByteWriter, ticksSinceLast: number, event: RaceEvent): void {
  const inByte = event.type === 'buttons' && ticksSinceLast > 0 ? 1 : 0;
  for (let wait = ticksSinceLast - inByte; wait > 0; wait -= LONGEST_WAIT_TICKS) {
    out.u8(FIRST_WAIT + Math.min(wait, LONGEST_WAIT_TICKS) - 1);
  }
  if (event.type === 'buttons') {
    const buttons = event.buttons & DRIVING_BUTTONS;
    out.u8((event.seat << SEAT_SHIFT) | (inByte * AFTER_ONE_TICK) | buttons);
    return;
  }
  out.u8(FIRST_NAMED + NAMED_EVENTS.indexOf(event.type));
  out.u8(event.seat);
  if ('name' in event) out.text(event.name);
}

/** Decodes one event at a time, so that memory does not grow with their number. */
export class EventReader {
  private readonly bytes: ByteReader;

  constructor(
    private readonly source: Uint8Array,
    offset = 0,
    private tick = 0,
  ) {
    this.bytes = new ByteReader(source, offset);
  }

  copy(): EventReader {
    return new EventReader(this.source, this.bytes.offset, this.tick);
  }

  next(): TimedEvent | undefined {
    while (this.bytes.remaining > 0) {
      const code = this.bytes.u8();
      if (code < FIRST_WAIT) {
        if (code & AFTER_ONE_TICK) this.tick++;
        const [seat, buttons] = [code >> SEAT_SHIFT, code & DRIVING_BUTTONS];
        return { tick: this.tick, event: { type: 'buttons', seat, buttons } };
      }
      if (code >= FIRST_NAMED) return { tick: this.tick, event: this.named(code) };
      this.tick += code - FIRST_WAIT + 1;
    }
  }

  private named(code: number): RaceEvent {
    const type = NAMED_EVENTS[code - FIRST_NAMED];
    if (!type) throw damaged(`it holds an unknown event, ${code}`);
    const seat = this.bytes.u8();
    if (type === 'join' || type === 'rename') return { type, seat, name: this.bytes.text() };
    return { type, seat };
  }
}
