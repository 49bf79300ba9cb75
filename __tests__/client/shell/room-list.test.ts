import { listRooms } from '../../../client/shell/room-list.ts';

test('rooms are listed as what they are, without unknown games', () => {
  const room = (roomId, phase, players, game = 'duel') => ({
    roomId,
    game,
    phase,
    players,
    seats: 2,
  });
  const rooms = [
    room('A', 'playing', 0),
    room('B', 'over', 2),
    room('C', 'playing', 2),
    room('D', 'waiting', 1),
    room('E', 'waiting', 1, 'chess'),
    room('F', 'countdown', 2),
    room('G', undefined, 1),
  ];
  const listed = listRooms(rooms, [{ game: { name: 'duel' } }]);
  expect(listed.map(({ roomId, activity }) => `${roomId} ${activity}`)).toEqual([
    'A empty',
    'B finished',
    'C playing',
    'D waiting',
    'F starting',
    'G playing',
  ]);
});
