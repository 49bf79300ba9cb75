import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { InstancedMesh } from '@babylonjs/core/Meshes/instancedMesh.js';
import '@babylonjs/core/Meshes/instancedMesh.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { Pose } from '../../../../games/car-race/track.ts';
import { paint } from '../../../stage/paint.ts';
import { ring, Shape } from '../../../stage/shape.ts';
import { GOLD, WHITE } from '../../../stage/palette.ts';
import { Layer } from './light.ts';

const SHARDS_PER_CRASH = 28;
const LIFE_SECONDS = 1.6;
const GRAVITY_UNITS_PER_SECOND_SQUARED = 22;
const SCATTER_UNITS_PER_SECOND = 16;

interface Shard {
  mesh: InstancedMesh;
  velocity: Vector3;
  secondsLeft: number;
}

export class Debris {
  private readonly template: Mesh;
  private shards: Shard[] = [];

  constructor(scene: Scene) {
    const shape = new Shape().face(ring(3, 0.3, 0), [WHITE, GOLD, '#ff6a2a']);
    this.template = shape.toMesh('shard', paint(scene));
    this.template.renderingGroupId = Layer.SOLID;
    this.template.isVisible = false;
  }

  burst({ x, z }: Pose): void {
    for (let count = 0; count < SHARDS_PER_CRASH; count++) {
      const mesh = this.template.createInstance('shard');
      mesh.position.set(x, 0.6, z);
      const velocity = Vector3.Random(-0.5, 0.5).addInPlaceFromFloats(0, 0.55, 0);
      velocity.scaleInPlace(SCATTER_UNITS_PER_SECOND);
      this.shards.push({ mesh, velocity, secondsLeft: LIFE_SECONDS });
    }
  }

  fall(seconds: number): void {
    for (const shard of this.shards) {
      const { mesh, velocity } = shard;
      shard.secondsLeft -= seconds;
      velocity.y -= GRAVITY_UNITS_PER_SECOND_SQUARED * seconds;
      if (mesh.position.y < 0) velocity.y = Math.abs(velocity.y) / 2;
      velocity.scaleAndAddToRef(seconds, mesh.position);
      velocity.scaleAndAddToRef(2 * seconds, mesh.rotation);
      mesh.scaling.setAll(shard.secondsLeft / LIFE_SECONDS);
      if (shard.secondsLeft <= 0) mesh.dispose();
    }
    this.shards = this.shards.filter((shard) => shard.secondsLeft > 0);
  }
}
