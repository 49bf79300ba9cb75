// What grows or stands in the landscape, for a sense of pace and of place.
import { itemAt } from '../../../../engine/item-at.ts';
import { TURN } from '../../../../engine/maths.ts';
import { random, randomInt, type Seeded } from '../../../../engine/random.ts';
import { CYAN, GOLD, PINK } from '../../../stage/palette.ts';
import { type Colour, ring, type Shape, type Vec } from '../../../stage/shape.ts';

export interface Prop {
  /** How far along the road each is from the last. */
  spacingUnits: number;
  /** They stand from this far beyond the edge of the road, to `depthUnits` further. */
  setbackUnits: number;
  depthUnits: number;
  build(place: Shape, dice: Seeded): void;
}

const BARK = '#6b4a4a';
const WOOD = { spacingUnits: 5, setbackUnits: 9, depthUnits: 70 };

export const pick = (dice: Seeded, from: readonly Colour[]): Colour =>
  itemAt(from, randomInt(dice, 0, from.length - 1));

function conifer(place: Shape, lower: Colour, upper: Colour): void {
  place.loft([ring(3, 0.4, 0), ring(3, 0.3, 2.4)], BARK);
  place.loft([ring(5, 2.4, 1.4), ring(5, 0.8, 5)], lower);
  place.loft([ring(5, 1.7, 4.4), ring(5, 0.02, 8.5)], upper);
}

function rock(place: Shape, colour: Colour, height: number): void {
  place.loft([ring(5, 3, 0), ring(5, 2.3, 0.7 * height), ring(5, 1.4, height)], colour);
}

export const tree: Prop = {
  ...WOOD,
  build(place, dice) {
    const cedar = pick(dice, ['#2c7d5b', '#38925c']);
    if (random(dice) < 0.5) return conifer(place, cedar, cedar);
    const crown = [ring(5, 1.5, 2), ring(5, 3, 3.4), ring(5, 2.5, 5), ring(5, 0.9, 6)];
    place.loft([ring(3, 0.4, 0), ring(3, 0.3, 2.4)], BARK);
    place.loft(crown, pick(dice, ['#ffb3d1', '#ff9cc4', '#ffc9de', '#8cc955']));
  },
};

export const snowyFir: Prop = {
  ...WOOD,
  spacingUnits: 4,
  depthUnits: 45,
  build(place, dice) {
    if (random(dice) < 0.15) rock(place, '#9aa3bf', 2 + 3 * random(dice));
    else conifer(place.at({ scale: 1.25 }), pick(dice, ['#245c5a', '#2d6e66']), '#f7faff');
  },
};

export const cactusOrRock: Prop = {
  ...WOOD,
  spacingUnits: 8,
  build(place, dice) {
    if (random(dice) < 0.35)
      return rock(place, pick(dice, ['#c96a42', '#db8850']), 2 + 9 * random(dice) ** 2);
    const green = pick(dice, ['#3f9456', '#58a65a']);
    place.loft([ring(5, 0.55, 0), ring(5, 0.55, 5.6), ring(5, 0.2, 6.1)], green);
    for (const side of [1, -1]) {
      const y = 1.8 + 1.4 * random(dice);
      place.box([0, y, -0.3], [1.7 * side, y + 0.6, 0.3], green);
      place.box([1.1 * side, y, -0.3], [1.7 * side, y + 2.1, 0.3], green);
    }
  },
};

const FRONDS = 6;

export const palm: Prop = {
  spacingUnits: 9,
  setbackUnits: 7,
  depthUnits: 12,
  build(place, dice) {
    const lean = 1.6 * random(dice);
    const slice = (radius: number, y: number, aside: number) =>
      ring(4, radius, y).map(([x, , z]): Vec => [x + aside, y, z]);
    place.loft([slice(0.45, 0, 0), slice(0.32, 4, lean / 4), slice(0.25, 7.5, lean)], '#a9794c');
    const green = pick(dice, ['#2aa85c', '#4cc25a']);
    for (let frond = 0; frond < FRONDS; frond++) {
      const leaf: Vec[] = [
        [0, 0, 0],
        [-0.9, 0.5, 1.9],
        [0, -1.2, 4],
        [0.9, 0.5, 1.9],
      ];
      const crown = place.at({ x: lean, y: 7.5, heading: (TURN * frond) / FRONDS });
      // Both sides, since a lit face shows from its front alone.
      crown.face(leaf, green).face(leaf.toReversed(), green);
    }
  },
};

const STOREY_UNITS = 3;

export const tower: Prop = {
  spacingUnits: 9,
  setbackUnits: 16,
  depthUnits: 60,
  build(place, dice) {
    const storeys = randomInt(dice, 3, 10);
    const [half, height] = [4.5, storeys * STOREY_UNITS];
    place.box(
      [-half, 0, -half],
      [half, height, half],
      pick(dice, ['#2a2460', '#352a70', '#1f2c5e']),
    );
    const neon = pick(dice, [PINK, CYAN, '#b878ff']);
    place.box([-half - 0.2, height, -half - 0.2], [half + 0.2, height + 0.5, half + 0.2], neon);
    for (let wall = 0; wall < 4; wall++) {
      for (let storey = 0; storey < storeys; storey++) {
        if (random(dice) < 0.3) continue;
        const [x, y, z] = [randomInt(dice, -3, 0) - 0.5, storey * STOREY_UNITS + 1, half + 0.1];
        const toX = x + randomInt(dice, 2, 4);
        const pane: Vec[] = [
          [x, y, z],
          [toX, y, z],
          [toX, y + 1.2, z],
          [x, y + 1.2, z],
        ];
        place.at({ heading: (TURN * wall) / 4 }).face(pane, pick(dice, [GOLD, '#fff4c9', neon]));
      }
    }
  },
};
