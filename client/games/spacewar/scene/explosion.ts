import {
  FIREBALL_TICKS,
  HULLS,
  type Point,
  type Side,
} from '../../../../games/spacewar/constants.ts';
import { FIREBALLS_PER_WRECK, fireballsOf } from '../../../../games/spacewar/fireballs.ts';
import { edgesOf, toField } from '../../../../games/spacewar/geometry.ts';
import type { Ship } from '../../../../games/spacewar/ship.ts';
import { Drawing, ORIGIN } from '../../../stage/drawing.ts';
import type { FlatStage } from '../../../stage/flat.ts';
import { faded, GOLD } from '../../../stage/palette.ts';
import { prefersReducedMotion } from '../../../ui/motion.ts';
import { COLOURS } from '../looks.ts';
import { EMBER, WHITE_HOT } from './sky.ts';
import { wrapped } from './wrapped.ts';

const DEBRIS_TICKS = 100;
/** By the end, each piece is this many times as far from the wreck's centre. */
const DEBRIS_SPREAD = 3;

/** Returns what draws a wreck `ticks` after its death: fireballs, and its hull in pieces. */
export function addExplosion(stage: FlatStage, side: Side): (wreck: Ship, ticks: number) => void {
  const pieces = edgesOf(HULLS[side]).map(([[ax, ay], [bx, by]], index) => {
    const half: Point = [(bx - ax) / 2, (by - ay) / 2];
    const drawing = new Drawing().line([-half[0], -half[1]], half, 1.6, COLOURS[side]);
    const spin = (index % 2 === 0 ? 1 : -1) * (1 + (index % 3));
    return { x: ax + half[0], y: ay + half[1], spin, place: wrapped(stage.add('debris', drawing)) };
  });
  const fire = new Drawing()
    .glow(ORIGIN, 2.4, EMBER, 0.9)
    .ring(ORIGIN, 0, 0.55, WHITE_HOT, GOLD)
    .ring(ORIGIN, 0.55, 1, GOLD, faded(EMBER, 0.25));
  const flames = Array.from({ length: FIREBALLS_PER_WRECK }, () =>
    wrapped(stage.add('fireball', fire, 'add')),
  );

  return (wreck, ticks) => {
    const fireballs = fireballsOf(wreck, ticks);
    flames.forEach((place, index) => {
      const ball = fireballs[index];
      if (!ball) return place(undefined);
      const { at, radius } = ball;
      place({ at, scale: [radius, radius], opacity: 1 - (radius / FIREBALL_TICKS) ** 4 });
    });
    const left = Math.max(0, 1 - ticks / DEBRIS_TICKS);
    const flown = prefersReducedMotion() ? 0 : 1 - left * left;
    const spread = 1 + (DEBRIS_SPREAD - 1) * flown;
    for (const { x, y, spin, place } of pieces) {
      const at = toField(wreck, [x * spread, y * spread]);
      place(left > 0 ? { at, angle: wreck.angle + spin * flown, opacity: left } : undefined);
    }
  };
}
