import { beamOf, type Bullet } from '../../../../games/spacewar/bullet.ts';
import { BULLETS_PER_SHIP } from '../../../../games/spacewar/constants.ts';
import { Drawing, ORIGIN } from '../../../stage/drawing.ts';
import type { FlatStage } from '../../../stage/flat.ts';
import { faded, WHITE } from '../../../stage/palette.ts';

/** One ship's bullets. Only a head kills, so it is bright and its tail fades. */
export function addLasers(
  stage: FlatStage,
  colour: string,
): (bullets: readonly Bullet[], roundTick: number) => void {
  const tail = new Drawing()
    .line(ORIGIN, [-1, 0], 3.4, faded(colour, 0.22), faded(colour, 0))
    .line(ORIGIN, [-1, 0], 1.1, faded(colour, 0.9), faded(colour, 0.05));
  const head = new Drawing().glow(ORIGIN, 8, colour, 0.9).disc(ORIGIN, 1.5, WHITE);
  const lasers = Array.from({ length: BULLETS_PER_SHIP }, () => ({
    trail: stage.add('tail', tail, 'add'),
    spark: stage.add('head', head, 'add'),
  }));
  return (bullets, roundTick) => {
    lasers.forEach(({ trail, spark }, slot) => {
      const bullet = bullets[slot];
      const beam = bullet && beamOf(bullet, roundTick);
      trail.isVisible = spark.isVisible = beam !== undefined;
      if (!beam) return;
      const [x, y] = [beam.head[0] - beam.tail[0], beam.head[1] - beam.tail[1]];
      spark.position.set(...beam.head, 0);
      trail.position.set(...beam.head, 0);
      trail.rotation.z = Math.atan2(y, x);
      trail.scaling.x = Math.hypot(x, y);
    });
  };
}
