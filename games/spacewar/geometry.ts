import { clamp, cos, itemAt, length, sin, wrapSigned } from '../../engine/index.ts';
import { FIELD_UNITS, type Point } from './constants.ts';
import type { Pose } from './ship.ts';

export type Segment = readonly [from: Point, to: Point];

/** The shortest way from a ship to a point, which may cross an edge. */
export function wayTo(from: Pose, [x, y]: Point): Point {
  return [wrapSigned(x - from.x, FIELD_UNITS), wrapSigned(y - from.y, FIELD_UNITS)];
}

function rotate([x, y]: Point, angle: number): Point {
  const [along, across] = [cos(angle), sin(angle)];
  return [x * along - y * across, x * across + y * along];
}

/** A point of the field in the coordinates of a hull, on whichever side of an edge is nearer. */
export function toHull(pose: Pose, point: Point): Point {
  return rotate(wayTo(pose, point), -pose.angle);
}

export function toField(pose: Pose, point: Point): Point {
  const [x, y] = rotate(point, pose.angle);
  return [pose.x + x, pose.y + y];
}

export function edgesOf(outline: readonly Point[]): Segment[] {
  return outline.map((corner, index) => [corner, itemAt(outline, (index + 1) % outline.length)]);
}

/** Whether a segment comes within `margin` of an outline, or lies inside it. */
export function touches(path: Segment, outline: readonly Point[], margin = 0): boolean {
  const edges = edgesOf(outline);
  return encloses(edges, path[0]) || edges.some((edge) => gapBetween(path, edge) <= margin);
}

/** A ray from a point inside crosses the outline an odd number of times. */
function encloses(edges: Segment[], [x, y]: Point): boolean {
  const crossed = edges.filter(
    ([[ax, ay], [bx, by]]) => ay > y !== by > y && x < ax + ((y - ay) * (bx - ax)) / (by - ay),
  );
  return crossed.length % 2 === 1;
}

function gapBetween(a: Segment, b: Segment): number {
  if (separates(a, b) && separates(b, a)) return 0;
  return Math.min(...a.map((end) => gapTo(b, end)), ...b.map((end) => gapTo(a, end)));
}

/** Whether the line through one segment has the ends of the other on opposite sides. */
function separates([[ax, ay], [bx, by]]: Segment, [from, to]: Segment): boolean {
  const sideOf = ([x, y]: Point) => (bx - ax) * (y - ay) - (by - ay) * (x - ax);
  return sideOf(from) * sideOf(to) < 0;
}

function gapTo([[ax, ay], [bx, by]]: Segment, [x, y]: Point): number {
  const [dx, dy] = [bx - ax, by - ay];
  const share = clamp(((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy || 1), 0, 1);
  return length(ax + dx * share - x, ay + dy * share - y);
}
