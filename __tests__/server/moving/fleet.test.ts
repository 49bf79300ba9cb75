import { CloseCode, MOVED_CODE } from '../../../schema/messages.ts';
import { withFleet } from '../../support/fleet.ts';
import { expectOneWholeRun, followed, racesOn } from '../../support/moving.ts';
import { driving, metricsOf } from '../../support/operator.ts';
import { admin, newPlayer } from '../../support/players.ts';
import { describeWith } from '../../support/programs.ts';
import { seated, ticketOf, waitingIn } from '../../support/queue.ts';
import { carOf, entered, messageOf } from '../../support/rooms.ts';
import { until } from '../../support/wait.ts';

const listingOf = async (fleet, { roomId }) =>
  JSON.parse(await fleet.redis.command('HGET', 'roomcaches', roomId));

// The tests take turns to start their processes.
jest.setTimeout(180_000);

describeWith('redis')('in a fleet', () => {
  test.concurrent(
    'SIGTERM moves a room, a party and a ticket, whose clients follow by reconnecting',
    withFleet([], async (a, b, fleet) => {
      const racer = await driving(a.client.create('car_race'));
      const [giver, taker] = fleet.hostOf(racer) === a ? [a, b] : [b, a];
      const watcher = await entered(a.client.joinById(racer.roomId, { spectate: true }));
      const [ada, bo, cy] = await Promise.all([...'abc'].map((name) => newPlayer(giver, name)));
      const leader = await waitingIn(ada.client.create('party', { game: 'grand_prix' }));
      const member = await waitingIn(bo.client.joinById(leader.roomId));
      const ticket = await ticketOf(cy, 'spacewar');
      await until(() => ticket.received('searching').at(-1)?.waitedSeconds >= 2);

      giver.process.kill('SIGTERM');
      const [back, watching, ...waiting] = await Promise.all([
        ...[racer, watcher].map((each) => followed(each, taker)),
        ...[leader, member, ticket].map((each) => followed(each, taker, waitingIn)),
      ]);
      expect([back.roomId, back.sessionId]).toEqual([racer.roomId, racer.sessionId]);
      expect([racer.received('draining'), racer.received('run_over')]).toEqual([[], []]);
      expect(carOf(watching, racer.sessionId)).toMatchObject({ drops: 0, away: false });
      expect(await giver.exited).toBe(0);
      expect(await listingOf(fleet, racer)).toMatchObject({ version: 1, private: true });

      expect(waiting[1].view()).toMatchObject({ leader: leader.sessionId, game: 'grand_prix' });
      expect((await messageOf(waiting[2], 'searching')).waitedSeconds).toBeGreaterThanOrEqual(3);
      const rival = await newPlayer(taker, 'd');
      await seated(rival, await ticketOf(rival, 'spacewar'));
      await messageOf(waiting[2], 'seat');
      await expectOneWholeRun(taker, back);
    }),
  );

  test.concurrent(
    'an operator moves one room, empties a process, and refills it',
    withFleet([], async (a, b, fleet) => {
      const racer = await driving(a.client.create('car_race'));
      const [first, second] = fleet.hostOf(racer) === a ? [a, b] : [b, a];
      const roomId = ` ${racer.roomId.toLowerCase()}`;
      expect(await admin(second, 'POST /moves', { roomId })).toMatchObject({ status: 202 });
      const moved = await followed(racer, first);
      expect(fleet.hostOf(moved)).toBe(second);

      const { processId } = await listingOf(fleet, racer);
      expect(await admin(first, 'POST /emptied', { processId })).toMatchObject({ status: 202 });
      const back = await followed(moved, second);
      const other = await entered(second.client.create('car_race'));
      expect([back, other].map(fleet.hostOf)).toEqual([first, first]);
      const { rows } = await admin(first, 'GET /fleet');
      expect(rows.find((each) => each.processId === processId).status).toBe('emptied');
      const last = { processId: rows.find((each) => each.processId !== processId).processId };
      expect(await admin(first, 'POST /emptied', last)).toMatchObject({ status: 409 });
      expect(await admin(first, 'POST /moves', { roomId })).toMatchObject({ status: 409 });
      expect(await admin(first, 'POST /moves', { roomId: 'NONE' })).toMatchObject({ status: 404 });

      await admin(first, `DELETE /emptied/${processId}`);
      expect(fleet.hostOf(await entered(second.client.create('move_test')))).toBe(second);
      const { rows: log } = await admin(first, 'GET /audit-log');
      expect(log.map(({ action }) => action)).toEqual([
        'refillProcess',
        'emptyProcess',
        'moveRoom',
      ]);
      expect((await metricsOf(first))['coinop_room_closings_total{cause="moved"}']).toBe(1);
      await expectOneWholeRun(first, back);
    }),
  );

  test.concurrent(
    'an owner that finds a higher version lets go, and neither stores nor unlists anything',
    withFleet([], async (a, _b, fleet) => {
      const racer = await driving(a.client.create('car_race'));
      const owner = fleet.hostOf(racer);
      const own = await listingOf(fleet, racer);
      // Signed far ahead, so that nobody sweeps up after it.
      const entry = { rooms: 1, hasCapacity: false, signedAtMs: Date.now() + 3_600_000 };
      await fleet.redis.command('HSET', 'coinop:processes', 'next', JSON.stringify(entry));
      const newer = { ...own, processId: 'next', version: 2 };
      await fleet.redis.command('HSET', 'roomcaches', racer.roomId, JSON.stringify(newer));
      expect(await until(() => racer.closed)).toMatchObject({ code: MOVED_CODE });
      await until(async () => (await racesOn(owner)) === 0);
      expect(await listingOf(fleet, racer)).toEqual(newer);
      expect(await a.json('/api/leaderboards/distance')).toEqual([]);
    }),
  );

  test.concurrent(
    'rooms spread over the processes with space, and one that has no place drains',
    withFleet(['--max-rooms', '3', '--drain-seconds', '1'], async (a, b, fleet) => {
      const racers = [];
      while (racers.length < 5) racers.push(await driving(a.client.create('car_race')));
      const [giver, taker] = (await racesOn(a)) === 3 ? [a, b] : [b, a];
      const third = await fleet.add(['--max-rooms', '1']);
      const leaving = racers.filter((racer) => fleet.hostOf(racer) === giver);
      giver.process.kill('SIGTERM');
      expect(await giver.exited).toBe(0);
      const codes = leaving.map(({ closed }) => closed.code).sort();
      expect(codes).toEqual([MOVED_CODE, MOVED_CODE, CloseCode.SERVER_STOPPING]);
      expect(await Promise.all([taker, third].map(racesOn))).toEqual([3, 1]);
      expect(await taker.json('/api/leaderboards/distance')).toHaveLength(1);
    }),
  );

  test.concurrent(
    'what is parked beside a full process is not said to have closed',
    withFleet(['--max-rooms', '1', '--park-seconds', '600'], async (a, b, fleet) => {
      const racer = await driving(a.client.create('car_race'));
      await driving(a.client.create('car_race'));
      const [giver, other] = fleet.hostOf(racer) === a ? [a, b] : [b, a];
      giver.process.kill('SIGTERM');
      expect(await giver.exited).toBe(0);
      const early = other.client.reconnect(racer.reconnectionToken);
      await expect(early).rejects.toMatchObject({ code: 503 });
      const next = await fleet.add();
      expect(fleet.hostOf(await followed(racer, other))).toBe(next);
      expect(await fleet.redis.command('KEYS', 'coinop:parked:*')).toEqual([]);
    }),
  );
});
