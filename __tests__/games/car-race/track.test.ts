import fc from 'fast-check';
import { resample } from '../../../games/car-race/centre-line.ts';
import { Track } from '../../../games/car-race/track.ts';
import { DEFAULT_TRACK as track } from '../../../games/car-race/tracks/index.ts';
import { TSUKUBA } from '../../../games/car-race/tracks/tsukuba.ts';
import { wrapAngle, wrapSigned } from '../../../engine/maths.ts';

const legs = track.centre.map((from, index) => [
  from,
  track.centre.at(index + 1 - track.centre.length),
]);

function distanceByEveryLeg(x, z) {
  const gaps = legs.map(([[ax, az], [bx, bz]]) => {
    const [dx, dz] = [bx - ax, bz - az];
    const share = Math.max(0, Math.min(1, ((x - ax) * dx + (z - az) * dz) / (dx * dx + dz * dz)));
    return Math.hypot(x - ax - share * dx, z - az - share * dz);
  });
  return Math.min(...gaps);
}

test('a lap is 2,045 m within 2 %, and the road lies within 0..1023', () => {
  expect(Math.abs((track.length * 0.656) / 2045 - 1)).toBeLessThan(0.02);
  expect(Math.min(...track.centre.flat()) - track.width / 2).toBeGreaterThan(0);
  expect(Math.max(...track.centre.flat()) + track.width / 2).toBeLessThan(1023);
});

test('it runs clockwise, without a kink', () => {
  const headings = legs.map(([[ax, az], [bx, bz]]) => Math.atan2(bx - ax, bz - az));
  const bends = headings.map((heading, index) => wrapAngle(heading - headings.at(index - 1)));
  expect(bends.reduce((sum, bend) => sum + bend)).toBeCloseTo(-2 * Math.PI);
  expect(Math.max(...bends.map(Math.abs))).toBeLessThan(0.2);
});

test('it never comes within two road widths of itself', () => {
  const spacing = track.length / track.centre.length;
  const gaps = track.centre.map(([ax, az], a) => {
    const far = track.centre.filter(
      (_, b) => Math.abs(wrapSigned((a - b) * spacing, track.length)) > 80,
    );
    return Math.min(...far.map(([bx, bz]) => Math.hypot(ax - bx, az - bz)));
  });
  expect(Math.min(...gaps)).toBeGreaterThan(2 * track.width);
});

test('the grid finds the same nearest point as a search of the whole line', () => {
  const share = fc.integer({ min: 0, max: 1e6 }).map((value) => value / 1e6);
  fc.assert(
    fc.property(share, share, (alongShare, sideShare) => {
      const { x, z } = track.poseAt(alongShare * track.length, (sideShare - 0.5) * 60);
      const road = track.locate(x, z);
      expect(Math.abs(road.offset)).toBeCloseTo(distanceByEveryLeg(x, z), 9);
      expect(Math.hypot(road.x - x, road.z - z)).toBeCloseTo(Math.abs(road.offset), 9);
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test('a look-up examines as few segments when the data has 80 times the points', () => {
  const mostExamined = (circuit) =>
    Math.max(...circuit.centre.map(([x, z]) => circuit.segmentsNear(x + 7, z + 7).length));
  const dense = new Track({ ...TSUKUBA, centre: resample(TSUKUBA.centre, 0.05) });
  expect(mostExamined(dense)).toBe(mostExamined(track));
  expect(mostExamined(track)).toBeLessThan(16);
});
