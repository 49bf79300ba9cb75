// What clients see of a series: its host, its people, and its cup.
import { type MapSchema, schema, type SchemaType } from '@colyseus/schema';
import { Series } from '../engine/flows/series.ts';
import type { Match } from '../engine/match.ts';
import { type SetField, setFields } from './wire.ts';

/** Someone who has a seat, in this match or in the next. */
export const EntrantState = schema(
  { name: 'string', seat: 'uint8', away: 'boolean', ready: 'boolean' },
  'EntrantState',
);
export type EntrantState = SchemaType<typeof EntrantState>;

export const CupRowState = schema(
  { sessionId: 'string', name: 'string', points: 'uint16', gained: 'uint16' },
  'CupRowState',
);
export type CupRowState = SchemaType<typeof CupRowState>;

export const SERIES_FIELDS = {
  /** A private room waits for its host, and a public one runs itself. */
  hosted: 'boolean',
  /** A session id, or empty. */
  host: 'string',
  /** In a public room: the tick on which the next countdown begins, or 0. */
  nextAt: 'uint32',
  /** The value of the changing option for the next match that begins. */
  upcoming: 'string',
  /** Keyed by session id. */
  entrants: { map: EntrantState },
  /** That option's value for each match of the cup, with slashes between. Empty without a cup. */
  cupPlan: 'string',
  cupPlayed: 'uint8',
  /** Keyed by rank, from "1". */
  cupTable: { map: CupRowState },
} as const;

export type SeriesState = SchemaType<ReturnType<typeof schema<typeof SERIES_FIELDS>>>;

type SeriesWire = Pick<SeriesState, keyof typeof SERIES_FIELDS>;

export function writeSeries(state: SeriesWire, match: Match, set: SetField): void {
  if (!(match.flow instanceof Series)) throw new Error('This state is for a series.');
  const { host, nextAt, upcoming, ready, cup } = match.flow.state;
  setFields(set, state, {
    hosted: host !== null,
    host: host ?? '',
    nextAt,
    upcoming: String(upcoming),
    cupPlan: cup?.plan.join('/') ?? '',
    cupPlayed: cup?.played ?? 0,
  });
  const entrants = match.players.flatMap((player, seat) => {
    if (!player) return [];
    const values = {
      name: player.name,
      seat,
      away: player.awayUntil > 0,
      ready: ready.includes(seat),
    };
    return [[player.sessionId, values] as const];
  });
  writeMap(set, state.entrants, EntrantState, new Map(entrants));
  const rows = cup?.table.map(
    ({ sessionId, name, points, gained }, index) =>
      [String(index + 1), { sessionId, name, points, gained }] as const,
  );
  writeMap(set, state.cupTable, CupRowState, new Map(rows));
}

function writeMap<Item extends object>(
  set: SetField,
  map: MapSchema<Item>,
  ItemState: new () => Item,
  items: Map<string, Partial<NoInfer<Item>>>,
): void {
  for (const [key, values] of items) {
    const wire = map.get(key) ?? new ItemState();
    setFields(set, wire, values);
    if (!map.has(key)) map.set(key, wire);
  }
  if (map.size > items.size)
    for (const key of [...map.keys()]) if (!items.has(key)) map.delete(key);
}
