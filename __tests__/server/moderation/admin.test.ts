import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { GAMES } from '../../../cli/games.ts';
import { verifyReplay } from '../../../engine/replay/verify.ts';
import { startFleet, united } from '../../support/fleet.ts';
import { driving } from '../../support/operator.ts';
import {
  ADMIN,
  admin,
  call,
  clientWith,
  leaveAndStore,
  newPlayer,
  replayOf,
  shortRun,
} from '../../support/players.ts';
import { describeWith } from '../../support/programs.ts';
import { carOf, entered, messageOf } from '../../support/rooms.ts';
import { until } from '../../support/wait.ts';

describeWith('redis')('an operator at one process, with the players at another', () => {
  let fleet, desk, floor;
  beforeAll(async () => {
    fleet = await startFleet();
    const words = join(fleet.data, 'words.txt');
    writeFileSync(words, 'zorg\n');
    const flags = ['--trust-proxy', '--blocked-words', words];
    [desk, floor] = await Promise.all([
      fleet.add([...flags, '--max-rooms', '0']),
      fleet.add(flags),
    ]);
    await united(desk, floor);
  });
  afterAll(() => fleet.stop());

  let addresses = 0;
  const newAddress = () => ({ 'x-forwarded-for': `192.0.2.${++addresses}` });
  const board = () => floor.json('/api/boards/car_race/distance?limit=100');
  const isRefused = (client, code = 403) =>
    until(() =>
      client.create('move_test').then(
        (room) => void room.leave(),
        (error) => error.code === code && error,
      ),
    );
  const isLetIn = (client) =>
    until(() =>
      client.create('move_test').then(
        (room) => room.leave(),
        () => {},
      ),
    );

  test('sees every process, room and name, and finds a player with their history', async () => {
    const ada = await newPlayer(desk, '<b>Zoë</b>');
    const { matchId } = await shortRun(floor, { ...ada, client: clientWith(floor, ada.token) });
    const room = await entered(clientWith(floor, ada.token).create('car_race'));
    const processes = await until(async () => {
      const { rows } = await admin(desk, 'GET /fleet');
      return rows.every(({ status }) => status === 'running') && rows;
    });
    expect(processes).toHaveLength(2);
    expect(
      processes.flatMap((each) => each.rooms).find(({ roomId }) => roomId === room.roomId),
    ).toMatchObject({
      game: 'car_race',
      private: true,
      attendees: [{ playerId: ada.id, name: '<b>Zoë</b>', sessionId: room.sessionId }],
    });
    expect((await admin(desk, 'GET /players?search=ZOE')).rows).toMatchObject([{ id: ada.id }]);
    expect(await admin(desk, `GET /players/${ada.id}`)).toMatchObject({ matches: [{ matchId }] });
    await room.leave();
  });

  test('bans in mid-race with a wipe: the player is told, stays out, and can be let back', async () => {
    const [rude, rival] = [await newPlayer(floor, 'Rudest'), await newPlayer(floor, 'Rival')];
    await shortRun(floor, rude);
    const racer = await driving(rude.client.create('car_race'));
    const witness = await driving(rival.client.joinById(racer.roomId));
    const ban = await admin(desk, 'POST /bans', {
      playerId: rude.id,
      reason: ' Ramming\n',
      seconds: 3600,
      wipe: true,
    });
    expect(await messageOf(racer, 'banned')).toEqual({ reason: 'Ramming', until: ban.until });
    expect(await until(() => racer.closed)).toMatchObject({ code: 4403 });
    expect((await isRefused(rude.client)).message).toBe(
      `You are banned until ${ban.until}: Ramming`,
    );
    expect(await rude.call('PATCH /api/me', { name: 'New' })).toMatchObject({
      status: 403,
      ban: { reason: 'Ramming' },
    });
    expect(await rude.call('GET /api/me/export')).toMatchObject({ bans: [{ reason: 'Ramming' }] });

    const served = await replayOf(desk, (await leaveAndStore(floor, rival, witness)).replayId);
    expect(served.includes('Rudest')).toBe(false);
    expect(verifyReplay(served, GAMES).standings[0].name).toBe('Rival');
    expect(
      JSON.stringify([await board(), await floor.json('/api/leaderboards/distance')]),
    ).not.toContain('Rudest');

    const late = await fleet.add(['--max-rooms', '0']);
    await expect(clientWith(late, rude.token).create('move_test')).rejects.toMatchObject({
      code: 403,
    });
    late.process.kill('SIGINT');
    await late.exited;
    expect(await admin(desk, `DELETE /bans/${ban.id}`)).toMatchObject({
      status: 200,
      playerId: rude.id,
    });
    await isLetIn(rude.client);
    expect(
      (await admin(desk, `GET /players/${rude.id}`)).actions.map((each) => each.action),
    ).toEqual(['liftBan', 'ban']);
  });

  test('a ban of the address keeps out its guests and new players, and nobody elsewhere', async () => {
    const home = newAddress();
    const rude = await newPlayer(floor, 'Rude', home);
    const ban = await admin(desk, 'POST /bans', {
      playerId: rude.id,
      address: true,
      reason: 'Bots',
    });
    expect(ban).toMatchObject({ address: home['x-forwarded-for'], until: null });
    expect((await isRefused(clientWith(floor, undefined, home))).message).toBe(
      'You are banned for good: Bots',
    );
    expect(await call(floor, 'POST /api/players', {}, home)).toMatchObject({ status: 403 });
    await isRefused(clientWith(floor, rude.token, newAddress()));
    await isLetIn(clientWith(floor, undefined, newAddress()));
  });

  test('a kicked player or guest cannot come straight back', async () => {
    const player = await newPlayer(floor, 'Pest');
    for (const client of [player.client, clientWith(floor, undefined, newAddress())]) {
      const room = await entered(client.create('car_race'));
      await until(
        async () =>
          (await admin(desk, 'POST /kicks', { sessionId: room.sessionId })).status === 200,
      );
      expect(await until(() => room.closed)).toMatchObject({ code: 4403 });
      await expect(client.create('car_race')).rejects.toMatchObject({ code: 403 });
    }
  });

  test('renames a player in a race, who cannot change it back', async () => {
    const rude = await newPlayer(floor, 'Nastiest');
    const racer = await driving(rude.client.create('car_race'));
    await admin(desk, 'POST /renames', { playerId: rude.id, name: 'Kitten' });
    await until(() => carOf(racer).name === 'Kitten');
    expect(await rude.call('PATCH /api/me', { name: 'Nastiest' })).toMatchObject({ status: 403 });
    const served = await replayOf(floor, (await leaveAndStore(floor, rude, racer)).replayId);
    expect(served.includes('Nastiest')).toBe(false);
    expect(verifyReplay(served, GAMES).standings[0].name).toBe('Kitten');
  });

  test('hides an anonymous name in records, replays and rooms', async () => {
    const { client } = floor;
    await (await driving(client.create('car_race', { name: 'Vile' }))).leave();
    const released = () => floor.json('/api/leaderboards/distance');
    const { replayId } = await until(async () =>
      (await released()).find((row) => row.name === 'Vile'),
    );
    const racer = await entered(client.create('car_race', { name: 'Vile' }));
    expect(await admin(desk, 'POST /hidden-names', { name: ' Vile ' })).toMatchObject({
      records: 1,
    });
    await until(() => carOf(racer).name === 'Player');
    await racer.leave();
    expect(await released()).toContainEqual(expect.objectContaining({ name: 'Player', replayId }));
    expect(verifyReplay(await replayOf(floor, replayId), GAMES).standings[0].name).toBe('Player');
  });

  test('the filter holds at every way to a name', async () => {
    for (const name of ['xZorgx', 'sh1t', 'NPC 001', '\u2800']) {
      const player = await newPlayer(floor, name);
      expect(player.name).toBe('Player');
      expect(await player.call('PATCH /api/me', { name })).toMatchObject({ name: 'Player' });
      const room = await entered(floor.client.create('car_race', { name }));
      expect(carOf(room).name).toBe('Player');
      await room.leave();
    }
    const room = await entered(floor.client.create('car_race', { name: 'Scunthorpe' }));
    expect(carOf(room).name).toBe('Scunthorpe');
    room.say('name', 'Z O R G');
    await until(() => carOf(room).name === 'Player');
    await room.leave();
  });

  test('reports queue once each, and a removed record takes its reports with it', async () => {
    const [cheat, witness] = [await newPlayer(floor, 'Cheat'), await newPlayer(floor, 'Witness')];
    const { matchId } = await shortRun(floor, cheat);
    for (const report of [{ matchId, reason: 'Too fast' }, { matchId }, { playerId: cheat.id }]) {
      expect(await witness.call('POST /api/reports', report)).toMatchObject({ status: 201 });
    }
    expect(await witness.call('POST /api/reports', { matchId: '0'.repeat(16) })).toMatchObject({
      status: 404,
    });
    const reports = async () => (await admin(desk, 'GET /reports')).rows;
    expect(await reports()).toMatchObject([
      { matchId, playerId: cheat.id, reason: 'Too fast', reporterName: 'Witness' },
      { matchId: null, name: 'Cheat' },
    ]);
    expect(await admin(desk, `DELETE /records/${matchId}`)).toMatchObject({ status: 200 });
    expect(await board()).not.toContainEqual(expect.objectContaining({ playerId: cheat.id }));
    const [left] = await reports();
    await admin(desk, `DELETE /reports/${left.id}`);
    expect(await reports()).toEqual([]);
    expect((await admin(desk, 'GET /audit-log')).rows.slice(0, 2)).toMatchObject([
      { action: 'closeReport', playerId: cheat.id, address: '127.0.0.1' },
      { action: 'removeRecord', details: { matchId } },
    ]);
  });

  test('announces to players, spectators and the lobby', async () => {
    const player = await entered(floor.client.create('spacewar'));
    const watcher = await entered(floor.client.joinById(player.roomId, { spectate: true }));
    const text = '<i>Back at 5</i> 再開します';
    await admin(desk, 'POST /announcements', { text });
    for (const room of [player, watcher])
      expect(await messageOf(room, 'announcement')).toEqual({ text });
    expect(await floor.json('/api/online')).toMatchObject({ announcement: text });
  });

  const ID = '0123456789abcdef';
  const ACTIONS = ['kicks', 'renames', 'bans', 'wipes', 'hidden-names', 'announcements']
    .map((path) => `POST /admin/api/${path}`)
    .concat(['bans', 'records', 'reports'].map((path) => `DELETE /admin/api/${path}/${ID}`));

  test('everything needs the password, and no other site can set off an action', async () => {
    const pages = [
      '',
      '/api/fleet',
      '/api/bans',
      '/api/reports',
      '/api/audit-log',
      `/api/players/${ID}`,
    ];
    for (const request of [...ACTIONS, ...pages.map((path) => `GET /admin${path}`)]) {
      expect(await call(desk, request)).toMatchObject({ status: 401 });
    }
    const logged = await admin(desk, 'GET /audit-log');
    const sites = [
      { 'sec-fetch-site': 'cross-site' },
      { origin: 'http://other.example' },
      { origin: 'null' },
      { 'user-agent': 'Mozilla/5.0' },
    ];
    for (const request of ACTIONS) {
      for (const site of sites) {
        expect(await call(desk, request, { text: 'Hi' }, { ...ADMIN, ...site })).toMatchObject({
          status: 403,
        });
      }
    }
    expect(await admin(desk, 'GET /audit-log')).toEqual(logged);
    const { headers } = await fetch(`${desk.url}/admin`, {
      headers: { ...ADMIN, origin: 'http://other.example' },
    });
    expect(headers.get('content-security-policy')).toContain("frame-ancestors 'none'");
    expect(headers.get('access-control-allow-origin')).toBeNull();
  });

  test.each([
    ['POST /bans', { playerId: ID, reason: 'x' }, 404, /no such player/],
    ['POST /bans', { playerId: ID, reason: 'x', second: 60 }, 400, /"second"/],
    ['POST /bans', { playerId: ID, reason: 'x', seconds: -1 }, 400, /seconds/],
    ['POST /bans', { address: 'my house', reason: 'x' }, 400, /address/],
    ['POST /bans', { reason: 'x' }, 400, /"playerId" or an "address"/],
    ['POST /announcements', { text: ' \n' }, 400, /text: Empty/],
    ['POST /announcements', { text: 'x'.repeat(281) }, 400, /280/],
    ['POST /renames', { playerId: ID, name: 'zorg' }, 400, /filter/],
    ['POST /kicks', { sessionId: 'nobody' }, 404, /no such session/],
    [`DELETE /records/${ID}`, undefined, 404, /no such record/],
  ])('%s with %j is refused with its cause', async (request, body, status, message) => {
    expect(await admin(desk, request, body)).toMatchObject({
      status,
      message: expect.stringMatching(message),
    });
  });
});
