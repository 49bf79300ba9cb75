import { TURN } from '../../../../engine/maths.ts';
import { random } from '../../../../engine/random.ts';
import {
  FIELD_UNITS,
  type Point,
  SUN_AT_UNITS,
  SUN_RADIUS_UNITS,
} from '../../../../games/spacewar/constants.ts';
import { Drawing, ORIGIN } from '../../../stage/drawing.ts';
import type { FlatStage } from '../../../stage/flat.ts';
import { CYAN, faded, GOLD, WHITE } from '../../../stage/palette.ts';
import { prefersReducedMotion } from '../../../ui/motion.ts';

export const EMBER = '#ff7a2e';
export const WHITE_HOT = '#fffbe0';

const SPACE = '#05040f';
const STAR_LAYERS = 3;
const STARS_PER_LAYER = 55;
const RAYS = 14;

function drawSpace(): Drawing {
  const drawing = new Drawing().rectangle(ORIGIN, [FIELD_UNITS, FIELD_UNITS], SPACE);
  drawing.glow([290, 60], 190, '#5b3fd6', 0.3).glow([50, 300], 170, '#1d6fb8', 0.26);
  for (const radius of [70, 115, 160]) {
    drawing.ring([SUN_AT_UNITS, SUN_AT_UNITS], radius, radius + 0.6, faded(GOLD, 6 / radius));
  }
  return drawing;
}

/** Small and dim, so that none is taken for a bullet. */
function drawStars(seed: number): Drawing {
  const drawing = new Drawing();
  const source = { seed };
  for (let star = 0; star < STARS_PER_LAYER; star++) {
    const [x, y] = [random(source) * FIELD_UNITS, random(source) * FIELD_UNITS];
    const size = 0.5 + 0.8 * random(source) ** 3;
    const colour = faded(star % 5 === 0 ? CYAN : WHITE, 0.3 + 0.5 * random(source));
    drawing.rectangle([x, y], [x + size, y + size], colour);
  }
  return drawing;
}

function drawRays(lengthUnits: number): Drawing {
  const drawing = new Drawing();
  const at = (turns: number, radius: number): Point => [
    radius * Math.cos(turns * TURN),
    radius * Math.sin(turns * TURN),
  ];
  const [root, tip] = [faded(EMBER, 0.3), faded(EMBER, 0)];
  for (let ray = 0; ray < RAYS; ray++) {
    const reach = SUN_RADIUS_UNITS + lengthUnits * (ray % 2 === 0 ? 1 : 0.6);
    const base = (aside: number) => at((ray + aside) / RAYS, SUN_RADIUS_UNITS - 2);
    drawing.polygon([base(-0.5), at(ray / RAYS, reach), base(0.5)], [root, tip, root]);
  }
  return drawing;
}

/** Stars and sun. The sun's hard edge is the one that kills. Returns what animates them. */
export function addSky(stage: FlatStage): (seconds: number) => void {
  stage.add('space', drawSpace());
  const stars = Array.from({ length: STAR_LAYERS }, (_, layer) =>
    stage.add('stars', drawStars(layer)),
  );
  const glow = stage.add('glow', new Drawing().glow(ORIGIN, 100, EMBER, 0.75), 'add');
  const rays = [22, 15].map((length) => stage.add('rays', drawRays(length), 'add'));
  const body = new Drawing()
    .ring(ORIGIN, 0, SUN_RADIUS_UNITS * 0.5, '#ffffff', WHITE_HOT)
    .ring(ORIGIN, SUN_RADIUS_UNITS * 0.5, SUN_RADIUS_UNITS, WHITE_HOT, GOLD);
  for (const mesh of [glow, ...rays, stage.add('sun', body)]) {
    mesh.position.set(SUN_AT_UNITS, SUN_AT_UNITS, 0);
  }

  let time = 0;
  return (seconds) => {
    if (!prefersReducedMotion()) time += seconds;
    stars.forEach((layer, index) => (layer.visibility = 0.75 + 0.25 * Math.sin(time + 2 * index)));
    rays.forEach((mesh, index) => (mesh.rotation.z = index === 0 ? 0.12 * time : 0.2 - 0.2 * time));
    glow.visibility = 0.9 + 0.1 * Math.sin(2 * time);
  };
}
