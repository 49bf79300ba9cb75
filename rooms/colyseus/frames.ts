// Colyseus's own decoder can be made to throw or to exhaust the heap by a few bytes, so it never
// sees a client's data: a frame is either exactly one of ours or it is refused.
import { Protocol } from '@colyseus/core';
import type { Game } from '../../engine/game.ts';
import { COMMAND_BYTES, decodeCommand, STAMP_BYTES } from '../../schema/input.ts';
import type { ClientMessage } from '../../schema/messages.ts';

export type Frame = { type: 'acknowledge' | 'leave' } | { type: ClientMessage; bytes: Buffer };

type Controls = Pick<Game, 'input' | 'commands'>;

/** Short enough to be a WebSocket close reason. */
export function acceptedFrames({ input: { bytes }, commands }: Controls): string {
  const input = `"input" (${bytes} or ${bytes + STAMP_BYTES} bytes)`;
  const command = Object.keys(commands).length > 0 ? '"command", ' : '';
  return `Only sendBytes is accepted: ${input}, ${command}"name" (UTF-8), "ready", "clock" or "resync" (no bytes).`;
}

const isEmpty = (bytes: Buffer) => bytes.length === 0;
const RULES: Record<ClientMessage, (bytes: Buffer, game: Controls) => boolean> = {
  input: ({ length }, { input }) => length === input.bytes || length === input.bytes + STAMP_BYTES,
  command: (bytes, { commands }) =>
    bytes.length === COMMAND_BYTES && !!decodeCommand(commands, bytes),
  name: () => true,
  ready: isEmpty,
  clock: isEmpty,
  resync: isEmpty,
};

/** The SDK writes a type as a MessagePack short string: this plus its length, then its letters. */
const SHORT_STRING_TAG = 0xa0;
const TYPE_OFFSET = 2;

export function parseFrame(frame: Buffer, game: Controls): Frame | undefined {
  const [opcode, tag] = [frame[0], frame[1]];
  if (tag === undefined) {
    if (opcode === Protocol.JOIN_ROOM) return { type: 'acknowledge' };
    return opcode === Protocol.LEAVE_ROOM ? { type: 'leave' } : undefined;
  }
  const typeEnd = TYPE_OFFSET + tag - SHORT_STRING_TAG;
  if (opcode !== Protocol.ROOM_DATA_BYTES || typeEnd < TYPE_OFFSET || typeEnd > frame.length)
    return;
  const type = frame.toString('latin1', TYPE_OFFSET, typeEnd);
  const bytes = frame.subarray(typeEnd);
  return isClientMessage(type) && RULES[type](bytes, game) ? { type, bytes } : undefined;
}

function isClientMessage(type: string): type is ClientMessage {
  return Object.hasOwn(RULES, type);
}
