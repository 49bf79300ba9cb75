// Colyseus's own decoder can be made to throw or to exhaust the heap by a few bytes, so it never
// sees a client's data: a frame is either exactly one of ours or it is refused.
import { Protocol } from '@colyseus/core';
import { STAMPED_INPUT_BYTES, UNSTAMPED_INPUT_BYTES } from '../../schema/input.ts';
import type { ClientMessage } from '../../schema/messages.ts';

export type Frame = { type: 'acknowledge' | 'leave' } | { type: ClientMessage; bytes: Buffer };

/** Short enough to be a WebSocket close reason. */
export const ACCEPTED_FRAMES =
  'Only sendBytes is accepted: "input" (1 or 5 bytes), "name" (UTF-8), "ready", "clock" or "resync" (no bytes).';

const isEmpty = (length: number) => length === 0;
const LENGTH_RULES: Record<ClientMessage, (length: number) => boolean> = {
  input: (length) => length === UNSTAMPED_INPUT_BYTES || length === STAMPED_INPUT_BYTES,
  name: () => true,
  ready: isEmpty,
  clock: isEmpty,
  resync: isEmpty,
};

/** The SDK writes a type as a MessagePack short string: this plus its length, then its letters. */
const SHORT_STRING_TAG = 0xa0;
const TYPE_OFFSET = 2;

export function parseFrame(frame: Buffer): Frame | undefined {
  const [opcode, tag] = [frame[0], frame[1]];
  if (tag === undefined) {
    if (opcode === Protocol.JOIN_ROOM) return { type: 'acknowledge' };
    return opcode === Protocol.LEAVE_ROOM ? { type: 'leave' } : undefined;
  }
  const typeEnd = TYPE_OFFSET + tag - SHORT_STRING_TAG;
  if (opcode !== Protocol.ROOM_DATA_BYTES || typeEnd < TYPE_OFFSET || typeEnd > frame.length)
    return;
  const type = frame.toString('latin1', TYPE_OFFSET, typeEnd);
  if (!isClientMessage(type) || !LENGTH_RULES[type](frame.length - typeEnd)) return;
  return { type, bytes: frame.subarray(typeEnd) };
}

function isClientMessage(type: string): type is ClientMessage {
  return Object.hasOwn(LENGTH_RULES, type);
}
