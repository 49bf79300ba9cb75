// Reads state classes as they are at run time, since a declared game has no source for them.
import { Schema } from '@colyseus/schema';

export type StateClass = new () => object;

export interface FieldShape {
  name: string;
  /** Its number on the wire, which counts the inherited fields too. */
  index: number;
  /** A primitive type, or `ref`, `map` or `array`. */
  type: string;
  /** What a `ref`, a `map` or an `array` holds: a class or a primitive type. */
  child?: ClassShape | string;
}

export interface ClassShape {
  /** As on the server, where it need be neither unique nor an identifier. */
  name: string;
  parent?: ClassShape;
  /** Without the inherited ones. */
  fields: FieldShape[];
}

/** The types that all three SDKs decode. */
const PRIMITIVE = /^(string|number|boolean|u?int(8|16|32|64)|float(32|64))$/;
const COLLECTIONS = ['map', 'array'];

const isStateClass = (value: unknown): value is StateClass =>
  typeof value === 'function' && value.prototype instanceof Schema;

interface Declared {
  name: string;
  type: unknown;
}

/** @colyseus/schema defines this symbol where Node lacks it. */
const METADATA = (Symbol as unknown as { metadata: symbol }).metadata;

/** In the order of the wire, inherited ones first. */
function fieldsOf(State: StateClass): Declared[] {
  const byIndex = Reflect.get(State, METADATA) as Record<number, Declared> | null | undefined;
  const fields: Declared[] = [];
  for (let field = byIndex?.[0]; field; field = byIndex?.[fields.length]) fields.push(field);
  return fields;
}

/** Gives the same shape each time for a class, so that games share what they have in common. */
export class ClassReader {
  private readonly shapes = new Map<StateClass, ClassShape>();

  read(State: unknown): ClassShape {
    if (!isStateClass(State)) throw new Error('Its state is not a class of @colyseus/schema.');
    const known = this.shapes.get(State);
    if (known) return known;
    // Noted before its fields are read, because one of them may lead back here.
    const shape: ClassShape = { name: State.name, fields: [] };
    this.shapes.set(State, shape);

    const Parent: unknown = Object.getPrototypeOf(State);
    const inherited = isStateClass(Parent) ? fieldsOf(Parent).length : 0;
    if (isStateClass(Parent)) shape.parent = this.read(Parent);
    shape.fields = fieldsOf(State)
      .slice(inherited)
      .map(({ name, type }, at) => ({
        name,
        index: inherited + at,
        ...this.readType(type, `${State.name}.${name}`),
      }));
    return shape;
  }

  private readType(type: unknown, path: string): Pick<FieldShape, 'type' | 'child'> {
    if (isStateClass(type)) return { type: 'ref', child: this.read(type) };
    if (typeof type === 'string' && PRIMITIVE.test(type)) return { type };
    const [kind, item]: [unknown, unknown?] =
      type && typeof type === 'object' ? (Object.entries(type)[0] ?? [type]) : [type];
    if (typeof kind !== 'string' || !COLLECTIONS.includes(kind)) {
      throw new Error(`${path} has the type "${String(kind)}", which these SDKs cannot decode.`);
    }
    const held = this.readType(item, path);
    return { type: kind, child: held.child ?? held.type };
  }
}

/** The class, and all that it extends or holds. */
export function classesUnder(shape: ClassShape, found = new Set<ClassShape>()): Set<ClassShape> {
  if (found.has(shape)) return found;
  found.add(shape);
  for (const next of [shape.parent, ...shape.fields.map(({ child }) => child)]) {
    if (typeof next === 'object') classesUnder(next, found);
  }
  return found;
}
