import { entered } from '../../support/rooms.ts';
import { withServer } from '../../support/server.ts';
import { until } from '../../support/wait.ts';

test(
  'the lobby has the most inviting rooms of the games asked for, and counts the rest',
  withServer({}, async ({ url, client, json }) => {
    for (let racers = 0; racers < 9; racers++) await entered(client.joinOrCreate('car_race'));
    await entered(client.joinOrCreate('move_test'));
    await entered(client.create('move_test'));
    const seats = async (query) =>
      (await json(`/api/lobby?${query}`)).rooms.map(({ game, players }) => `${game} ${players}`);

    await until(async () => (await seats('')).length === 3);
    expect(await seats('')).toEqual(['car_race 2', 'move_test 1', 'car_race 7']);
    expect(await seats('games=%20Move_Test,chess')).toEqual(['move_test 1']);
    expect(await json('/api/lobby?limit=1')).toEqual({
      players: 11,
      spectators: 0,
      roomCount: 3,
      rooms: [expect.objectContaining({ game: 'car_race', players: 2, seats: 7 })],
    });
    const { headers } = await fetch(`${url}/api/lobby`);
    expect(headers.get('cache-control')).toBe('public, max-age=1');
    expect((await json('/api/lobby?limit=201')).message).toMatch(/^limit: .*200/);
  }),
);
