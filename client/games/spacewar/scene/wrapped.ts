import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { modulo } from '../../../../engine/maths.ts';
import { FIELD_UNITS, type Point } from '../../../../games/spacewar/constants.ts';

/** Nothing that wraps reaches further than this from its centre. */
const REACH_UNITS = 70;

/** A coordinate within the field, and its twin beyond the nearer edge if that could show. */
function placesOf(coordinate: number): number[] {
  const inside = modulo(coordinate, FIELD_UNITS);
  if (inside < REACH_UNITS) return [inside, inside + FIELD_UNITS];
  return inside > FIELD_UNITS - REACH_UNITS ? [inside, inside - FIELD_UNITS] : [inside];
}

export interface Placing {
  at: Point;
  angle?: number;
  scale?: Point;
  opacity?: number;
}

/** Draws a mesh on both sides of an edge, and in all four corners at once. It starts hidden. */
export function wrapped(mesh: Mesh): (placing: Placing | undefined) => void {
  const copies = [mesh, mesh.clone(), mesh.clone(), mesh.clone()];
  function place(placing: Placing | undefined): void {
    for (const copy of copies) copy.isVisible = false;
    if (!placing) return;
    const { at, angle = 0, scale = [1, 1], opacity = 1 } = placing;
    const places = placesOf(at[0]).flatMap((x) => placesOf(at[1]).map((y): Point => [x, y]));
    copies.forEach((copy, index) => {
      const point = places[index];
      if (!point) return;
      copy.isVisible = true;
      copy.visibility = opacity;
      copy.position.set(...point, 0);
      copy.scaling.set(...scale, 1);
      copy.rotation.z = angle;
    });
  }
  place(undefined);
  return place;
}
