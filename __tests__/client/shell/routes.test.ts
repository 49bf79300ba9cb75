import { parseQuery, parseRoute, roomPath } from '../../../client/shell/routes.ts';

const race = { page: 'room', game: 'car_race' };

test.each([
  ['/', { page: 'lobby' }],
  ['/play/car_race/', { ...race, spectate: false }],
  ['/play/car_race/acde-fhjk%20', { ...race, roomId: 'ACDEFHJK', spectate: false }],
  ['/watch/car_race/ACDEFHJK', { ...race, roomId: 'ACDEFHJK', spectate: true }],
  ['/boards/lap', { page: 'board', board: 'lap' }],
  ['/ranked/spacewar', { page: 'ranked', game: 'spacewar' }],
  ['/party/acde-fhjk.', { page: 'party', code: 'ACDEFHJK' }],
  ['/replay', { page: 'replay' }],
  ['/replay/abc', { page: 'replay', replayId: 'abc' }],
])('%s is a page', (path, route) => {
  expect(parseRoute(path)).toEqual(route);
});

test.each([
  '.',
  ')',
  '/.',
  '%3E',
  '%',
  '-',
  '%E3%80%82%E6%9D%A5%E3%81%A6',
  '%E2%80%8B',
  ',%20come',
])('a room’s link survives %s after it', (junk) => {
  expect(parseRoute(`/play/car_race/ACDEFHJK${junk}`)).toMatchObject({ roomId: 'ACDEFHJK' });
});

test('other links survive the end of a sentence too', () => {
  expect(parseRoute('/play/car_race).')).toEqual({ ...race, spectate: false });
  expect(parseRoute('/replay/a_b-.')).toEqual({ page: 'replay', replayId: 'a_b-' });
  expect(parseQuery('?private%E3%80%82').has('private')).toBe(true);
  expect(parseQuery('?ghost=a_b-!').get('ghost')).toBe('a_b-');
});

test.each(['/lobby', '/play', '/play/car_race/A/B', '/watch/car_race', '/replay/a/b'])(
  '%s is no page',
  (path) => {
    expect(parseRoute(path)).toEqual({ page: 'unknown' });
  },
);

test.each([false, true])('a room’s address leads back to it (spectate: %s)', (spectate) => {
  const room = { game: 'spacewar', roomId: 'ACDEFHJK' } as const;
  expect(parseRoute(roomPath(room, spectate))).toEqual({ page: 'room', ...room, spectate });
});
