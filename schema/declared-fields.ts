// The schema of a game's declared fields, and the copying each way between it and a world.
import { type Definition, type MapSchema, schema, type Schema } from '@colyseus/schema';
import {
  asField,
  type Collection,
  type Field,
  outOfRange,
  type StateFields,
  type WireValue,
} from '../engine/fields.ts';
import type { SetField } from './wire.ts';

type Values = Record<string, unknown>;
type Item = Values & { id?: number };

/** By seat, its player's session id. A seat without a player has none, or an empty one. */
export type SessionIds = readonly (string | undefined)[];

const pascalCase = (name: string) =>
  name.replace(/(?:^|[_-])(\w)/g, (_, first: string) => first.toUpperCase());

/** `move_test` gives `MoveTestState`, and `walkers` gives `WalkerState`. */
export const className = (name: string): string => `${pascalCase(name)}State`;

/** The fields of a world, or of the items in one of its collections. */
export class DeclaredFields {
  /** For `schema()`, in the declared order. */
  readonly types: Definition = {};
  private readonly values: [string, Field][] = [];
  private readonly collections: [string, DeclaredCollection][] = [];

  constructor(declared: StateFields) {
    for (const [name, part] of Object.entries(declared)) {
      if ('keyedBy' in part) {
        const collection = new DeclaredCollection(name, part);
        this.collections.push([name, collection]);
        this.types[name] = { map: collection.ItemState };
      } else {
        const field = asField(part);
        this.values.push([name, field]);
        this.types[name] = field.type;
      }
    }
  }

  /** Throws if a value is outside its declared range. `path` leads to these fields. */
  write(set: SetField, target: object, source: object, sessionIds: SessionIds, path = ''): void {
    const [wire, world] = [target as Values, source as Values];
    for (const [name, field] of this.values) {
      const value = world[name];
      if (!field.holds(value)) throw outOfRange(path + name, value, field.range);
      set(wire, name, field.toWire(value));
    }
    for (const [name, collection] of this.collections) {
      collection.write(set, wire[name] as MapSchema<Schema>, world[name], sessionIds);
    }
  }

  /** New objects, which share nothing with `source`. */
  read(source: object, sessionIds: SessionIds): Values {
    const wire = source as Values;
    const world: Values = {};
    for (const [name, field] of this.values) world[name] = field.fromWire(wire[name] as WireValue);
    for (const [name, collection] of this.collections) {
      world[name] = collection.read(wire[name] as MapSchema<Schema>, sessionIds);
    }
    return world;
  }
}

/** An array in the world, and a map on the wire: an `ArraySchema` goes wrong for late joiners. */
class DeclaredCollection {
  readonly ItemState: ReturnType<typeof schema>;
  private readonly fields: DeclaredFields;

  constructor(
    private readonly name: string,
    private readonly declared: Collection,
  ) {
    this.fields = new DeclaredFields(declared.fields);
    this.ItemState = schema(this.fields.types, className(name.replace(/s$/, '')));
  }

  write(set: SetField, map: MapSchema<Schema>, items: unknown, sessionIds: SessionIds): void {
    if (!Array.isArray(items)) throw outOfRange(this.name, items, 'an array');
    const keys = new Set<string>();
    (items as (Item | null)[]).forEach((item, index) => {
      if (!item) return;
      const path = `${this.name}[${index}].`;
      const key = this.keyOf(item, index, sessionIds);
      if (key === undefined || keys.has(key)) {
        throw outOfRange(`${path}id`, item.id, 'a whole number that no other item has');
      }
      keys.add(key);
      const wire = map.get(key) ?? new this.ItemState();
      this.fields.write(set, wire, item, sessionIds, path);
      if (!map.has(key)) map.set(key, wire);
    });
    if (map.size === keys.size) return;
    for (const key of [...map.keys()]) if (!keys.has(key)) map.delete(key);
  }

  read(map: MapSchema<Schema>, sessionIds: SessionIds): (Item | null)[] {
    const readItem = (wire: Schema) => this.fields.read(wire, sessionIds);
    if (this.declared.keyedBy === 'id') {
      return Array.from(map, ([id, wire]) => ({ ...readItem(wire), id: Number(id) }));
    }
    return sessionIds.map((_, seat) => {
      const wire = map.get(this.keyOfSeat(seat, sessionIds));
      return wire ? readItem(wire) : null;
    });
  }

  private keyOf(item: Item, index: number, sessionIds: SessionIds): string | undefined {
    if (this.declared.keyedBy !== 'id') return this.keyOfSeat(index, sessionIds);
    return Number.isSafeInteger(item.id) ? String(item.id) : undefined;
  }

  private keyOfSeat(seat: number, sessionIds: SessionIds): string {
    return (this.declared.keyedBy === 'session' && sessionIds[seat]) || String(seat);
  }
}
