import { Color4 } from '@babylonjs/core/Maths/math.color.js';
import { Matrix, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { Material } from '@babylonjs/core/Materials/material.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { VertexData } from '@babylonjs/core/Meshes/mesh.vertexData.js';
import { itemAt } from '../../engine/item-at.ts';
import { TURN } from '../../engine/maths.ts';

export type Vec = readonly [x: number, y: number, z: number];
/** `#rrggbb` or `#rrggbbaa`. */
export type Colour = string;

export interface Placement {
  x?: number;
  y?: number;
  z?: number;
  /** About the y axis: it turns +z towards +x. */
  heading?: number;
  scale?: number;
}

type Buffers = Record<'positions' | 'normals' | 'colors' | 'indices', number[]>;

/** A level regular polygon round the y axis. */
export function ring(sides: number, radius: number, y: number): Vec[] {
  return Array.from({ length: sides }, (_, side) => {
    const angle = (TURN * side) / sides;
    return [radius * Math.sin(angle), y, radius * Math.cos(angle)];
  });
}

const middleOf = (points: Vector3[]) =>
  points.reduce((sum, point) => sum.addInPlace(point), Vector3.Zero()).scale(1 / points.length);

/** Towards the side from which the corners run anticlockwise. */
function normalOf(corners: Vector3[]): Vector3 {
  const normal = Vector3.Zero();
  corners.forEach((corner, index) => {
    normal.addInPlace(corner.cross(itemAt(corners, (index + 1) % corners.length)));
  });
  return normal.normalize();
}

/** Collects coloured faces into one mesh, which is one draw call. They are drawn in order. */
export class Shape {
  constructor(
    private readonly buffers: Buffers = { positions: [], normals: [], colors: [], indices: [] },
    private readonly transform = Matrix.Identity(),
  ) {}

  /** Adds to the same shape, from another origin. */
  at({ x = 0, y = 0, z = 0, heading = 0, scale = 1 }: Placement): Shape {
    const local = Matrix.Scaling(scale, scale, scale).multiply(Matrix.RotationY(heading));
    return new Shape(
      this.buffers,
      local.setTranslationFromFloats(x, y, z).multiply(this.transform),
    );
  }

  /** A convex polygon, anticlockwise from its front, in one colour or one for each corner. */
  face(corners: readonly Vec[], colour: Colour | readonly Colour[]): this {
    this.add(this.place(corners), colour);
    return this;
  }

  /** A closed solid through convex cross-sections that have the same number of corners. */
  loft(sections: readonly (readonly Vec[])[], colour: Colour): this {
    const placed = sections.map((section) => this.place(section));
    placed.slice(1).forEach((to, index) => {
      const from = itemAt(placed, index);
      const inside = middleOf([...from, ...to]);
      const faces = from.map((corner, side) => {
        const next = (side + 1) % from.length;
        return [corner, itemAt(from, next), itemAt(to, next), itemAt(to, side)];
      });
      if (index === 0) faces.push(from);
      if (index === placed.length - 2) faces.push(to);
      for (const face of faces) {
        const outwards = normalOf(face).dot(middleOf(face).subtract(inside));
        if (outwards !== 0) this.add(outwards > 0 ? face : face.toReversed(), colour);
      }
    });
    return this;
  }

  /** A box between two opposite corners. */
  box([x, y, z]: Vec, [toX, toY, toZ]: Vec, colour: Colour): this {
    const level = (height: number): Vec[] => [
      [x, height, z],
      [toX, height, z],
      [toX, height, toZ],
      [x, height, toZ],
    ];
    return this.loft([level(y), level(toY)], colour);
  }

  toMesh(name: string, material: Material): Mesh {
    const mesh = new Mesh(name, material.getScene());
    Object.assign(new VertexData(), this.buffers).applyToMesh(mesh);
    mesh.material = material;
    return mesh;
  }

  private place(points: readonly Vec[]): Vector3[] {
    return points.map((point) =>
      Vector3.TransformCoordinates(new Vector3(...point), this.transform),
    );
  }

  private add(corners: Vector3[], colour: Colour | readonly Colour[]): void {
    const { positions, normals, colors, indices } = this.buffers;
    const first = positions.length / 3;
    const normal = normalOf(corners).asArray();
    corners.forEach((corner, index) => {
      const hex = typeof colour === 'string' ? colour : itemAt(colour, index);
      positions.push(corner.x, corner.y, corner.z);
      normals.push(...normal);
      colors.push(...Color4.FromHexString(hex).asArray());
      // Babylon takes the clockwise side for the front.
      if (index >= 2) indices.push(first, first + index, first + index - 1);
    });
  }
}
