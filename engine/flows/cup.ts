// Several matches in a row, with a table of points.
import type { OptionValue } from '../options.ts';
import type { Standing } from '../result.ts';

export const MAX_CUP_MATCHES = 10;

export interface CupRow {
  /** Who it is, from one match to the next. */
  key: string;
  /** As of their last match. Empty for a bot. */
  sessionId: string;
  name: string;
  points: number;
  /** What the last match added. */
  gained: number;
}

export interface Cup {
  /** The value of the changing option for each match. */
  plan: OptionValue[];
  played: number;
  /** The leader first. Of equals, whoever was ahead in the last match. */
  table: CupRow[];
}

export const newCup = (plan: readonly OptionValue[]): Cup => ({
  plan: [...plan],
  played: 0,
  table: [],
});

export const isDecided = ({ plan, played }: Cup): boolean => played === plan.length;

export function countMatch(cup: Cup, standings: Standing[], points: readonly number[]): void {
  const earlier = new Map(cup.table.map((row) => [row.key, row]));
  const rows = standings
    .toSorted((a, b) => a.place - b.place)
    .map(({ seat, sessionId, playerId, name, place }): CupRow => {
      // One player may hold two seats, as in two tabs.
      const isTwin = standings.some((other) => other.seat < seat && other.playerId === playerId);
      const key = (!isTwin && playerId) || sessionId || `bot ${seat}`;
      const gained = points[place - 1] ?? 0;
      const row = {
        key,
        sessionId,
        name,
        gained,
        points: (earlier.get(key)?.points ?? 0) + gained,
      };
      earlier.delete(key);
      return row;
    });
  const absent = Array.from(earlier.values(), (row) => ({ ...row, gained: 0 }));
  cup.table = [...rows, ...absent].sort((a, b) => b.points - a.points);
  cup.played++;
}
