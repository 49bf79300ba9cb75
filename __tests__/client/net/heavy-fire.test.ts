import { SpacewarModel } from '../../../client/games/spacewar/model.ts';
import { Button } from '../../../engine/buttons.ts';
import { readMatch, sideOfSession } from '../../../schema/spacewar.ts';
import { withServer } from '../../support/server.ts';
import { afterTicks, Sessions, untilStatus } from '../../support/sessions.ts';
import { until } from '../../support/wait.ts';

const sessions = new Sessions();
afterAll(() => sessions.close());

/** The last state that a session had for each tick. */
function keepStates(session) {
  const states = new Map();
  session.onState((state) => states.set(state.tick, state.toJSON()));
  return states;
}

test(
  'a duellist who reconnects during heavy fire has every bullet, and fires on',
  withServer({}, async (server) => {
    const { session, proxy } = await sessions.open(server, { kind: 'private', game: 'spacewar' });
    const { session: rival } = await sessions.open(server, {
      kind: 'room',
      roomId: session.roomId,
    });
    const model = new SpacewarModel(session);
    const side = sideOfSession(session.state, session.sessionId);
    const ships = () => Object.values(readMatch(session.state).ships);
    const lastShot = ({ ships }) => Math.max(0, ...ships[side].bullets.map((each) => each.firedAt));
    for (const player of [session, rival]) player.setPacked(Button.FIRE);
    await until(() => ships().every(({ bullets }) => bullets.length >= 5));

    proxy.cut();
    await untilStatus(session, 'reconnecting');
    await until(() => rival.state.paused);
    const atPause = readMatch(rival.state);
    await afterTicks(rival, 30);
    const [own, theirs] = [keepStates(session), keepStates(rival)];
    proxy.restore();
    await until(() => ![0, lastShot(atPause)].includes(lastShot(readMatch(rival.state))));
    await afterTicks(session, 30);

    // The newest tick may still be on its way to one of them.
    const shared = [...own.keys()].filter((tick) => theirs.has(tick)).slice(0, -1);
    expect(shared.length).toBeGreaterThan(3);
    for (const tick of shared) expect(own.get(tick)).toEqual(theirs.get(tick));
    const [first] = own.values();
    const inFlight = (state) =>
      Object.values(state.ships[side].bullets).filter(({ firedAt }) => firedAt > 0);
    expect(inFlight(first)).toHaveLength(atPause.ships[side].bullets.length);
    // Its own shots are drawn before the server has told of them.
    await until(() => lastShot(model.frame().match) > lastShot(readMatch(session.state)));
  }),
);
