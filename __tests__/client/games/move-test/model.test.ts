import { DeclaredModel } from '../../../../client/net/declared-model.ts';
import { Button } from '../../../../engine/buttons.ts';
import { moveTestWire } from '../../../../schema/move-test.ts';
import { withServer } from '../../../support/server.ts';
import { Sessions } from '../../../support/sessions.ts';
import { until } from '../../../support/wait.ts';

const sessions = new Sessions();
afterAll(() => sessions.close());

test(
  'a walker sets off before the server knows, and comes round the edge without sliding back',
  withServer({}, async (server) => {
    const game = { kind: 'private', game: 'move_test' };
    const { session, proxy } = await sessions.open(server, game, { name: 'Ada' });
    const model = new DeclaredModel(session, moveTestWire);
    const drawn = () => model.frame().world.walkers[0];
    const real = () => session.state.walkers.get(session.sessionId);
    expect(drawn()).toMatchObject({ name: 'Ada', x: 0, y: 0 });

    const path = [];
    const walkUntil = (isThere) => until(() => path.push(drawn().x) && isThere(path.at(-1)));
    proxy.hold();
    session.setPacked(Button.LEFT);
    await walkUntil((x) => x > 40);
    expect(real().x).toBe(0);
    proxy.restore();
    await walkUntil(() => real().x > 40 && real().x < 72);
    expect(path.filter((x) => x > 10 && x < 35)).toEqual([]);
    expect(drawn().y).toBe(0);
  }),
);
