import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { Client } from 'colyseus.js';
import { NEW_RATING, rate } from '../../../server/ratings.ts';
import { CloseCode } from '../../../schema/messages.ts';
import { metricsOf } from '../../support/operator.ts';
import { admin, newPlayer } from '../../support/players.ts';
import { seated, ticketOf, waitingIn } from '../../support/queue.ts';
import { entered, messageOf } from '../../support/rooms.ts';
import { CLI, startServer, withServer } from '../../support/server.ts';
import { until } from '../../support/wait.ts';

// Concurrent tests share this server, so each pool belongs to one of them.
const starting = startServer();
afterAll(async () => (await starting).stop());

const players = (server, ...names) => Promise.all(names.map((name) => newPlayer(server, name)));
const namesIn = (party) => party.view().members.map(({ name }) => name);

async function partyOf([leader, ...others], options) {
  const party = [await waitingIn(leader.client.create('party', options))];
  const typed = party[0].roomId.toLowerCase();
  for (const other of others) party.push(await waitingIn(other.client.joinById(typed)));
  await until(() => party.every((member) => namesIn(member).length === party.length));
  return party;
}

test.concurrent('two players meet, one leaves, and the result is rated once', async () => {
  const server = await starting;
  const pair = await players(server, 'Ada', 'Bo');
  // Asking to be unranked must be no way to hide a defeat.
  const tickets = await Promise.all(
    pair.map((player) => ticketOf(player, ' Paddle Duel', { ranked: false })),
  );
  const [winner, loser] = await Promise.all(pair.map((each, at) => seated(each, tickets[at])));
  expect(winner.roomId).toBe(loser.roomId);
  await until(() => winner.state.phase === 'playing');
  await loser.leave();

  const saved = () => [...winner.received('match_over'), ...winner.received('match_saved')];
  const result = await until(() => saved().find((each) => each.saved));
  const expected = rate([NEW_RATING, NEW_RATING], [1, 2]);
  const rating = { before: 1500, after: expect.closeTo(expected[0].rating, 5) };
  expect(result).toMatchObject({ place: 1, rating, provisional: true });
  for (const [at, { id }] of pair.entries()) {
    const { rating, deviation } = expected[at];
    expect((await server.json(`/api/players/${id}`)).ratings).toEqual({
      paddle_duel: {
        rating: expect.closeTo(rating, 5),
        deviation: expect.closeTo(deviation, 1),
        matches: 1,
      },
    });
  }
  expect(await server.json('/api/boards/paddle_duel/rating')).toEqual([]);
  expect(await metricsOf(server)).toMatchObject({
    'coinop_queue_gap_points_count{game="paddle_duel"}': 1,
    'coinop_queue_tickets{game="paddle_duel"}': 0,
  });
  await until(() => tickets[0].view().status === 'idle');
  expect(tickets[0].received('seat')).toHaveLength(1);
});

test.concurrent(
  'when one leaves before the start, the other waits on from where they were',
  async () => {
    const server = await starting;
    const [ada, bo, cy] = await players(server, 'Ada', 'Bo', 'Cy');
    const patient = await ticketOf(ada, 'spacewar');
    await until(() => patient.received('searching').at(-1)?.waitedSeconds >= 3);
    expect(patient.received('searching').at(-1)).toMatchObject({
      players: 1,
      estimateSeconds: null,
    });
    const fickle = await ticketOf(bo, 'spacewar');
    await (await seated(bo, fickle)).leave();
    expect(await messageOf(fickle, 'refused')).toMatchObject({ reason: 'missed' });
    await messageOf(patient, 'seat');
    const told = patient.received('searching').length;
    const next = await until(() => patient.received('searching')[told]);
    expect(next.waitedSeconds).toBeGreaterThanOrEqual(3);

    const late = await ticketOf(cy, 'spacewar');
    const rooms = await Promise.all([seated(ada, patient, 1), seated(cy, late)]);
    expect(rooms[0].roomId).toBe(rooms[1].roomId);
    expect((await server.json(`/api/players/${bo.id}`)).ratings).toEqual({});
  },
);

test.concurrent('bad searches are refused, and say why', async () => {
  const server = await starting;
  const { client } = await newPlayer(server, 'Ada');
  const refusal = (who, options) => who.joinOrCreate('queue', options).catch((error) => error);
  for (const [who, options, code, words] of [
    [server.client, { game: 'spacewar' }, 401, 'needs every player’s token'],
    [client, {}, 400, '"game" must be'],
    [client, { game: 'chess' }, 4210, 'Try car_race'],
    [client, { game: 'car_race' }, 400, 'car_race has no ratings'],
    [client, { game: 'spacewar', rated: 'yes' }, 400, 'true or false'],
    [client, { game: 'spacewar', spectate: true }, 400, 'no game to watch'],
  ]) {
    expect(await refusal(who, options)).toMatchObject({
      code,
      message: expect.stringContaining(words),
    });
  }
  const party = await waitingIn(client.create('party', { game: 'spacewar' }));
  party.say('choose', '{');
  expect(await messageOf(party, 'refused')).toMatchObject({ reason: 'bad_options' });
  party.say('dance');
  expect(await until(() => party.closed)).toMatchObject({ code: CloseCode.BAD_FRAME });
});

