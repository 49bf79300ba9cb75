/** Anything that carries a generator's state, a uint32. Copying the object copies the stream. */
export interface Seeded {
  seed: number;
}

const UINT32_VALUES = 0x1_0000_0000;

/** A number in [0, 1): a golden-ratio counter through a 32-bit avalanche mix. */
export function random(source: Seeded): number {
  source.seed = (source.seed + 0x9e3779b9) >>> 0;
  let bits = source.seed;
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return ((bits ^ (bits >>> 16)) >>> 0) / UINT32_VALUES;
}

/** A whole number from `low` to `high`, both included. */
export function randomInt(source: Seeded, low: number, high: number): number {
  return low + Math.floor(random(source) * (high - low + 1));
}

/** The start of another stream. */
export function randomSeed(source: Seeded): number {
  return random(source) * UINT32_VALUES;
}
