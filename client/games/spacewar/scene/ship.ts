import { itemAt } from '../../../../engine/item-at.ts';
import { TURN } from '../../../../engine/maths.ts';
import { HULLS, type Point, type Side } from '../../../../games/spacewar/constants.ts';
import { edgesOf, toField } from '../../../../games/spacewar/geometry.ts';
import type { Ship } from '../../../../games/spacewar/ship.ts';
import { Drawing, ORIGIN } from '../../../stage/drawing.ts';
import type { FlatStage } from '../../../stage/flat.ts';
import { faded, GOLD, NIGHT, WHITE } from '../../../stage/palette.ts';
import { COLOURS } from '../looks.ts';
import { EMBER, WHITE_HOT } from './sky.ts';
import { wrapped } from './wrapped.ts';

const HALO_UNITS = 38;
const HALO_DOTS = 36;

/** The player's own ship is solid, in a dotted ring with a sight; any other is a dark outline. */
function drawHull(side: Side, isOwn: boolean): Drawing {
  const colour = COLOURS[side];
  const drawing = new Drawing().glow(ORIGIN, 44, colour, 0.22);
  const edges = edgesOf(HULLS[side]);
  for (const [from, to] of edges) {
    const facet = [ORIGIN, from, to];
    const strength = (isOwn ? 0.75 : 0.2) + (from[1] + to[1] < 0 ? 0.2 : 0);
    drawing.polygon(facet, NIGHT).polygon(facet, faded(colour, strength));
  }
  const [stern, beam] = itemAt(HULLS[side], 0);
  for (const y of [0.55 * beam, -0.55 * beam - 1]) {
    drawing.line([stern, y], [stern + 13, y], 2, isOwn ? faded(NIGHT, 0.6) : colour);
  }
  // prettier-ignore
  drawing.polygon([[-6, -0.5], [-1, -3.7], [13, -0.5], [-1, 2.7]], isOwn ? NIGHT : WHITE);
  for (const edge of edges) drawing.line(...edge, 1.2, isOwn ? WHITE : colour);
  return isOwn ? drawHalo(drawing) : drawing;
}

function drawHalo(drawing: Drawing): Drawing {
  for (let dot = 2; dot < HALO_DOTS - 1; dot++) {
    const angle = (TURN * dot) / HALO_DOTS;
    drawing.disc([HALO_UNITS * Math.cos(angle), HALO_UNITS * Math.sin(angle)], 0.6, GOLD);
  }
  // prettier-ignore
  return drawing.polygon([[HALO_UNITS - 1, -3], [HALO_UNITS + 4, 0], [HALO_UNITS - 1, 3]], GOLD);
}

/** From the origin backwards. */
function drawFlame(): Drawing {
  const drawing = new Drawing().glow([-6, 0], 22, EMBER, 0.6);
  const tongue = (length: number, half: number, colour: string) =>
    // prettier-ignore
    drawing.polygon(
      [[0, -half * 0.7], [-length / 5, -half], [-length, 0], [-length / 5, half], [0, half * 0.7]],
      [colour, colour, faded(colour, 0.1), colour, colour],
    );
  tongue(34, 7, EMBER);
  return tongue(20, 4, WHITE_HOT);
}

/** Returns what draws the ship, with a flame from 0 to 1. */
export function addShip(
  stage: FlatStage,
  side: Side,
  isOwn: boolean,
): (ship: Ship | undefined, flame: number) => void {
  const placeFlame = wrapped(stage.add('flame', drawFlame(), 'add'));
  const placeHull = wrapped(stage.add('hull', drawHull(side, isOwn)));
  const stern: Point = [itemAt(HULLS[side], 0)[0], -0.5];
  return (ship, flame) => {
    placeHull(ship && { at: [ship.x, ship.y], angle: ship.angle });
    const scale: Point = [flame, 0.6 + 0.4 * flame];
    const isLit = ship && flame > 0;
    placeFlame(isLit ? { at: toField(ship, stern), angle: ship.angle, scale } : undefined);
  };
}
