import { random, type Seeded } from '../../../../engine/random.ts';
import { ring, type Shape } from '../../../stage/shape.ts';
import { CYAN, GOLD, PINK, SURFACE, WHITE } from '../../../stage/palette.ts';
import { RED } from '../colours.ts';
import { pick } from './props.ts';

const SHIRTS = [CYAN, GOLD, PINK, RED, WHITE, '#4f6df0'];

export const STAND_LENGTH_UNITS = 26;
export const STAND_DEPTH_UNITS = 10;
const STAND_TIERS = 5;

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
