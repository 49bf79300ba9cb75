import { itemAt } from '../../engine/index.ts';
import {
  CONTACT_UNITS,
  FULL_LANES_WIDTH_UNITS,
  LANE_OFFSET_UNITS,
  LIVES,
  SHIELD_TICKS,
} from './constants.ts';
import type { Pose, Track } from './track.ts';

/** Plain data: a shallow copy is a full copy. */
export interface Car extends Pose {
  /** 0 to 6. It fixes the car's lane. */
  seat: number;
  name: string;
  /** 0 for a human's car. NPCs count up, so the lowest has been an NPC longest. */
  npcNumber: number;
  /** In hundredths of a unit per tick. */
  speed: number;
  /** The speed that an NPC holds, and takes up again after a crash. */
  cruiseSpeed: number;
  buttons: number;
  lives: number;
  /** Shielded while above 0. */
  shieldTicks: number;
  /** Crashed while above 0. */
  waitTicks: number;
  /** Distance driven, in hundredths of a unit. */
  odometer: number;
  /** Units from the start line. */
  along: number;
  /** Forward crossings of the line less backward ones. A lap counts when it passes `laps`. */
  crossings: number;
  laps: number;
  /** The tick, with its fraction, at which the current lap began. */
  lapStart: number;
  /** 0 before the first lap. */
  lastLapMs: number;
  bestLapMs: number;
  /** The last tick simulated before the run began. */
  startTick: number;
  stillTicks: number;
  /** It has stood for so long that others pass through it, until it moves again. */
  parked: boolean;
  /** The odometer when it had last made `LEAST_PROGRESS_METRES`, and the ticks since then. */
  progressMark: number;
  slowTicks: number;
  /** Its player's connection is down. */
  away: boolean;
  drops: number;
}

export const isNpc = (car: Car): boolean => car.npcNumber > 0;
export const isCrashed = (car: Car): boolean => car.waitTicks > 0;
export const isShielded = (car: Car): boolean => car.shieldTicks > 0;
export const isSolid = (car: Car): boolean => !isCrashed(car) && !isShielded(car) && !car.parked;
export const laneOffset = (seat: number, roadWidth = FULL_LANES_WIDTH_UNITS): number =>
  itemAt(LANE_OFFSET_UNITS, seat) * Math.min(1, roadWidth / FULL_LANES_WIDTH_UNITS);

export function areTouching(a: Pose, b: Pose): boolean {
  const dx = a.x - b.x;
  const dz = a.z - b.z;
  return dx * dx + dz * dz < CONTACT_UNITS * CONTACT_UNITS;
}

/** A human's car at rest on the start line, after tick `tick`. */
export function carOnStartLine(track: Track, seat: number, name: string, tick: number): Car {
  const { x, z, heading } = track.poseAt(0, laneOffset(seat, track.width));
  return {
    x,
    z,
    heading,
    seat,
    name,
    npcNumber: 0,
    speed: 0,
    cruiseSpeed: 0,
    buttons: 0,
    lives: LIVES,
    shieldTicks: SHIELD_TICKS,
    waitTicks: 0,
    odometer: 0,
    along: 0,
    crossings: 0,
    laps: 0,
    lapStart: tick,
    lastLapMs: 0,
    bestLapMs: 0,
    startTick: tick,
    stillTicks: 0,
    parked: false,
    progressMark: 0,
    slowTicks: 0,
    away: false,
    drops: 0,
  };
}
