import { CloseCode } from '../../../schema/messages.ts';
import { placesFor } from '../../../server/fleet/placement.ts';
import { startFleet, united } from '../../support/fleet.ts';
import { ARENA } from '../../support/matchmaker.ts';
import { OTHER_ARCADE } from '../../support/other-arcade.ts';
import { describeWith } from '../../support/programs.ts';
import { post } from '../../support/raw-client.ts';
import { entered } from '../../support/rooms.ts';
import { until } from '../../support/wait.ts';

describeWith('redis')('processes with different games', () => {
  let fleet, builtIn, other;
  beforeAll(async () => {
    fleet = await startFleet();
    [builtIn, other] = await Promise.all([
      fleet.add(),
      fleet.add(['--max-rooms', '4'], OTHER_ARCADE),
    ]);
    await united(builtIn, other);
  });
  afterAll(() => fleet.stop());

  test('each offers the games of both', async () => {
    const options = { ring: ['small', 'large'] };
    for (const server of [builtIn, other]) {
      const games = await server.json('/api/games');
      const names = games.map((game) => game.name);
      expect(names).toEqual(expect.arrayContaining(['arena', 'spacewar']));
      expect(names).toEqual([...new Set(names)]);
      expect(games).toContainEqual({ name: 'arena', seats: 16, rated: false, options });
    }
    expect((await post(builtIn, 'create/arena', { ring: 'huge' })).message).toMatch(/small, large/);
  });

  test('a room opens where its game is, and is listed and matched through both', async () => {
    const fighter = await entered(builtIn.client.joinOrCreate('arena', { ring: 'large' }));
    const pilot = await entered(other.client.joinOrCreate('spacewar'));
    expect([fighter, pilot].map((player) => fleet.hostOf(player).port)).toEqual([
      other.port,
      builtIn.port,
    ]);
    for (const server of [builtIn, other]) {
      const { roomId } = await entered(server.client.join('arena', { ring: 'large' }));
      expect(roomId).toBe(fighter.roomId);
      await until(async () => (await server.json('/api/rooms')).length === 2);
      expect(await server.json('/api/rooms')).toContainEqual(
        expect.objectContaining({ roomId, game: 'arena', variant: 'large', seats: 16 }),
      );
    }
  });

  test("one has the other take back its longest-idle room, and tell that room's players", async () => {
    const create = (name) => entered(builtIn.client.create('arena', { name }));
    const [idle, longest, played] = [await create('100'), await create('200'), await create('5')];
    await create('newcomer');
    expect(await until(() => longest.closed)).toMatchObject({ code: CloseCode.ROOM_CLOSED });
    expect(longest.received('closing')).toEqual([{ cause: 'reclaimed' }]);
    expect(idle.closed).toBeUndefined();

    await entered(builtIn.client.joinById(longest.roomId));
    await until(() => idle.closed);
    expect((await post(builtIn, 'create/arena')).reason).toBe('server_full');
    expect(played.closed).toBeUndefined();
  });
});

test('every free place is tried before any idle room, and those by how long they have idled', () => {
  const processes = [
    { processId: 'idle', idleSeconds: 70 },
    { processId: 'busy', hasCapacity: true, rooms: 9 },
    { processId: 'full' },
    { processId: 'idlest', idleSeconds: 400 },
    { processId: 'old', hasCapacity: true, rooms: 1, isFirstRelease: true },
    { processId: 'gameless', hasCapacity: true, rooms: 0, games: [] },
  ].map((process) => ({ games: [ARENA], isFirstRelease: false, ...process }));
  const order = (request) =>
    placesFor({ game: 'arena', ...request }, processes)
      .map(({ processId, mayReclaim }) => processId + (mayReclaim ? '!' : ''))
      .join(' ');
  expect(order({})).toBe('old busy idlest! idle!');
  expect(order({ privateFor: 'host' })).toBe('busy old idlest! idle!');
  expect(order({ privateFor: 'guest', code: 'AAAAAAAA' })).toBe('busy idlest! idle!');
});
