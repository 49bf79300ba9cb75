import type { Match } from './match.ts';

const FNV_OFFSET = 0x811c9dc5;
const FNV_PRIME = 0x01000193;
const FLOAT64_BYTES = 8;

const scratch = new DataView(new ArrayBuffer(FLOAT64_BYTES));

/** 32-bit FNV-1a over every number of a match, each as a little-endian double. */
export function checksumOf({ ball, left, right, serveInTicks, seed }: Match): number {
  const paddles = [left, right].flatMap(({ x, y, score }) => [x, y, score]);
  let hash = FNV_OFFSET;
  for (const value of [ball.x, ball.y, ball.vx, ball.vy, ...paddles, serveInTicks, seed]) {
    // Adding 0 turns −0 into 0, as the MessagePack of a snapshot does.
    scratch.setFloat64(0, value + 0, true);
    for (let byte = 0; byte < FLOAT64_BYTES; byte++) {
      hash = Math.imul(hash ^ scratch.getUint8(byte), FNV_PRIME);
    }
  }
  return hash >>> 0;
}
