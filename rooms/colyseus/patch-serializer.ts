import { Protocol, type Serializer } from '@colyseus/core';
import { Encoder, Reflection, type Schema } from '@colyseus/schema';
import type { SetField } from '../../schema/wire.ts';
import { FieldEncoder } from './field-encoder.ts';

/**
 * All rooms encode into this, one at a time. An encoder's own buffer has 8 kB: past that, it prints
 * a warning and encodes again, for every patch. Pages that are never written cost no memory.
 */
const scratch = Buffer.allocUnsafeSlow(4 * 1024 * 1024);
const fields = new FieldEncoder(scratch);
const OPCODE_BYTES = 1;
const handshakes = new Map<object, Buffer>();

/**
 * The stock wire format. The stock serializer queues views of a buffer that it then reuses, which
 * corrupts the state of a client with a backlog; this one leaves it to the caller to copy each patch.
 */
export class PatchSerializer implements Serializer<Schema> {
  readonly id = 'schema';
  /** Public because the monitor looks for it. */
  encoder!: Encoder<Schema>;

  reset(state: Schema): void {
    this.encoder = new Encoder(state);
  }

  handshake(): Buffer {
    const type = this.encoder.state.constructor;
    const handshake = handshakes.get(type) ?? Buffer.from(Reflection.encode(this.encoder));
    handshakes.set(type, handshake);
    return handshake;
  }

  getFullState(): Buffer {
    const state = Buffer.from(this.encoder.encodeAll({ offset: OPCODE_BYTES }, scratch));
    state[0] = Protocol.ROOM_STATE;
    return state;
  }

  /** What `write` changes, if anything, with `set` or a schema's own setters. Good until the next call. */
  patchOf(write: (set: SetField) => void): Buffer | undefined {
    const { encoder } = this;
    const { cursor } = fields;
    fields.begin(encoder.state, OPCODE_BYTES);
    write(fields.set);
    if (encoder.hasChanges) {
      encoder.encode(cursor, undefined, scratch, 'changes', false, OPCODE_BYTES);
      encoder.discardChanges();
    }
    scratch[0] = Protocol.ROOM_STATE_PATCH;
    return cursor.offset > OPCODE_BYTES ? scratch.subarray(0, cursor.offset) : undefined;
  }

  /** For Colyseus's own timer, which our rooms do not start. */
  applyPatches(): boolean {
    return false;
  }
}
