import { parseRoute, roomPath } from '../../../client/shell/routes.ts';

const race = { page: 'room', game: 'car_race' };

test.each([
  ['/', { page: 'lobby' }],
  ['/play/car_race/', { ...race, spectate: false }],
  ['/play/car_race/acde-fhjk%20', { ...race, roomId: 'ACDEFHJK', spectate: false }],
  ['/watch/car_race/ACDEFHJK', { ...race, roomId: 'ACDEFHJK', spectate: true }],
  ['/boards/lap', { page: 'board', board: 'lap' }],
  ['/replay', { page: 'replay' }],
  ['/replay/abc', { page: 'replay', replayId: 'abc' }],
])('%s is a page', (path, route) => {
  expect(parseRoute(path)).toEqual(route);
});

test.each([
  '/play',
  '/play/car_race/A/B',
  '/play/car_race/%E0%A4%A',
  '/watch/car_race',
  '/replay/a/b',
])('%s is no page', (path) => {
  expect(parseRoute(path)).toEqual({ page: 'unknown' });
});

test.each([false, true])('a room’s address leads back to it (spectate: %s)', (spectate) => {
  const room = { game: 'spacewar', roomId: 'ACDEFHJK' } as const;
  expect(parseRoute(roomPath(room, spectate))).toEqual({ page: 'room', ...room, spectate });
});
