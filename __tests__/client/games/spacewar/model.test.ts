import { SpacewarModel } from '../../../../client/games/spacewar/model.ts';
import { InputHistory } from '../../../../client/net/input-history.ts';
import { Signal } from '../../../../client/net/signal.ts';
import { Button } from '../../../../engine/buttons.ts';
import { beamOf } from '../../../../games/spacewar/bullet.ts';
import game from '../../../../games/spacewar/game.ts';
import { createMatch, stepMatch } from '../../../../games/spacewar/match.ts';
import { createSpacewarState, shipState, writeMatch } from '../../../../schema/spacewar.ts';

const { UP, LEFT, RIGHT, FIRE } = Button;
const PATCH_TICK = 1000;

/** The wedge's player, who has one patch and a clock that the test sets. */
function playerWith(match, fields = {}) {
  const state = createSpacewarState();
  state.assign({ tick: PATCH_TICK, phase: 'playing', startsAt: 0, paused: false, ...fields });
  writeMatch(state, match);
  shipState(state, 'wedge').sessionId = 'own';
  const [inputs, inputSent] = [new InputHistory(), new Signal()];
  const clock = {
    tick: PATCH_TICK,
    receivedTick: PATCH_TICK,
    tickMs: 0,
    synced: true,
    nowMs: () => 0,
  };
  const stats = { roundTripMs: 0, bytesPerSecond: 0, correction: 0, lateInputs: 0 };
  const signals = { onState: new Signal<typeof state>().on, onInput: inputSent.on };
  const session = { sessionId: 'own', spectating: false, state, clock, stats, inputs, ...signals };
  const model = new SpacewarModel({ game, status: { kind: 'connected' }, ...session });
  return {
    press(ticksOn, buttons) {
      inputs.record(PATCH_TICK + ticksOn, buttons);
      inputSent.emit();
    },
    frame(ticksOn) {
      clock.tick = PATCH_TICK + ticksOn;
      return model.frame();
    },
  };
}

function matchWith(wedge = {}, needle = {}) {
  const match = { ...createMatch(), tick: 50 };
  Object.assign(match.ships.wedge, wedge);
  Object.assign(match.ships.needle, needle);
  return match;
}

const poseOf = ({ x, y, angle }) => ({
  x: expect.closeTo(x, 1),
  y: expect.closeTo(y, 1),
  angle: expect.closeTo(angle, 3),
});

test('both ships and the own bullets are where the server will have them', () => {
  const match = matchWith({}, { angle: 1, buttons: UP | LEFT, thrustBeat: 7 });
  const player = playerWith(match);
  player.press(1, UP | RIGHT | FIRE);
  for (let tick = 0; tick < 20; tick++) {
    stepMatch(match, { wedge: UP | RIGHT | FIRE, needle: UP | LEFT });
  }
  const { match: drawn, ownSide, roundTick } = player.frame(20);
  expect([ownSide, roundTick]).toEqual(['wedge', 70]);
  expect(drawn.ships.wedge).toMatchObject(poseOf(match.ships.wedge));
  expect(drawn.ships.needle).toMatchObject(poseOf(match.ships.needle));
  expect(drawn.ships.wedge.bullets).toEqual(match.ships.wedge.bullets);
});

test('a shot shows within the tick that it was stamped for', () => {
  const player = playerWith(matchWith());
  player.press(10, FIRE);
  expect(player.frame(9).match.ships.wedge.bullets).toEqual([]);
  const { match, roundTick } = player.frame(9.5);
  expect(beamOf(match.ships.wedge.bullets[0], roundTick).head[0]).toBeCloseTo(38, 0);
});

test("a rival's shots, deaths and points are never guessed", () => {
  const { match } = playerWith(matchWith({ x: 130, y: 180, vx: 3 }, { buttons: FIRE })).frame(15);
  expect(match.ships.needle).toMatchObject({ bullets: [], score: 0 });
  expect(match.ships.wedge.x).toBeGreaterThan(170);
  expect([match.ships.wedge.dead, match.deathAt]).toEqual([false, 0]);
});

test('a ship crosses an edge the short way', () => {
  const { match } = playerWith(matchWith({ x: 359, vx: 4 })).frame(0.5);
  expect(match.ships.wedge.x).toBeCloseTo(1, 1);
});

test.each([
  ['a pause', { paused: true }, 0],
  ['the result', { phase: 'over' }, 0],
  ['a countdown', { phase: 'countdown', startsAt: PATCH_TICK + 6 }, 4],
])('%s holds the match as on the server', (_, fields, ticksMoved) => {
  expect(playerWith(matchWith(), fields).frame(10).roundTick).toBe(50 + ticksMoved);
});

test('the next round starts on time, without waiting for a patch', () => {
  const match = { ...matchWith({ x: 150, y: 180, dead: true }), tick: 165, deathAt: 50 };
  const player = playerWith(match);
  expect(player.frame(4).match.ships.wedge.dead).toBe(true);
  expect(player.frame(4.5).match.ships.wedge).toMatchObject({ dead: false, x: 36, y: 36 });
});
