import { PaddleModel } from '../../../../client/games/paddle-duel/model.ts';
import { paddleBotButtons } from '../../../../games/paddle-duel/bot.ts';
import { Button } from '../../../../engine/buttons.ts';
import { decodeControls, fromControls } from '../../../../schema/paddle-duel.ts';
import { entered } from '../../../support/rooms.ts';
import { startServer } from '../../../support/server.ts';
import { Sessions, untilStatus } from '../../../support/sessions.ts';
import { until } from '../../../support/wait.ts';

const sessions = new Sessions();
const timers = [];
let server;

beforeAll(async () => (server = await startServer()));
afterAll(async () => {
  timers.forEach(clearInterval);
  await sessions.close();
  await server.stop();
});

/** A real session and model behind a proxy, with all that they hear kept. */
async function join(destination, options = {}, conditions = undefined) {
  const { session, proxy } = await sessions.open(server, destination, options, conditions);
  const model = new PaddleModel(session);
  await until(() => model.frame() && model['awaitsSnapshot'] === false);
  const client = {
    session,
    proxy,
    model,
    checks: [],
    stamps: [],
    snapshots: [],
    matches: new Map(),
  };
  model.onCheck((check) => {
    client.checks.push(check);
    client.matches.set(check.tick, model['lockstep'].after(check.tick).match);
  });
  session.onMessage('in', (bytes) => client.stamps.push(decodeControls(bytes, session.state.tick)));
  session.onMessage('snapshot', (snapshot) => client.snapshots.push(snapshot));
  return client;
}

const host = (conditions?) => join({ kind: 'private', game: 'paddle_duel' }, {}, conditions);
const visit = ({ session }, options?, conditions?) =>
  join({ kind: 'room', roomId: session.roomId }, options, conditions);
const untilPhase = ({ session }, phase, deadlineMs?) =>
  until(() => session.state.phase === phase, deadlineMs);
const disagreements = ({ checks }) => checks.filter(({ agreed }) => !agreed);

async function moreChecks({ checks }, count) {
  const wanted = checks.length + count;
  await until(() => checks.length >= wanted);
}

/** Each tick, presses what `choose` makes of the frame that a screen would show. */
function play({ session, model }, choose = fidget) {
  timers.push(setInterval(() => session.setPacked(choose(model.frame(), model.ownSide)), 16));
}

/** Several changes a second, near the middle, where no serve arrives. */
function fidget({ tick, match }, side) {
  const phase = Math.floor((tick + (side === 'left' ? 0 : 7)) / 15) % 2;
  return phase === 0 ? 0 : match[side].y < 180 ? Button.DOWN : Button.UP;
}

async function playingPair(leftLink?, rightLink?) {
  const left = await host(leftLink);
  const right = await visit(left, {}, rightLink);
  await Promise.all([left, right].map((client) => untilPhase(client, 'playing')));
  return [left, right];
}

test.concurrent(
  'clients at 20 ms and 200 ms share a whole match, and its rematch',
  async () => {
    const pair = await playingPair({ roundTripMs: 20 }, { roundTripMs: 200, jitterMs: 20 });
    const [near, far] = pair;
    expect(pair.map(({ model }) => model.ownSide)).toEqual(['left', 'right']);
    for (const client of pair) {
      // A real rally first. After that every serve is missed, which keeps the match short.
      const mind = { seed: 1 };
      play(client, (frame, side) => {
        const { ball, left, right } = frame.match;
        const isRallying = left.score + right.score === 0 && Math.abs(ball.vx) < 3;
        return isRallying ? paddleBotButtons(frame.match, side, mind) : fidget(frame, side);
      });
    }
    await Promise.all(pair.map((client) => untilPhase(client, 'over', 100_000)));

    const { tick, winner, players } = near.session.state;
    await until(() => far.matches.has(tick));
    const played = near.matches.get(tick);
    expect(played[winner].score).toBe(5);
    expect(played.left.score).toBe(players.get('left').score);
    expect(played.right.score).toBe(players.get('right').score);
    expect(far.matches.get(tick)).toEqual(played);
    const [nearStamps, farStamps] = pair.map(({ stamps }) =>
      stamps.filter((each) => each.tick <= tick),
    );
    expect(nearStamps.length).toBeGreaterThan(50);
    expect(farStamps).toEqual(nearStamps);
    // No positions travelled after the starting ones.
    const { startsAt } = near.session.state;
    expect(
      pair.flatMap(({ snapshots }) => snapshots.filter((each) => each.tick > startsAt)),
    ).toEqual([]);

    for (const { session } of pair) session.send('ready');
    await untilPhase(far, 'playing');
    await moreChecks(far, 1);
    expect(far.model.frame().match[winner].score).toBe(0);
    expect(far.checks.length).toBeGreaterThan(20);
    expect(pair.flatMap(disagreements)).toEqual([]);
  },
  120_000,
);

