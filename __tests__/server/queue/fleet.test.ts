import { withFleet } from '../../support/fleet.ts';
import { metricsOf } from '../../support/operator.ts';
import { newPlayer } from '../../support/players.ts';
import { describeWith } from '../../support/programs.ts';
import { seated, ticketOf, waitingIn } from '../../support/queue.ts';
import { messageOf } from '../../support/rooms.ts';
import { until } from '../../support/wait.ts';

describeWith('redis')('the queue of a fleet', () => {
  test(
    'is one pool, has parties on any process, and outlives the process that pairs',
    withFleet([], async (a, b) => {
      const [ada, bo] = [await newPlayer(a, 'Ada'), await newPlayer(b, 'Bo')];
      const tickets = [await ticketOf(ada, 'spacewar'), await ticketOf(bo, 'spacewar')];
      const rooms = await Promise.all([seated(ada, tickets[0]), seated(bo, tickets[1])]);
      expect(rooms[0].roomId).toBe(rooms[1].roomId);

      const party = await waitingIn(ada.client.create('party', { game: 'grand_prix' }));
      const member = await until(() => waitingIn(bo.client.joinById(party.roomId)).catch(() => {}));
      expect(member.view().members).toMatchObject([{ name: 'Ada' }, { name: 'Bo' }]);

      const [pairer, other] = await until(async () => {
        const pairs = (await Promise.all([a, b].map(metricsOf))).map((m) => m.coinop_queue_pairing);
        return pairs[0] !== pairs[1] && (pairs[0] ? [a, b] : [b, a]);
      });
      const [cy, di] = [await newPlayer(other, 'Cy'), await newPlayer(other, 'Di')];
      const patient = await ticketOf(cy, 'paddle_duel');
      await messageOf(patient, 'searching');
      pairer.process.kill('SIGKILL');
      await pairer.exited;
      const late = await ticketOf(di, 'paddle_duel');
      const duel = await Promise.all([seated(cy, patient), seated(di, late)]);
      await until(() => duel.every((room) => room.state.phase === 'playing'));
      await until(() => patient.view().status === 'idle');
      expect([patient, late].map((ticket) => ticket.received('seat').length)).toEqual([1, 1]);
    }),
  );
});
