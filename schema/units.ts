// How lengths and angles travel. Schema integers wrap silently, so every writer goes through here.
import { outOfRange } from '../engine/fields.ts';
import { TURN } from '../engine/maths.ts';

const STEPS_PER_UNIT = 64;
const STEPS_PER_TURN = 0x10000;
const UINT16_MAX = 0xffff;

/** Throws if the length does not fit. `field` names it. */
export function toWireLength(units: number, field: string): number {
  const steps = Math.round(units * STEPS_PER_UNIT);
  if (steps >= 0 && steps <= UINT16_MAX) return steps;
  throw outOfRange(field, units, `a number from 0 to ${fromWireLength(UINT16_MAX)}`);
}

export function fromWireLength(steps: number): number {
  return steps / STEPS_PER_UNIT;
}

export function toWireAngle(radians: number): number {
  return Math.round((radians / TURN) * STEPS_PER_TURN) & UINT16_MAX;
}

export function fromWireAngle(steps: number): number {
  return (steps / STEPS_PER_TURN) * TURN;
}
