import { Protocol, type Serializer } from '@colyseus/core';
import { Encoder, Reflection, type Schema } from '@colyseus/schema';

/**
 * All rooms encode into this, one at a time. An encoder's own buffer has 8 kB: past that, it prints
 * a warning and encodes again, for every patch. Pages that are never written cost no memory.
 */
const scratch = Buffer.allocUnsafeSlow(4 * 1024 * 1024);
const handshakes = new Map<object, Buffer>();

/**
 * The stock wire format. The stock serializer queues views of a buffer that it then reuses, which
 * corrupts the state of a client with a backlog; this one hands each patch to `deliver` to copy.
 */
export class PatchSerializer implements Serializer<Schema> {
  readonly id = 'schema';
  /** Public because the monitor looks for it. */
  encoder!: Encoder<Schema>;

  constructor(private readonly deliver: (patch: Buffer) => void) {}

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
    const state = Buffer.from(this.encoder.encodeAll({ offset: 1 }, scratch));
    state[0] = Protocol.ROOM_STATE;
    return state;
  }

  applyPatches(): boolean {
    if (!this.encoder.hasChanges) return false;
    const patch = this.encoder.encode({ offset: 1 }, undefined, scratch);
    patch[0] = Protocol.ROOM_STATE_PATCH;
    this.deliver(patch);
    this.encoder.discardChanges();
    return true;
  }
}
