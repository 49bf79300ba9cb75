import type { Car } from './car.ts';
import { TICK_MS } from './constants.ts';

/** Notes that the car reached `along` in tick `tick`, and times the lap if that completes one. */
export function countLaps(car: Car, along: number, lapLength: number, tick: number): void {
  const before = car.along;
  car.along = along;
  if (Math.abs(along - before) < lapLength / 2) return;
  car.crossings += along < before ? 1 : -1;
  if (car.crossings <= car.laps) return;

  const toLine = lapLength - before;
  const crossedAt = tick - 1 + toLine / (toLine + along);
  car.laps++;
  car.lastLapMs = Math.round((crossedAt - car.lapStart) * TICK_MS);
  if (car.laps === 1 || car.lastLapMs < car.bestLapMs) car.bestLapMs = car.lastLapMs;
  car.lapStart = crossedAt;
}
