import { once } from 'node:events';
import { connect } from 'node:net';
import { Client } from 'colyseus.js';
import { addressLimits } from '../../../server/guards/address-limits.ts';
import { addressKey } from '../../../server/guards/client-address.ts';
import { exchange, post } from '../../support/raw-client.ts';
import { entered } from '../../support/rooms.ts';
import { startServer, withServer } from '../../support/server.ts';
import { until } from '../../support/wait.ts';

const overLimit = (sentence) => ({ code: 429, message: expect.stringMatching(sentence) });
const times = (count, make) => Promise.all(Array.from({ length: count }, make));
/** A place is given back a little after its player has left. */
const onceAllowed = (join) => until(() => entered(join()).catch(() => {}));

test(
  'thirty pupils behind one address all load the page, play, change games and open private rooms',
  withServer({ env: { COINOP_IP_LIMIT: undefined } }, async ({ url, client }) => {
    await times(30, async () => {
      for (let file = 0; file < 40; file++) {
        const response = await fetch(url);
        await response.text();
        expect(response.status).toBe(200);
      }
      for (let tries = 0; tries < 3; tries++) {
        await expect(client.joinById('MISTYPED')).rejects.toMatchObject({ code: 4212 });
      }
      for (const game of ['car_race', 'move_test'])
        await (await entered(client.joinOrCreate(game))).leave();
      await entered(client.create('car_race'));
    });
  }),
  180_000,
);

describe('behind a proxy, with --ip-limit 4', () => {
  let server;
  beforeAll(
    async () => (server = await startServer({ flags: ['--ip-limit', '4', '--trust-proxy'] })),
  );
  afterAll(() => server.stop());

  let addresses = 0;
  /** Someone at an address that no other test uses. */
  function visitor(address = `192.0.2.${++addresses}`) {
    const headers = { 'x-forwarded-for': address };
    return {
      client: new Client(server.url, { headers }),
      post: (path) => post(server, path, {}, headers),
      get: async (path) => (await fetch(server.url + path, { headers })).json(),
    };
  }
  /** Allowances refill, so there is no telling which try will be the first too many. */
  const refusedFor = (reason, ask) =>
    until(async () => (await times(16, ask)).find((reply) => reply.reason === reason));

  test('connections and unused reservations count together, and are given back', async () => {
    const { client, post } = visitor();
    const join = () => client.joinOrCreate('car_race');
    const players = await times(2, () => entered(join()));
    await times(2, () => post('joinOrCreate/car_race'));
    await expect(join()).rejects.toMatchObject(
      overLimit(/4 connections per address \(--ip-limit\)/),
    );
    await players[0].leave();
    expect((await onceAllowed(join)).roomId).toBe(players[1].roomId);
  });

  test('private rooms per address', async () => {
    const create = ({ client }) => client.create('car_race');
    const host = visitor();
    const [first] = await times(2, () => entered(create(host)));
    await expect(create(host)).rejects.toMatchObject(overLimit(/2 private rooms/));
    await first.leave();
    expect((await onceAllowed(() => create(host))).roomId).not.toBe(first.roomId);
  });

  test("one address has only its share of a public room's spectators", async () => {
    const [{ client }, other] = [visitor(), visitor().client];
    const watch = (from, { roomId }) => entered(from.joinById(roomId, { spectate: true }));
    const room = await entered(other.joinOrCreate('move_test'));
    await watch(client, room);
    await expect(watch(client, room)).rejects.toMatchObject(overLimit(/1 spectators per address/));
    await watch(other, room);

    const own = await entered(client.create('move_test'));
    await times(2, () => watch(client, own));
  });

  test('joins a second', async () => {
    const { post } = visitor();
    const first = await times(16, () => post('join/spacewar'));
    expect(first.map((reply) => reply.reason)).toEqual(Array(16).fill('no_open_room'));
    const { message } = await refusedFor('join_rate', () => post('join/spacewar'));
    expect(message).toMatch(/2 joins a second/);
  });

  test('wrong codes a minute, which cost nobody a reconnection', async () => {
    const { client, get } = visitor();
    const host = await entered(client.create('car_race'));
    let guesses = 0;
    const refusal = await refusedFor('wrong_guesses', () => get(`/api/rooms/${guesses++}`));
    expect(refusal.error).toBe('too_many_requests');
    expect((await client.reconnect(host.reconnectionToken)).sessionId).toBe(host.sessionId);
  });

  test('requests a second', async () => {
    const { get } = visitor();
    const { message } = await refusedFor('request_rate', () => get('/api/online'));
    expect(message).toMatch(/16 requests a second/);
  });

  test("only the proxy's own entry counts, with or without a port", async () => {
    const create = (forwarded) => visitor(forwarded).client.create('move_test');
    await entered(create('198.51.100.1:50001'));
    await entered(create('198.51.100.1:50002'));
    await expect(create('198.51.100.3, 198.51.100.1')).rejects.toMatchObject({ code: 429 });
    await entered(create('198.51.100.2:50003'));
  });
});

describe('with no proxy', () => {
  test(
    'sockets are counted, and a forwarded address is ignored',
    withServer({ flags: ['--ip-limit', '1'] }, async (server) => {
      const from = (address) => ({ 'x-forwarded-for': address, 'x-real-ip': address });
      await entered(new Client(server.url, { headers: from('192.0.2.1') }).create('move_test'));
      const second = await post(server, 'create/move_test', {}, from('192.0.2.2'));
      expect(second.reason).toBe('address_limit');

      const idle = Array.from({ length: 8 }, () =>
        connect(server.port, '127.0.0.1').on('error', () => {}),
      );
      await Promise.all(idle.map((socket) => once(socket, 'connect')));
      expect(await exchange(server, '')).toMatch(/^HTTP\/1.1 429.*8 sockets per address/s);
      for (const socket of idle) socket.destroy();
    }),
  );
});

test('an address may have at most half the places for spectators, unless limits are off', () => {
  const shares = [0, 4, 64, 1000].map((ipLimit) => addressLimits(ipLimit).spectators);
  expect(shares).toEqual([Infinity, 1, 16, 16]);
});

test.each([
  ['::ffff:192.0.2.1', '192.0.2.1'],
  ['192.0.2.1:50123', '192.0.2.1'],
  ['[::ffff:192.0.2.1]:443', '192.0.2.1'],
  ['2001:db8:0:7:1:2:3:4', '2001:db8:0:7::/64'],
  ['2001:DB8:0:7::9', '2001:db8:0:7::/64'],
  ['[2001:db8:0:7::9]:50123', '2001:db8:0:7::/64'],
  ['[2001:db8:0:7::9]', '2001:db8:0:7::/64'],
  ['<script>', 'unknown'],
])('%s counts as %s', (ip, key) => expect(addressKey(ip)).toBe(key));