test.concurrent('a press moves nothing until it has come back with its tick', async () => {
  const [left] = await playingPair();
  left.proxy.hold();
  left.session.setPacked(Button.DOWN);
  const pressedAt = left.session.clock.tick;
  await until(() => left.model.frame().tick > pressedAt + 10);
  expect(left.model.frame().match.left.y).toBe(180);
  left.proxy.restore();

  const stamp = await until(() => left.stamps.find(({ controls }) => fromControls(controls)?.left));
  expect(stamp.tick).toBeGreaterThan(pressedAt);
  const heightAfter = (tick) => left.model['lockstep'].after(tick).match.left.y;
  expect([heightAfter(stamp.tick - 1), heightAfter(stamp.tick)]).toEqual([180, 183]);
});

test.concurrent(
  'a player gets at most 150 bytes a second, at four inputs a second each',
  async () => {
    const left = await entered(server.client.create('paddle_duel'));
    const right = await entered(server.client.joinById(left.roomId));
    await until(() => left.state.phase === 'playing');
    const socket = left.connection.transport['ws']._socket;
    const marks = [];
    // Stock clients that stamp ahead, so that the count does not depend on this machine's timing.
    left.onStateChange(({ tick }) => {
      if (tick % 60 !== 0) return;
      marks.push({ bytes: socket.bytesRead, inputs: left.received('in').length });
      left.say('clock');
      [Button.UP, 0, Button.DOWN, 0].forEach((buttons, index) => {
        left.press(buttons, tick + 60 + 15 * index);
        right.press(buttons, tick + 67 + 15 * index);
      });
    });
    await until(() => marks.length > 12);
    const perSecond = (key) => (marks[12][key] - marks[2][key]) / 10;
    expect(perSecond('inputs')).toBeGreaterThan(7);
    expect(perSecond('bytes')).toBeLessThanOrEqual(150);
    await Promise.all([left.leave(), right.leave()]);
  },
);

test.concurrent('a client whose match is corrupted notices, and recovers', async () => {
  const [left, right] = await playingPair();
  play(right);
  const snapshotsBefore = left.snapshots.length;
  for (const { match } of left.model['lockstep']['history']) match.left.y += 40;
  await until(() => disagreements(left).length > 0);
  await moreChecks(left, 2);
  expect(disagreements(left)).toHaveLength(1);
  expect(left.snapshots).toHaveLength(snapshotsBefore + 1);
  expect(left.model.frame().match.left.y).toBeCloseTo(180);
  expect(disagreements(right)).toEqual([]);
});

test.concurrent('a spectator who joins mid-rally sees the same game, and cannot play', async () => {
  const player = await host();
  player.session.send('ready');
  await untilPhase(player, 'playing');
  expect(player.session.state.players.get('right').bot).toBe(true);
  await until(() => Math.abs(player.model.frame().match.ball.x - 320) > 40);
  const spectator = await visit(player, { spectate: true }, { roundTripMs: 100 });
  spectator.session.setPacked(Button.UP);
  await moreChecks(spectator, 3);

  expect(spectator.model.ownSide).toBeUndefined();
  expect(disagreements(spectator)).toEqual([]);
  await until(() => player.matches.has(spectator.checks[2].tick));
  for (const { tick } of spectator.checks.slice(0, 3)) {
    expect(spectator.matches.get(tick)).toEqual(player.matches.get(tick));
    expect(spectator.matches.get(tick).left.y).toBe(180);
  }
});

test.concurrent('a drop holds the match, which goes on from there for both', async () => {
  const pair = await playingPair();
  const [left, right] = pair;
  play(left);
  right.session.setPacked(Button.DOWN);
  await until(() => left.model.frame().match.right.y > 200);
  right.proxy.cut();
  await until(() => left.session.state.paused);
  const held = left.matches.get(left.session.state.tick);
  await moreChecks(left, 1);
  expect(left.matches.get(left.session.state.tick)).toEqual(held);

  right.proxy.restore();
  await untilStatus(right.session, 'connected');
  await until(() => right.model.frame().match.ball.x !== held.ball.x && !left.session.state.paused);
  await moreChecks(right, 3);
  expect(right.snapshots.at(-1).match).toEqual(held);
  expect(right.matches.get(right.checks.at(-1).tick).ball).not.toEqual(held.ball);
  expect(pair.flatMap(disagreements)).toEqual([]);
});

test.concurrent('a player who leaves forfeits, and the winner can go on to the bot', async () => {
  const [left, right] = await playingPair();
  left.session.leave();
  await untilPhase(right, 'over');
  expect(right.session.state).toMatchObject({ winner: 'right', forfeited: true });

  await untilPhase(right, 'waiting');
  right.session.send('ready');
  await untilPhase(right, 'playing');
  await moreChecks(right, 2);
  expect(right.session.state.players.get('left').bot).toBe(true);
  expect(disagreements(right)).toEqual([]);
});