test.concurrent(
  'a party is seated whole, match after match, and is told when it is too big',
  async () => {
    const server = await starting;
    const strangers = [];
    while (strangers.length < 5)
      strangers.push(await entered(server.client.joinOrCreate('car_race')));
    const friends = await players(server, 'Ada', 'Bo', 'Cy');
    const party = await partyOf(friends, { game: 'spacewar' });
    expect(await server.json(`/api/rooms/${party[0].roomId}`)).toMatchObject({
      game: 'party',
      players: 3,
    });
    party[1].say('ready');
    expect(await messageOf(party[1], 'refused')).toMatchObject({ reason: 'not_leader' });
    party[0].send('ready');
    expect(await messageOf(party[2], 'refused')).toEqual({
      reason: 'too_big',
      message: 'spacewar seats 2, and this party has 3.',
    });

    for (const [nth, game] of ['car_race', 'move_test'].entries()) {
      party[0].say('choose', JSON.stringify({ game }));
      party[0].say('ready');
      const rooms = await Promise.all(friends.map((each, at) => seated(each, party[at], nth)));
      expect(new Set(rooms.map(({ name, roomId }) => `${name} ${roomId}`)).size).toBe(1);
      expect(rooms[0].roomId).not.toBe(strangers[0].roomId);
    }
  },
);

test.concurrent(
  'a party outlasts a reload and its leader, and a change withdraws its ticket',
  async () => {
    const server = await starting;
    const [ada, bo, cy] = await players(server, 'Ada', 'Bo', 'Cy');
    const [leader, member] = await partyOf([ada, bo], { game: 'spacewar', rated: false });
    leader.drop();
    await until(() => member.view().members[0].away);
    const back = await waitingIn(ada.client.reconnect(leader.reconnectionToken));
    const again = await waitingIn(ada.client.joinById(leader.roomId));
    expect(await until(() => back.closed)).toMatchObject({ code: CloseCode.REPLACED });
    await until(() => member.view().leader === again.sessionId);
    expect(namesIn(member)).toEqual(['Ada', 'Bo']);

    await again.leave();
    await until(() => member.view().leader === member.sessionId);
    member.say('ready');
    await until(() => member.view().status === 'searching');
    member.say('ready');
    await until(() => member.view().status === 'idle');
    member.say('ready');
    await until(() => member.view().status === 'searching');
    const newcomer = await waitingIn(cy.client.joinById(member.roomId));
    expect(await messageOf(member, 'refused')).toMatchObject({ reason: 'members_changed' });
    expect(newcomer.view()).toMatchObject({ status: 'idle', rated: false });

    await Promise.all([member.leave(), newcomer.leave()]);
    await expect(ada.client.joinById(member.roomId)).rejects.toMatchObject({ code: 4212 });
  },
);

test.concurrent(
  'tickets take no room, wait out a full server, hear the operator, and end with the server',
  withServer({ flags: ['--max-rooms', '1'] }, async (server) => {
    const [ada, bo, cy] = await players(server, 'Ada', 'Bo', 'Cy');
    const first = await ticketOf(ada, 'spacewar');
    const blocker = await entered(server.client.create('move_test'));
    const second = await ticketOf(ada, 'paddle_duel');
    expect(await until(() => first.closed)).toMatchObject({ code: CloseCode.REPLACED });
    const rival = await ticketOf(bo, 'paddle_duel');
    await until(() => rival.received('searching').at(-1)?.isServerFull);
    await blocker.leave();
    await Promise.all([second, rival].map((ticket) => messageOf(ticket, 'seat')));

    const banned = await ticketOf(cy, 'spacewar');
    await admin(server, 'POST /announcements', { text: 'Hello' });
    expect(await messageOf(banned, 'announcement')).toEqual({ text: 'Hello' });
    await admin(server, 'POST /bans', { playerId: cy.id, reason: 'Rude' });
    expect(await until(() => banned.closed)).toMatchObject({ code: CloseCode.KICKED });
    expect(banned.received('banned')).toMatchObject([{ reason: 'Rude' }]);

    const guest = await ticketOf({ client: new Client(server.url) }, 'spacewar', { rated: false });
    server.process.kill('SIGINT');
    expect(await until(() => guest.closed)).toMatchObject({ code: CloseCode.SERVER_STOPPING });
    expect(await server.exited).toBe(0);
  }),
);

test.concurrent(
  'an address has only so many tickets, and starts only so many searches',
  withServer({ flags: ['--ip-limit', '2'] }, async (server) => {
    const party = await waitingIn(server.client.create('party', { game: 'move_test' }));
    await ticketOf(server, 'spacewar', { rated: false });
    const third = server.client.create('party', { game: 'move_test' });
    await expect(third).rejects.toMatchObject({ code: 429 });
    party.say('choose', JSON.stringify({ game: 'paddle_duel', rated: false }));
    for (let presses = 0; presses < 100; presses++) party.say('ready');
    expect(await messageOf(party, 'refused')).toMatchObject({ reason: 'join_rate' });
  }),
);

test.concurrent(
  'the load test finds its matches through the queue',
  withServer({}, async (server) => {
    const flags = '--room spacewar --queue --ranked --numClients 4 --duration 60 --json'.split(' ');
    const child = spawn(process.execPath, [CLI, 'loadtest', '--endpoint', server.url, ...flags]);
    let [output, progress] = ['', ''];
    child.stdout.on('data', (chunk) => (output += chunk));
    child.stderr.on('data', (chunk) => (progress += chunk));
    const exited = once(child, 'close');
    await until(() => progress.includes('4 of 4 bots playing')).finally(() => child.kill('SIGINT'));
    await exited;
    const report = JSON.parse(output);
    expect(report).toMatchObject({ playing: 4, rooms: 2, refusals: [] });
    expect(report.queueWaitMs.p50).toBeGreaterThan(0);
    expect((await metricsOf(server))['coinop_queue_gap_points_count{game="spacewar"}']).toBe(2);
  }),
);
