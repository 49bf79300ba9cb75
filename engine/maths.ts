// Trigonometry from +, −, ×, ÷ and sqrt alone. Math.sin and its kin differ in the last bit between
// engines, and a replay recorded in Node must give the same bits in a browser.

/** A full circle, in radians. */
export const TURN = 2 * Math.PI;
const QUARTER_TURN = Math.PI / 2;

/** The nearest value from `low` to `high`. */
export function clamp(value: number, low: number, high: number): number {
  return value < low ? low : value > high ? high : value;
}

/** The remainder that is never negative. */
export function modulo(value: number, period: number): number {
  return value - period * Math.floor(value / period);
}

/** The value nearest to 0 that differs from `value` by whole periods. */
export function wrapSigned(value: number, period: number): number {
  return value - period * Math.round(value / period);
}

/** The same direction, from −π to π. */
export function wrapAngle(radians: number): number {
  return wrapSigned(radians, TURN);
}

/** Of a vector. In place of `Math.hypot`. */
export function length(x: number, y: number): number {
  return Math.sqrt(x * x + y * y);
}

/** `Math.sin`, with the same bits in every engine. */
export function sin(radians: number): number {
  let x = wrapAngle(radians);
  if (x > QUARTER_TURN) x = Math.PI - x;
  else if (x < -QUARTER_TURN) x = -Math.PI - x;
  // Taylor series in Horner form; the first term left out is below 2e-18 for |x| ≤ π/2.
  const square = x * x;
  let sum = 1;
  for (let n = 20; n > 0; n -= 2) sum = 1 - (sum * square) / (n * (n + 1));
  return x * sum;
}

/** `Math.cos`, with the same bits in every engine. */
export function cos(radians: number): number {
  return sin(radians + QUARTER_TURN);
}

/** For |ratio| ≤ 1. */
function atan(ratio: number): number {
  // Halving the angle twice brings the argument under 0.2, where eleven terms are enough.
  const half = ratio / (1 + Math.sqrt(1 + ratio * ratio));
  const quarter = half / (1 + Math.sqrt(1 + half * half));
  const square = quarter * quarter;
  let sum = 0;
  for (let n = 21; n > 0; n -= 2) sum = 1 / n - sum * square;
  return 4 * quarter * sum;
}

/** `Math.atan2`, with the same bits in every engine. */
export function atan2(y: number, x: number): number {
  if (Math.abs(y) > Math.abs(x)) return (y > 0 ? QUARTER_TURN : -QUARTER_TURN) - atan(x / y);
  if (x === 0) return 0;
  return x > 0 ? atan(y / x) : atan(y / x) + (y < 0 ? -Math.PI : Math.PI);
}
