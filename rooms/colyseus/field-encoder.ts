// A schema's setter notes each change in half a dozen objects, which its encoder then reads back and
// clears. For a number that changes with every patch, that costs many times what its bytes do.
import { $changes, encode, Metadata, OPERATION, type Schema } from '@colyseus/schema';
import type { SetField } from '../../schema/wire.ts';

/** In a patch, the fields that follow this byte and an id are of that object. */
const SWITCH_OBJECT = 255;

type Cursor = { offset: number };
type Values = Record<string, unknown>;

interface Layout {
  /** Where a schema keeps the value, behind its setter. */
  slot: string;
  index: number;
  encode(bytes: Buffer, value: unknown, cursor: Cursor): void;
}

const layoutsByClass = new Map<object, Map<string, Layout>>();

function layoutsOf({ constructor: type }: object): Map<string, Layout> {
  const known = layoutsByClass.get(type);
  if (known) return known;
  const fields = Object.entries(Metadata.getFields(type) as Record<string, keyof typeof encode>);
  const layouts = new Map(
    fields.map(([name, type], index) => [
      name,
      { slot: `_${name}`, index, encode: encode[type] as Layout['encode'] },
    ]),
  );
  layoutsByClass.set(type, layouts);
  return layouts;
}

/** Sets fields past their setters, and writes each change as the stock encoder would. */
export class FieldEncoder {
  readonly cursor: Cursor = { offset: 0 };
  /** The object whose fields the bytes so far end with. */
  private current: object | undefined;

  constructor(private readonly bytes: Buffer) {}

  begin(state: Schema, offset: number): void {
    this.current = state;
    this.cursor.offset = offset;
  }

  readonly set: SetField = (target, field, value) => {
    const layout = layoutsOf(target).get(field) as Layout;
    const before = (target as Values)[layout.slot];
    if (value === before) return;
    // Only the setter checks a type, adds a field to the whole state, and tells of a new object.
    if (typeof value !== typeof before || (target as Schema)[$changes]?.isNew) {
      target[field] = value;
      return;
    }
    (target as Values)[layout.slot] = value;
    const { bytes, cursor } = this;
    if (target !== this.current) {
      this.current = target;
      bytes[cursor.offset++] = SWITCH_OBJECT;
      encode.number(bytes, (target as Schema)[$changes]?.refId as number, cursor);
    }
    bytes[cursor.offset++] = OPERATION.ADD | layout.index;
    layout.encode(bytes, value, cursor);
  };
}
