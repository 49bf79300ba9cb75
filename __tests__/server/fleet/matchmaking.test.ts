import { CloseCode } from '../../../schema/messages.ts';
import {
  closeAsOperator,
  definiteAnswer,
  untilOnlyKept,
  untilStored,
} from '../../support/codes.ts';
import { united, withFleet } from '../../support/fleet.ts';
import { asAdmin, metricsOf } from '../../support/operator.ts';
import { describeWith } from '../../support/programs.ts';
import { post } from '../../support/raw-client.ts';
import { carOf, entered } from '../../support/rooms.ts';
import { until } from '../../support/wait.ts';

// The concurrent tests take turns at starting, and the wait counts against each.
jest.setTimeout(180_000);

const many = (count, join) =>
  Promise.all(Array.from({ length: count }, (_, index) => entered(join(index))));
const racesOn = async (server) => (await metricsOf(server))['coinop_rooms{game="car_race"}'];

async function keptCodeOpensOnce(a, b, fleet) {
  let guests = [await entered(a.client.create('move_test'))];
  const [{ roomId }] = guests;
  await untilStored(fleet, roomId);
  for (let round = 0; round < 5; round++) {
    await Promise.all(guests.map((guest) => guest.leave()));
    for (const server of [a, b]) await untilOnlyKept(server, roomId);
    guests = await many(8, (index) => [a, b][index % 2].client.joinById(roomId));
    await until(() => guests.every((guest) => guest.state.walkers.size === 8));
  }
  const [host, other] = fleet.hostOf(guests[0]) === a ? [a, b] : [b, a];
  await closeAsOperator(other, roomId);
  await until(() => guests[0].closed);
  await untilStored(fleet, roomId, false);
  for (const server of [other, host]) {
    expect((await definiteAnswer(server, `joinById/${roomId}`)).reason).toBe('unknown_room');
  }
}

describeWith('redis')('two processes on one Redis', () => {
  test(
    '50 simultaneous joins make 8 rooms, 4 on each, and duellists who arrive together meet',
    withFleet([], async (a, b) => {
      const racers = await many(50, (index) => [a, b][index % 2].client.joinOrCreate('car_race'));
      expect(new Set(racers.map((racer) => racer.roomId)).size).toBe(8);
      expect([await racesOn(a), await racesOn(b)]).toEqual([4, 4]);
      for (const server of [a, b]) {
        await until(async () => (await server.json('/api/online')).players === 50);
        const rooms = await until(async () => {
          const listed = await server.json('/api/rooms');
          return listed.length === 8 && listed;
        });
        expect(rooms.map((room) => room.players).sort()).toEqual([1, ...Array(7).fill(7)]);
      }

      for (let pair = 0; pair < 10; pair++) {
        const [one, other] = await many(2, (index) =>
          [a, b][index].client.joinOrCreate('paddle_duel'),
        );
        expect(one.roomId).toBe(other.roomId);
      }
    }),
  );

  test.concurrent(
    'codes, kept too, redirects, spectating, reconnection and the monitor reach the other process',
    withFleet([], async (a, b, fleet) => {
      const owner = await entered(a.client.create('car_race', { name: 'Owner' }));
      const { roomId } = owner;
      expect(fleet.hostOf(owner)).toBe(a);
      const [guest] = await many(6, () => b.client.joinById(` ${roomId.toLowerCase()} `));
      expect(guest.roomId).toBe(roomId);

      const eighth = await entered(b.client.joinById(roomId));
      expect(eighth.roomId).not.toBe(roomId);
      await until(async () => (await a.json('/api/rooms')).length > 0);
      expect(await a.json('/api/rooms')).toMatchObject([{ roomId: eighth.roomId }]);
      const spectator = await entered(b.client.joinById(roomId, { spectate: true }));
      expect([spectator.roomId, carOf(spectator)]).toEqual([roomId, undefined]);

      owner.drop();
      const back = await entered(b.client.reconnect(owner.reconnectionToken));
      expect(carOf(back, owner.sessionId).name).toBe('Owner');
      await expect(b.client.reconnect(`${roomId}:wrong`)).rejects.toMatchObject({ code: 4214 });
      expect((await definiteAnswer(b, 'joinById/AAAAAAAA')).code).toBe(4212);

      const monitor = async (path) => (await asAdmin(`${b.url}/monitor/api${path}`)).json();
      expect((await monitor('')).rooms).toHaveLength(2);
      expect((await monitor(`/room?roomId=${roomId}`)).state.track).toBe(back.state.track);
      await monitor(`/room/call?roomId=${roomId}&method=disconnect&args=[]`);
      expect(await until(() => back.closed)).toMatchObject({ code: CloseCode.ROOM_CLOSED });

      await keptCodeOpensOnce(a, b, fleet);
    }),
  );

  test.concurrent(
    'rooms go to the least loaded process, and 503 comes only when none has capacity',
    withFleet(['--max-rooms', '3'], async (a, b, fleet) => {
      const owners = [];
      while (owners.length < 4) owners.push(await entered(a.client.create('car_race')));
      expect([await racesOn(a), await racesOn(b)]).toEqual([2, 2]);
      await many(2, () => b.client.create('car_race'));
      for (const server of [a, b]) {
        expect((await post(server, 'joinOrCreate/car_race')).reason).toBe('server_full');
      }

      await owners.find((owner) => fleet.hostOf(owner) === b).leave();
      const newcomer = await until(() =>
        entered(a.client.joinOrCreate('car_race')).catch(() => {}),
      );
      expect(fleet.hostOf(newcomer)).toBe(b);
    }),
  );

  test.concurrent(
    'a draining process gets no new players, takes its own back, and leaves nothing in Redis',
    withFleet(['--drain-seconds', '3600', '--max-rooms', '1'], async (a, b, fleet) => {
      const racer = await entered(a.client.joinOrCreate('car_race'));
      // Its one room, so that the racer's has nowhere to move.
      await entered(b.client.joinOrCreate('move_test'));
      a.process.kill('SIGTERM');
      await until(() => racer.received('draining').length > 0);
      const newcomers = await many(15, () => b.client.joinOrCreate('move_test'));
      expect(newcomers.map(fleet.hostOf).every((host) => host === b)).toBe(true);
      for (const spectate of [false, true]) {
        const refusal = await definiteAnswer(b, `joinById/${racer.roomId}`, { spectate });
        expect(refusal).toMatchObject({ status: 503, reason: 'draining' });
      }

      racer.drop();
      const back = await entered(b.client.reconnect(racer.reconnectionToken));
      await back.leave();
      expect(await a.exited).toBe(0);
      await united(b);
      b.process.kill('SIGINT');
      expect(await b.exited).toBe(0);
      await until(async () => (await fleet.redis.command('KEYS', '*')).length === 0);
    }),
  );
});
