import type { Smoothing } from '../../engine/fields.ts';
import { wrapSigned } from '../../engine/maths.ts';

/** One number of a body that moves smoothly: a coordinate or an angle. */
type Axis = Pick<Smoothing, 'period' | 'isAngle'>;

export type Axes<Field extends string> = Record<Field, Axis>;

/** What moves in a game's world. */
export interface BodyRules<World, Field extends string> {
  /** The same for every body, or by a body's key. */
  axes: Axes<Field> | ((key: string) => Axes<Field>);
  /** The world's own objects, not copies. A body whose key changes appears in its new place at once. */
  bodies(world: World): Map<string, Record<Field, number>>;
  /** A body that is further off than this has jumped, and is not drawn sliding there. */
  jumpUnits: number;
}

/** By body, how far to move it along each axis. */
export type Gaps<Field extends string> = Map<string, Record<Field, number>>;

/** Measures and moves the bodies of any game. */
export class Bodies<World, Field extends string> {
  constructor(private readonly rules: BodyRules<World, Field>) {}

  /** The shortest way from one world to the other, for each body that is in both. */
  gaps(from: World, to: World): Gaps<Field> {
    const gaps: Gaps<Field> = new Map();
    const targets = this.rules.bodies(to);
    for (const [key, body] of this.rules.bodies(from)) {
      const target = targets.get(key);
      if (!target) continue;
      const gap = {} as Record<Field, number>;
      for (const [field, { period }] of this.axesOf(key)) {
        const difference = target[field] - body[field];
        gap[field] = period ? wrapSigned(difference, period) : difference;
      }
      gaps.set(key, gap);
    }
    return gaps;
  }

  /** The length of one body's gap, or 0 if it has none. */
  distance(gaps: Gaps<Field>, key = ''): number {
    const gap = gaps.get(key);
    if (!gap) return 0;
    return Math.hypot(
      ...this.axesOf(key).map(([field, { isAngle }]) => (isAngle ? 0 : gap[field])),
    );
  }

  /** Moves each body by `share` of its gap, unless that gap is a jump. */
  shift(world: World, gaps: Gaps<Field>, share: number): World {
    for (const [key, body] of this.rules.bodies(world)) {
      const gap = gaps.get(key);
      if (!gap || this.distance(gaps, key) > this.rules.jumpUnits) continue;
      for (const [field] of this.axesOf(key)) body[field] += gap[field] * share;
    }
    return world;
  }

  private axesOf(key: string): [Field, Axis][] {
    const { axes } = this.rules;
    return Object.entries(typeof axes === 'function' ? axes(key) : axes) as [Field, Axis][];
  }
}
