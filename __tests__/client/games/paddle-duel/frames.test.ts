import { PaddleModel } from '../../../../client/games/paddle-duel/model.ts';
import { Mailbox } from '../../../../client/net/mailbox.ts';
import { createMatch } from '../../../../games/paddle-duel/match.ts';
import { Button } from '../../../../engine/buttons.ts';
import { encodeControls, toControls } from '../../../../schema/paddle-duel.ts';

const snapshot = () => ({
  tick: 0,
  controls: toControls({ left: 0, right: 0 }),
  match: createMatch(1),
});
const rightGoesDown = (tick) =>
  encodeControls({ tick, controls: toControls({ left: 0, right: Button.DOWN }) });

/** A model whose clock and messages the test moves by hand. */
async function modelOn(mailbox: Mailbox) {
  const session = {
    state: { tick: 0, players: new Map() },
    status: { kind: 'connected' },
    clock: { receivedTick: 0 },
    stats: {},
    send: jest.fn(),
    onMessage: (type, listener) => mailbox.on(type, listener),
    onState: () => () => {},
    onStatus: () => () => {},
  };
  const model = new PaddleModel(session);
  await Promise.resolve();
  const drawnAt = (tick) => {
    session.clock.receivedTick = tick + 1;
    return model.frame()?.match;
  };
  return { session, drawnAt };
}

async function running() {
  const mailbox = new Mailbox();
  const client = await modelOn(mailbox);
  mailbox.deliver('snapshot', snapshot());
  return { mailbox, ...client };
}

test('moments between ticks are drawn between their positions', async () => {
  const { mailbox, drawnAt } = await running();
  mailbox.deliver('in', rightGoesDown(5));
  expect([4, 4.25, 5, 5.5].map((tick) => drawnAt(tick).right.y)).toEqual([180, 180.75, 183, 184.5]);
});

test('late controls move nothing at once, and the paddle then catches up', async () => {
  const { mailbox, drawnAt } = await running();
  drawnAt(14);
  mailbox.deliver('in', rightGoesDown(5));
  expect(drawnAt(14).right.y).toBe(180);
  expect(drawnAt(15).right.y).toBeLessThan(190);
  expect(drawnAt(44).right.y).toBeCloseTo(180 + 3 * 40, 1);
});

test('the picture stands still while the link is down', async () => {
  const { session, drawnAt } = await running();
  const last = drawnAt(10);
  session.status.kind = 'reconnecting';
  expect(drawnAt(60)).toEqual(last);
});

test('a snapshot from before the game had loaded is not drawn, and a new one is asked for', async () => {
  const mailbox = new Mailbox();
  mailbox.deliver('snapshot', snapshot());
  const { session, drawnAt } = await modelOn(mailbox);
  expect(drawnAt(10)).toBeUndefined();
  expect(session.send.mock.calls).toEqual([['resync']]);
});
