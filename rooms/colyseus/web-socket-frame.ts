// Frames as a server sends them (RFC 6455). They are unmasked, so any socket can take the same one.

const FINAL_BINARY_FRAME = 0x82;
/** In place of a length, these say that it follows in so many bits. */
const SIXTEEN_BIT_LENGTH = 126;
const SIXTY_FOUR_BIT_LENGTH = 127;

export const PING_FRAME = Buffer.of(0x89, 0);

/** A copy of `payload`, with its header. */
export function toWebSocketFrame(payload: Uint8Array): Buffer {
  const { length } = payload;
  const headerBytes = length < SIXTEEN_BIT_LENGTH ? 2 : length <= 0xffff ? 4 : 10;
  const frame = Buffer.allocUnsafe(headerBytes + length);
  frame[0] = FINAL_BINARY_FRAME;
  frame[1] = headerBytes === 10 ? SIXTY_FOUR_BIT_LENGTH : Math.min(length, SIXTEEN_BIT_LENGTH);
  if (headerBytes === 4) frame.writeUInt16BE(length, 2);
  if (headerBytes === 10) frame.writeBigUInt64BE(BigInt(length), 2);
  frame.set(payload, headerBytes);
  return frame;
}
