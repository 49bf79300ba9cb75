// How lengths and angles travel. Schema integers wrap silently, so every writer goes through here.
import { clamp, TURN } from '../engine/maths.ts';

const STEPS_PER_UNIT = 64;
const STEPS_PER_TURN = 0x10000;
const UINT16_MAX = 0xffff;

export function toWireLength(units: number): number {
  return clamp(Math.round(units * STEPS_PER_UNIT), 0, UINT16_MAX);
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
