// What stands further from the road, for a sense of pace and of place.
import { itemAt } from '../../../../engine/item-at.ts';
import { random, randomInt, type Seeded } from '../../../../engine/random.ts';
import { ring, type Shape } from '../../../stage/shape.ts';
import { CYAN, GOLD, PINK, SURFACE, WHITE } from '../../../stage/palette.ts';
import { RED } from '../colours.ts';
import { SUN_HEADING } from './daylight.ts';

const BARK = '#6b4a4a';
const SHADED_GRASS = '#529a58';
const CEDARS = ['#2c7d5b', '#38925c'];
const CROWNS = ['#ffb3d1', '#ff9cc4', '#ffc9de', '#8cc955'];
const SHIRTS = [CYAN, GOLD, PINK, RED, WHITE, '#4f6df0'];

export const STAND_LENGTH_UNITS = 26;
export const STAND_DEPTH_UNITS = 10;
const STAND_TIERS = 5;

const pick = (dice: Seeded, from: string[]) => itemAt(from, randomInt(dice, 0, from.length - 1));

export function tree(place: Shape, dice: Seeded): void {
  place.loft([ring(3, 0.4, 0), ring(3, 0.3, 2.4)], BARK);
  if (random(dice) < 0.5) {
    const colour = pick(dice, CEDARS);
    place.loft([ring(5, 2.4, 1.4), ring(5, 0.8, 5)], colour);
    place.loft([ring(5, 1.7, 4.4), ring(5, 0.02, 8.5)], colour);
  } else {
    const crown = [ring(5, 1.5, 2), ring(5, 3, 3.4), ring(5, 2.5, 5), ring(5, 0.9, 6)];
    place.loft(crown, pick(dice, CROWNS));
  }
}

/** `place` must not be turned, since the shadow falls away from the sun. */
export function treeShadow(place: Shape): void {
  const outline = ring(7, 2.2, 0).map(([x, y, z]) => [x, y, 1.6 * z - 2.6] as const);
  place.at({ heading: SUN_HEADING }).face(outline, SHADED_GRASS);
}

/** Its front is on the z axis, and its seats rise towards +x. */
export function grandstand(place: Shape, dice: Seeded): void {
  const end = STAND_LENGTH_UNITS / 2;
  const back = STAND_DEPTH_UNITS;
  for (let tier = 0; tier < STAND_TIERS; tier++) {
    const [x, y] = [(tier * back) / STAND_TIERS, 1.4 + tier];
    place.box([x, 0, -end], [x + back / STAND_TIERS, y, end], tier % 2 ? '#7d74b8' : '#6a61a6');
    for (let z = 1 - end; z < end; z += 1.3) {
      if (random(dice) < 0.25) continue;
      const fan = place.at({ x: x + 0.7, y, z, heading: z });
      fan.loft([ring(3, 0.5, 0), ring(3, 0.3, 0.9 + 0.4 * random(dice))], pick(dice, SHIRTS));
    }
  }
  for (const z of [-end, end - 0.4]) place.box([back - 0.4, 0, z], [back, 9.5, z + 0.4], SURFACE);
  const awnings = 6;
  for (let awning = 0; awning < awnings; awning++) {
    const z = (2 * end * awning) / awnings - end;
    place.box([0.5, 9.5, z], [back, 9.9, z + (2 * end) / awnings], awning % 2 ? WHITE : PINK);
  }
}
