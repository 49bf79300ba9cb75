import { once } from 'node:events';
import { connect } from 'node:net';
import { addressKey } from '../../../server/guards/client-address.ts';
import { exchange, post } from '../../support/raw-client.ts';
import { entered } from '../../support/rooms.ts';
import { withServer } from '../../support/server.ts';
import { until } from '../../support/wait.ts';

const limitedTo = (limit, ...flags) => ({ flags: ['--ip-limit', String(limit), ...flags] });
const overLimit = (sentence) => ({ code: 429, message: expect.stringMatching(sentence) });
const times = (count, make) => Promise.all(Array.from({ length: count }, make));

test(
  'thirty pupils behind one address all load the page, play, change games and open private rooms',
  withServer({ env: { COINOP_IP_LIMIT: undefined } }, async ({ url, client }) => {
    await times(30, async () => {
      for (let file = 0; file < 40; file++) {
        const response = await fetch(url);
        await response.text();
        expect(response.status).toBe(200);
      }
      await expect(client.joinById('MISTYPED')).rejects.toMatchObject({ code: 4212 });
      for (const game of ['car_race', 'move_test'])
        await (await entered(client.joinOrCreate(game))).leave();
      await entered(client.create('car_race'));
    });
  }),
);

test(
  'connections and unused reservations count together, and are given back',
  withServer(limitedTo(4), async (server) => {
    const join = () => server.client.joinOrCreate('car_race');
    const players = await times(2, () => entered(join()));
    await times(2, () => post(server, 'joinOrCreate/car_race'));
    await expect(join()).rejects.toMatchObject(
      overLimit(/4 connections per address \(--ip-limit\)/),
    );
    await players[0].leave();
    expect((await join()).roomId).toBe(players[1].roomId);
  }),
);

test(
  'private rooms per address',
  withServer(limitedTo(4), async ({ client }) => {
    const create = () => entered(client.create('car_race'));
    const [first] = await times(2, create);
    await expect(create()).rejects.toMatchObject(overLimit(/2 private rooms/));
    await first.leave();
    expect((await create()).closed).toBeUndefined();
  }),
);

test(
  'joins a second',
  withServer(limitedTo(2), async (server) => {
    const reasons = [];
    for (let count = 0; count < 30; count++)
      reasons.push((await post(server, 'join/car_race')).reason);
    expect(reasons.slice(0, 8)).toEqual(Array(8).fill('no_open_room'));
    expect(reasons).toContain('join_rate');
  }),
);

test(
  'after too many wrong codes even a right one is refused, but a reconnection is not',
  withServer(limitedTo(4), async ({ client }) => {
    const host = await entered(client.create('car_race'));
    await times(4, (_, n) =>
      expect(client.joinById(`AAAAAAA${n}`)).rejects.toMatchObject({ code: 4212 }),
    );
    await expect(client.joinById(host.roomId)).rejects.toMatchObject(overLimit(/wrong room codes/));
    expect((await client.reconnect(host.reconnectionToken)).sessionId).toBe(host.sessionId);
  }),
);

test(
  'requests a second',
  withServer(limitedTo(1), async ({ json }) => {
    const { message } = await until(async () => {
      const reply = await json('/api/rooms');
      return reply.error && reply;
    });
    expect(message).toMatch(/4 requests a second/);
  }),
);

test(
  'sockets per address',
  withServer(limitedTo(1), async (server) => {
    const idle = Array.from({ length: 8 }, () =>
      connect(server.port, '127.0.0.1').on('error', () => {}),
    );
    await Promise.all(idle.map((socket) => once(socket, 'connect')));
    expect(await exchange(server, '')).toMatch(/^HTTP\/1.1 429.*8 sockets per address/s);
    for (const socket of idle) socket.destroy();
  }),
);

describe('forwarded addresses', () => {
  async function statusesFrom(server, ...forwarded) {
    const statuses = [];
    for (const address of forwarded) {
      const headers = { 'x-forwarded-for': address, 'x-real-ip': address };
      statuses.push((await post(server, 'joinOrCreate/car_race', {}, headers)).status);
    }
    return statuses;
  }

  test(
    'are ignored by default',
    withServer(limitedTo(1), async (server) => {
      expect(await statusesFrom(server, '192.0.2.1', '192.0.2.2')).toEqual([200, 429]);
    }),
  );

  test(
    "are believed with --trust-proxy, but only the proxy's own entry",
    withServer(limitedTo(1, '--trust-proxy'), async (server) => {
      const chains = ['192.0.2.1', '192.0.2.2', '192.0.2.3, 192.0.2.1'];
      expect(await statusesFrom(server, ...chains)).toEqual([200, 200, 429]);
    }),
  );
});

test.each([
  ['::ffff:192.0.2.1', '192.0.2.1'],
  ['2001:db8:0:7:1:2:3:4', '2001:db8:0:7::/64'],
  ['2001:DB8:0:7::9', '2001:db8:0:7::/64'],
  ['<script>', 'unknown'],
])('%s counts as %s', (ip, key) => expect(addressKey(ip)).toBe(key));
