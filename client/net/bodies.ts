import { wrapSigned } from '../../engine/maths.ts';

/** One number of a body that moves smoothly: a coordinate or an angle. */
export interface Axis {
  /** After this much it comes round again: a full turn, or the size of a field that wraps. */
  period?: number;
  /** Not a length, so no part of a distance. */
  isAngle?: boolean;
}

/** What moves in a game's world. */
export interface BodyRules<World, Field extends string> {
  axes: Record<Field, Axis>;
  /** The world's own objects, not copies. A body whose key changes appears in its new place at once. */
  bodies(world: World): Map<string, Record<Field, number>>;
  /** A body that is further off than this has jumped, and is not drawn sliding there. */
  jumpUnits: number;
}

/** By body, how far to move it along each axis. */
export type Gaps<Field extends string> = Map<string, Record<Field, number>>;

/** Measures and moves the bodies of any game. */
export class Bodies<World, Field extends string> {
  private readonly axes: [Field, Axis][];

  constructor(private readonly rules: BodyRules<World, Field>) {
    this.axes = Object.entries(rules.axes) as [Field, Axis][];
  }

  /** The shortest way from one world to the other, for each body that is in both. */
  gaps(from: World, to: World): Gaps<Field> {
    const gaps: Gaps<Field> = new Map();
    const targets = this.rules.bodies(to);
    for (const [key, body] of this.rules.bodies(from)) {
      const target = targets.get(key);
      if (!target) continue;
      const gap = {} as Record<Field, number>;
      for (const [field, { period }] of this.axes) {
        const difference = target[field] - body[field];
        gap[field] = period ? wrapSigned(difference, period) : difference;
      }
      gaps.set(key, gap);
    }
    return gaps;
  }

  distance(gap: Record<Field, number>): number {
    return Math.hypot(...this.axes.map(([field, { isAngle }]) => (isAngle ? 0 : gap[field])));
  }

  /** Moves each body by `share` of its gap, unless that gap is a jump. */
  shift(world: World, gaps: Gaps<Field>, share: number): World {
    for (const [key, body] of this.rules.bodies(world)) {
      const gap = gaps.get(key);
      if (!gap || this.distance(gap) > this.rules.jumpUnits) continue;
      for (const [field] of this.axes) body[field] += gap[field] * share;
    }
    return world;
  }
}
