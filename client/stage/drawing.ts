import { itemAt } from '../../engine/item-at.ts';
import { TURN } from '../../engine/maths.ts';
import { faded } from './palette.ts';
import { type Colour, Shape } from './shape.ts';

export type Point = readonly [x: number, y: number];

export const ORIGIN: Point = [0, 0];

const CIRCLE_SIDES = 32;
const GLOW_BANDS = 4;

function circle([x, y]: Point, radius: number): Point[] {
  return Array.from({ length: CIRCLE_SIDES }, (_, side) => {
    const angle = (TURN * side) / CIRCLE_SIDES;
    return [x + radius * Math.cos(angle), y + radius * Math.sin(angle)];
  });
}

/** Flat figures for one mesh. Each covers those before it. */
export class Drawing {
  readonly shape = new Shape();

  /** Convex, in one colour or one for each corner. */
  polygon(corners: readonly Point[], colour: Colour | readonly Colour[]): this {
    this.shape.face(
      corners.map(([x, y]) => [x, y, 0]),
      colour,
    );
    return this;
  }

  /** Between two opposite corners. */
  rectangle([x, y]: Point, [toX, toY]: Point, colour: Colour): this {
    return this.line([x, (y + toY) / 2], [toX, (y + toY) / 2], toY - y, colour);
  }

  line([x, y]: Point, [toX, toY]: Point, width: number, colour: Colour, toColour = colour): this {
    const scale = width / 2 / Math.hypot(toX - x, toY - y);
    const [asideX, asideY] = [(y - toY) * scale, (toX - x) * scale];
    const corners: Point[] = [
      [x + asideX, y + asideY],
      [x - asideX, y - asideY],
      [toX - asideX, toY - asideY],
      [toX + asideX, toY + asideY],
    ];
    return this.polygon(corners, [colour, colour, toColour, toColour]);
  }

  disc(centre: Point, radius: number, colour: Colour): this {
    return this.polygon(circle(centre, radius), colour);
  }

  /** The band between two circles, shading from the inner colour to the outer. */
  ring(centre: Point, inner: number, outer: number, colour: Colour, outerColour = colour): this {
    const [inside, outside] = [circle(centre, inner), circle(centre, outer)];
    inside.forEach((corner, side) => {
      const next = (side + 1) % CIRCLE_SIDES;
      const corners = [corner, itemAt(inside, next), itemAt(outside, next), itemAt(outside, side)];
      this.polygon(corners, [colour, colour, outerColour, outerColour]);
    });
    return this;
  }

  /** Light that dies away from the centre. `colour` is `#rrggbb`. */
  glow(centre: Point, radius: number, colour: Colour, opacity: number): this {
    const shade = (band: number) => faded(colour, opacity * (1 - band / GLOW_BANDS) ** 2);
    const step = radius / GLOW_BANDS;
    for (let band = 0; band < GLOW_BANDS; band++) {
      this.ring(centre, band * step, (band + 1) * step, shade(band), shade(band + 1));
    }
    return this;
  }
}
