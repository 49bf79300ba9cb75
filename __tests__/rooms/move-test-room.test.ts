import { Button } from '../../engine/buttons.ts';
import { entered } from '../support/rooms.ts';
import { withServer } from '../support/server.ts';
import { until } from '../support/wait.ts';

test(
  'walkers see each other walk and leave, and the seventeenth gets a new room',
  withServer({}, async ({ client }) => {
    const join = (name) => entered(client.joinOrCreate('move_test', { name }));
    const [ada, bob] = [await join('Ada'), await join('Bob')];
    const seen = bob.state.walkers.get(ada.sessionId);
    expect(seen.toJSON()).toMatchObject({ name: 'Ada', x: 0, y: 0 });
    ada.press(Button.DOWN);
    await until(() => seen.y > 2);
    expect(seen.x).toBe(0);

    const more = await Promise.all(Array.from({ length: 15 }, () => join('More')));
    expect(more.filter((room) => room.roomId !== ada.roomId)).toHaveLength(1);
    await ada.leave();
    await until(() => !bob.state.walkers.has(ada.sessionId) && bob.state.walkers.size === 15);
  }),
);
