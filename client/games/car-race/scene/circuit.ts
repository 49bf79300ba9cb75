import type { Scene } from '@babylonjs/core/scene.js';
import type { Pose, Track } from '../../../../games/car-race/track.ts';
import { itemAt } from '../../../../engine/item-at.ts';
import { modulo, TURN, wrapSigned } from '../../../../engine/maths.ts';
import { random, type Seeded } from '../../../../engine/random.ts';
import { paint } from '../../../stage/paint.ts';
import { ring, Shape } from '../../../stage/shape.ts';
import { START_LIGHTS } from '../frame.ts';
import * as furniture from './furniture.ts';
import { grandstand, STAND_DEPTH_UNITS, STAND_LENGTH_UNITS } from './grandstand.ts';
import { brakingBoards, SIDES, type Slice, sliceTrack } from './layout.ts';
import { hazeOf, Layer, lightOf } from './light.ts';
import type { Look } from './looks.ts';
import { BARRIER_GAP_UNITS, layGrid, layLand, layRoad } from './road.ts';
import { skyShape } from './sky.ts';

/** Each is a mesh, so that those out of sight are not drawn. */
const SECTORS = 12;
const SLICES_PER_LAMP = 9;
const SLICES_PER_BANNER = 95;
const SLICES_PER_CHEVRON = 2;
const GANTRY_ALONG_UNITS = 22;
/** Grandstands line the road this far either way from the gantry, and nothing hides them. */
const ARENA_UNITS = 90;
const SHADOW = ring(7, 2.2, 0).map(([x, y, z]) => [x, y, 1.6 * z - 2.6] as const);

/** The circuit while it is being built. */
class Site {
  readonly ground = new Shape();
  readonly sectors = Array.from({ length: SECTORS }, () => new Shape());
  readonly dice: Seeded = { seed: 1 };
  readonly slices: Slice[];
  readonly edge: number;

  constructor(
    readonly track: Track,
    readonly look: Look,
  ) {
    this.slices = sliceTrack(track);
    this.edge = track.width / 2;
  }

  sector(along: number): Shape {
    return itemAt(this.sectors, Math.floor(modulo(along / this.track.length, 1) * SECTORS));
  }

  beside(along: number, offset: number): Shape {
    return this.sector(along).at(this.track.poseAt(along, offset));
  }

  /** Whether a place is at least `margin` from every part of the road. */
  isClear({ x, z }: Pose, margin: number): boolean {
    return Math.abs(this.track.locate(x, z).offset) >= this.edge + margin;
  }

  isInArena(along: number): boolean {
    return Math.abs(wrapSigned(along - GANTRY_ALONG_UNITS, this.track.length)) < ARENA_UNITS;
  }
}

function furnish(site: Site): void {
  const { track, slices, edge } = site;
  for (const slice of slices) {
    const { index, along, turn, isSlow } = slice;
    for (const side of SIDES) {
      furniture.barrier(
        site.sector(along),
        slice,
        side,
        edge + BARRIER_GAP_UNITS,
        site.look.barrier,
      );
    }
    if (isSlow && turn && index % SLICES_PER_CHEVRON === 0) {
      // Turned back towards the entry, from where it is seen.
      const place = site.beside(along, -turn * (edge + 3)).at({ heading: -turn * 0.9 });
      furniture.chevronBoard(place, turn);
    }
    if (isSlow || site.isInArena(along)) continue;
    if (index % SLICES_PER_BANNER === 0) furniture.banner(site.beside(along, 0), edge + 2, index);
    else if (index % SLICES_PER_LAMP === 0) {
      const side = index % 2 ? 1 : -1;
      furniture.lampPost(site.beside(along, side * (edge + 2)), side);
    }
  }
  for (const { along, metres, turn } of brakingBoards(track, slices)) {
    furniture.brakingBoard(site.beside(along, -turn * (edge + 3.6)), metres, turn);
  }
  furniture.startGantry(site.beside(GANTRY_ALONG_UNITS, 0), edge + 2);
}

function raiseGrandstands(site: Site): void {
  const gapToRoad = 6;
  const step = STAND_LENGTH_UNITS + 4;
  for (let from = step / 2 - ARENA_UNITS; from < ARENA_UNITS; from += step) {
    for (const side of SIDES) {
      const along = GANTRY_ALONG_UNITS + from;
      const front = side * (site.edge + gapToRoad);
      const hasRoom = [-step / 2, step / 2].every((end) =>
        [front, front + side * STAND_DEPTH_UNITS].every((offset) =>
          site.isClear(site.track.poseAt(along + end, offset), gapToRoad / 2),
        ),
      );
      const heading = side > 0 ? 0 : TURN / 2;
      if (hasRoom) grandstand(site.beside(along, front).at({ heading }), site.dice);
    }
  }
}

function scatterProps(site: Site): void {
  const { track, dice, edge, look } = site;
  const { spacingUnits, setbackUnits, depthUnits } = look.prop;
  for (let along = 0; along < track.length; along += spacingUnits) {
    const distance = edge + setbackUnits + depthUnits * random(dice) ** 2;
    const pose = track.poseAt(along, random(dice) < 0.5 ? distance : -distance);
    const isByStands = site.isInArena(track.locate(pose.x, pose.z).along);
    if (!site.isClear(pose, setbackUnits + (isByStands ? STAND_DEPTH_UNITS + 2 : 0))) continue;
    const place = { x: pose.x, z: pose.z, scale: 0.9 + 0.7 * random(dice) };
    look.prop.build(site.sector(along).at({ ...place, heading: along }), dice);
    site.ground.at({ ...place, heading: look.sun.heading }).face(SHADOW, look.shadow);
  }
}

/** Adds everything that never moves. All of it follows from the track, its look and its grid. */
export function buildCircuit(scene: Scene, track: Track, look: Look, grid: readonly Pose[]): void {
  const site = new Site(track, look);
  layLand(site.ground, track, site.slices, look);
  scatterProps(site);
  layRoad(site.ground, track, site.slices, look);
  layGrid(site.ground, grid);
  furnish(site);
  raiseGrandstands(site);

  const [skyPaint, groundPaint] = [paint(scene), paint(scene, hazeOf(look))];
  skyPaint.disableDepthWrite = groundPaint.disableDepthWrite = true;
  const sky = skyShape(look, track.poseAt(0).heading).toMesh('sky', skyPaint);
  sky.infiniteDistance = true;
  sky.renderingGroupId = Layer.SKY;
  site.ground.toMesh('ground', groundPaint).renderingGroupId = Layer.GROUND;
  const sunlit = paint(scene, lightOf(look));
  for (const sector of site.sectors) sector.toMesh('sector', sunlit).renderingGroupId = Layer.SOLID;
  for (const layer of Object.values(Layer)) scene.setRenderingAutoClearDepthStencil(layer, false);
}

/** Returns how to light so many red lamps on the gantry, or else the green ones. */
export function buildStartLamps(scene: Scene, track: Track): (red: number | undefined) => void {
  const glowing = paint(scene);
  const states = [undefined, ...Array.from({ length: START_LIGHTS + 1 }, (_, red) => red)];
  const meshes = states.map((red) => {
    const shape = new Shape();
    furniture.startLamps(shape.at(track.poseAt(GANTRY_ALONG_UNITS)), red);
    return Object.assign(shape.toMesh('lamps', glowing), { renderingGroupId: Layer.SOLID });
  });
  return (red) => meshes.forEach((mesh, index) => (mesh.isVisible = states[index] === red));
}
