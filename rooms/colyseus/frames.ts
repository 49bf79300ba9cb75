// Colyseus's own decoder can be made to throw or to exhaust the heap by a few bytes, so it never
// sees a client's data: a frame is either exactly one of ours or it is refused.
import { Protocol } from '@colyseus/core';
import { seriesOf } from '../../engine/flows/declare.ts';
import type { Game } from '../../engine/game.ts';
import { COMMAND_BYTES, decodeCommand, STAMP_BYTES } from '../../schema/input.ts';
import type { ClientMessage } from '../../schema/messages.ts';

/**
 * Defold's SDK adds a zero to an acknowledgement and to a leave, and sends bytes under the opcode
 * that means MessagePack in the others. A client's acknowledgement tells which it speaks.
 */
export type Dialect = 'usual' | 'defold';

export type Frame<Type extends string = ClientMessage> =
  { type: 'acknowledge'; dialect: Dialect } | { type: 'leave' } | { type: Type; bytes: Buffer };

type Controls = Pick<Game, 'input' | 'commands' | 'flow'>;

/** Short enough to be a WebSocket close reason. */
export function acceptedFrames(game: Controls): string {
  const { bytes } = game.input;
  const input = `"input" (${bytes} or ${bytes + STAMP_BYTES} bytes)`;
  const command = Object.keys(game.commands).length > 0 ? '"command", ' : '';
  const host = seriesOf(game) ? '"host", ' : '';
  return `Only sendBytes is accepted: ${input}, ${command}${host}"name", "ready", "clock" or "resync" (no bytes).`;
}

const isEmpty = (bytes: Buffer) => bytes.length === 0;
const RULES: Record<ClientMessage, (bytes: Buffer, game: Controls) => boolean> = {
  input: ({ length }, { input }) => length === input.bytes || length === input.bytes + STAMP_BYTES,
  command: (bytes, { commands }) =>
    bytes.length === COMMAND_BYTES && !!decodeCommand(commands, bytes),
  host: (_bytes, game) => seriesOf(game) !== undefined,
  name: () => true,
  ready: isEmpty,
  clock: isEmpty,
  resync: isEmpty,
};

/** The SDK writes a type as a MessagePack short string: this plus its length, then its letters. */
const SHORT_STRING_TAG = 0xa0;
const TYPE_OFFSET = 2;
const INPUT_TYPE = [SHORT_STRING_TAG + 'input'.length, ...Buffer.from('input')];

/** Without a `dialect`, as before the acknowledgement, either is accepted. */
export function parseFrame(data: Buffer, game: Controls, dialect?: Dialect): Frame | undefined {
  const frame = splitFrame(data, dialect);
  if (!frame || !('bytes' in frame)) return frame;
  const { type, bytes } = frame;
  return isClientMessage(type) && RULES[type](bytes, game) ? { type, bytes } : undefined;
}

/** The same, for a message of any type and with any bytes. */
export function splitFrame(frame: Buffer, dialect?: Dialect): Frame<string> | undefined {
  const [opcode, tag] = [frame[0], frame[1]];
  const mayBeDefold = dialect !== 'usual';
  const isPadded = mayBeDefold && tag === 0 && frame.length === 2;
  if (tag === undefined || isPadded) {
    if (opcode === Protocol.LEAVE_ROOM) return { type: 'leave' };
    if (opcode !== Protocol.JOIN_ROOM || dialect) return;
    return { type: 'acknowledge', dialect: isPadded ? 'defold' : 'usual' };
  }
  const hasBytes =
    opcode === Protocol.ROOM_DATA_BYTES || (mayBeDefold && opcode === Protocol.ROOM_DATA);
  const typeEnd = TYPE_OFFSET + tag - SHORT_STRING_TAG;
  if (!hasBytes || typeEnd < TYPE_OFFSET || typeEnd > frame.length) return;
  return { type: typeIn(frame, typeEnd), bytes: frame.subarray(typeEnd) };
}

/** Nearly every frame is an input, and a new string for each would cost more than the rest. */
function typeIn(frame: Buffer, end: number): string {
  const isInput = INPUT_TYPE.every((byte, at) => byte === frame[at + 1]);
  return isInput ? 'input' : frame.toString('latin1', TYPE_OFFSET, end);
}

function isClientMessage(type: string): type is ClientMessage {
  return Object.hasOwn(RULES, type);
}
