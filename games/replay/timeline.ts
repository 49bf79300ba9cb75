import { Scrubber } from '../../engine/replay/scrubber.ts';
import { carsBetween } from '../car-race/replay/between.ts';
import type { RaceWorld } from '../car-race/world.ts';
export class Timeline extends Scrubber<RaceWorld> {
  carsAt(moment: number) {
    const { before, after, share } = this.at(moment);
    return carsBetween(before.cars, after.cars, share);
  }
}
