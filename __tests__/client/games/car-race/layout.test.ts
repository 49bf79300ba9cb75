import { brakingBoards, sliceTrack } from '../../../../client/games/car-race/scene/layout.ts';
import { roundCorners } from '../../../../games/car-race/centre-line.ts';
import { Track } from '../../../../games/car-race/track.ts';
import { DEFAULT_TRACK } from '../../../../games/car-race/tracks/index.ts';

const square = (radius) =>
  new Track({
    id: 'square',
    name: 'Square',
    width: 14,
    centre: roundCorners(
      [500, 900],
      [
        [900, 900, radius],
        [900, 100, radius],
        [100, 100, radius],
        [100, 900, radius],
      ],
    ),
  });
const boardsOf = (track) => brakingBoards(track, sliceTrack(track));

test.each([DEFAULT_TRACK, square(20)])('$name is drawn out to the edge of the rules', (track) => {
  let worst = 0;
  for (const slice of sliceTrack(track)) {
    for (const edge of [track.width / 2, -track.width / 2]) {
      const [[x, , z], [toX, , toZ]] = [slice.point(0, edge), slice.point(1, edge)];
      for (const share of [0, 0.25, 0.5, 0.75]) {
        const { offset } = track.locate(x + (toX - x) * share, z + (toZ - z) * share);
        worst = Math.max(worst, Math.abs(offset - edge));
      }
    }
  }
  expect(worst).toBeLessThan(0.05);
});

test('each slow corner of another circuit gets its three boards, at the distance shown', () => {
  const track = square(20);
  const boards = boardsOf(track);
  expect(boards.map(({ metres }) => metres).join(' ')).toBe('50 100 150 '.repeat(4).trim());
  expect(boards.every(({ turn }) => turn === 1)).toBe(true);
  const firstCornerUnits = 380;
  for (const { along, metres } of boards.slice(0, 3)) {
    expect(Math.abs((firstCornerUnits - along) * 0.656 - metres)).toBeLessThan(5);
  }
});

test('corners that can be taken flat out get none', () => {
  expect(boardsOf(square(80))).toEqual([]);
});

test('Tsukuba announces its first corner, both hairpins and the sharp right', () => {
  const lastBoards = boardsOf(DEFAULT_TRACK).filter(({ metres }) => metres === 50);
  expect(lastBoards.map(({ turn }) => turn)).toEqual([-1, 1, -1, -1]);
});
