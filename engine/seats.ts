import type { Chosen, OptionValue } from './options.ts';

export const BOT_NAME = 'Bot';

/** Who is in a seat, as the rules see them. */
export interface Occupant<Commands = Chosen> {
  name: string;
  isBot: boolean;
  /** Their connection is down. Their input is at rest meanwhile. */
  away: boolean;
  /** The last value that they gave each command. */
  commands: Partial<Commands>;
  /** The last tick simulated before they sat down. */
  sinceTick: number;
}

/** What happens to a seat between two ticks, besides a change of input. */
export type SeatEvent =
  | { type: 'join' | 'rename'; seat: number; name: string }
  | { type: 'leave' | 'away' | 'back'; seat: number }
  | { type: 'command'; seat: number; command: string; value: OptionValue };

/** Everything from outside that can change a world. A replay is a list of these. */
export type MatchEvent = SeatEvent | { type: 'input'; seat: number; input: number };

export function occupant(name: string, more: Partial<Occupant> = {}): Occupant {
  return { name, isBot: false, away: false, commands: {}, sinceTick: 0, ...more };
}
