import { RaceModel } from '../../../../client/games/car-race/model.ts';
import { InputHistory } from '../../../../client/net/input-history.ts';
import { Signal } from '../../../../client/net/signal.ts';
import { raceBotButtons } from '../../../../games/car-race/bot.ts';
import { isCrashed } from '../../../../games/car-race/car.ts';
import { TICK_MS } from '../../../../games/car-race/constants.ts';
import { applyEvent, createRace, stepRace } from '../../../../games/car-race/race.ts';
import { DEFAULT_TRACK as track } from '../../../../games/car-race/tracks/index.ts';
import carRace from '../../../../games/car-race/game.ts';
import { Button } from '../../../../engine/buttons.ts';
import { InputQueue } from '../../../../engine/input-queue.ts';
import { wrapAngle } from '../../../../engine/maths.ts';
import { CarState, writeCar } from '../../../../schema/car-race.ts';
import { FakeLink } from '../../../support/fake-link.ts';

const { ticksPerPatch } = carRace;
const [OWN, RIVAL] = [0, 3];
const apart = (a, b) => Math.hypot(a.x - b.x, a.z - b.z);

/** The real race and the real model, 150 ms apart on made-up time. A bot drives one rival. */
function setUp({ spectating = false } = {}) {
  const link = new FakeLink(TICK_MS, { serverTick: 0 });
  const race = createRace(track, 1);
  for (const seat of [OWN, RIVAL]) applyEvent(race, track, { type: 'join', seat, name: 'Ada' });
  const queue = new InputQueue(carRace.input.buttonMask);
  const [stateChanged, inputSent] = [new Signal<unknown>(), new Signal()];
  const wireState = () => {
    const cars = new Map();
    for (const car of race.cars) {
      const wire = new CarState({ sessionId: car.seat === OWN ? 'own' : '', distance: 0 });
      writeCar(wire, car, race.tick);
      cars.set(String(car.seat), wire);
    }
    return { tick: race.tick, track: track.id, cars };
  };
  const session = {
    game: carRace,
    sessionId: spectating ? 'watcher' : 'own',
    spectating,
    state: wireState(),
    status: { kind: 'connected' },
    stats: { correction: 0 },
    clock: link.clock,
    inputs: new InputHistory(),
    onState: stateChanged.on,
    onInput: inputSent.on,
  };
  const truth = [structuredClone(race)];
  const controls = { sendsPatches: true, rivalButtons: undefined };
  link.onServerTick = (tick) => {
    race.cars[OWN].buttons = spectating ? raceBotButtons(race.cars[OWN], track) : queue.take(tick);
    race.cars[RIVAL].buttons =
      controls.rivalButtons ?? raceBotButtons(race.cars[RIVAL], track, { lane: 5, pace: 0.8 });
    stepRace(race, track);
    truth.push(structuredClone(race));
    if (tick % ticksPerPatch !== 0 || !controls.sendsPatches) return;
    const state = wireState();
    link.toClient(() => {
      link.clock.hear(tick);
      stateChanged.emit(state);
      session.inputs.confirm(tick);
    });
  };
  const model = new RaceModel(session as never);
  let held = 0;
  function press(buttons) {
    if (buttons === held) return;
    held = buttons;
    const { tick } = session.inputs.record(Math.floor(link.clock.tick) + 1, buttons);
    link.toServer(() => queue.push(Math.max(tick, race.tick + 1), buttons));
    inputSent.emit();
  }
  const drive = (frame) => press(raceBotButtons({ ...frame.cars[OWN], buttons: held }, track));

  /** Draws for that long, and returns the frames. */
  function watch(durationMs, onFrame = (frame) => void frame, frameMs = 16) {
    const frames = [];
    link.run(durationMs, () => {
      if (link.nowMs % frameMs !== 0) return;
      frames.push(model.frame());
      onFrame(frames.at(-1));
    });
    return frames;
  }

  /** How far a car was ever drawn from its real place at the frame's tick. */
  function worstError(frames, seat) {
    link.run(Math.max(0, (frames.at(-1).tick + 2 - race.tick) * TICK_MS));
    const errors = frames.map(({ tick, cars }) => {
      const [from, to] = [0, 1].map((step) => truth[Math.floor(tick) + step].cars[seat]);
      const mix = (axis) => from[axis] + (to[axis] - from[axis]) * (tick % 1);
      return apart(cars[seat], { x: mix('x'), z: mix('z') });
    });
    return Math.max(...errors);
  }

  watch(3000);
  return { link, race, session, model, controls, press, drive, watch, worstError };
}

/** The furthest that a car moved between two frames, in units a tick. */
function topDrawnSpeed(frames, seat, frameMs) {
  const moves = frames.slice(1).map(({ cars }, n) => apart(cars[seat], frames[n].cars[seat]));
  return (Math.max(...moves) / frameMs) * TICK_MS;
}

test('draws the own car and the NPCs where the server will have them, ahead of the server', () => {
  const { race, drive, watch, worstError } = setUp();
  const frames = watch(15_000, drive);
  expect(frames.at(-1).ownSeat).toBe(OWN);
  expect(frames.at(-1).tick).toBeGreaterThan(race.tick + 1);
  expect(race.cars[OWN].odometer).toBeGreaterThan(30_000);
  expect(worstError(frames, OWN)).toBeLessThan(0.15);
  expect(worstError(frames, 5)).toBeLessThan(0.05);
  expect(worstError(frames, RIVAL)).toBeLessThan(2);
});

test('a press shows within a tick, whenever in the tick it comes', () => {
  const { model, press, watch } = setUp();
  for (let round = 0; round < 10; round++) {
    const sign = round % 2 ? 1 : -1;
    const { heading } = model.frame().cars[OWN];
    press(sign > 0 ? Button.LEFT : Button.RIGHT);
    const turned = watch(Math.floor(TICK_MS), undefined, 1).at(-1).cars[OWN].heading - heading;
    expect(wrapAngle(turned) * sign).toBeGreaterThan(0.02);
    press(0);
    watch(613);
  }
});

test.each([3, 7, 33, 250])('moves every car smoothly with a frame every %i ms', (frameMs) => {
  const { drive, watch } = setUp();
  const frames = watch(4000, drive, frameMs);
  const npcMoves = frames.slice(1).map(({ cars }, n) => apart(cars[1], frames[n].cars[1]));
  expect((Math.min(...npcMoves) / frameMs) * TICK_MS).toBeGreaterThan(0.85);
  expect(topDrawnSpeed(frames, 1, frameMs)).toBeLessThan(0.95);
  for (const seat of [OWN, RIVAL]) expect(topDrawnSpeed(frames, seat, frameMs)).toBeLessThan(2.3);
});

test('plays on through a whole second without a patch', () => {
  const { controls, drive, watch, worstError } = setUp();
  watch(2000, drive);
  controls.sendsPatches = false;
  const frames = watch(1000, drive);
  controls.sendsPatches = true;
  frames.push(...watch(500, drive));
  expect(worstError(frames, OWN)).toBeLessThan(0.15);
  expect(worstError(frames, 5)).toBeLessThan(0.05);
});

test('a correction is reported, and fades on screen without reaching the simulation', () => {
  const { race, session, watch, worstError } = setUp();
  const corrections = [];
  race.cars[OWN].x += 3;
  const frames = watch(600, () => corrections.push(session.stats.correction), 4);
  expect(corrections.filter((size, n) => size > 0.05 && size !== corrections[n - 1])).toEqual([
    expect.closeTo(3, 1),
  ]);
  expect(topDrawnSpeed(frames, OWN, 4) * (4 / TICK_MS)).toBeLessThan(0.3);
  expect(worstError(watch(100), OWN)).toBeLessThan(0.05);
});

test('a car that has jumped is not drawn sliding across the circuit', () => {
  const { race, watch } = setUp();
  const before = { ...race.cars[OWN] };
  Object.assign(race.cars[OWN], track.poseAt(500));
  const between = watch(500, undefined, 4).filter(({ cars }) =>
    [before, race.cars[OWN]].every((place) => apart(cars[OWN], place) > 0.1),
  );
  expect(between).toEqual([]);
});

test('a rival crashes only when the server says so', () => {
  const { race, controls, watch } = setUp();
  controls.rivalButtons = Button.UP | Button.LEFT;
  const frames = watch(2500, ({ cars }) => {
    if (isCrashed(cars[RIVAL])) expect(isCrashed(race.cars[RIVAL])).toBe(true);
  });
  expect(frames.some(({ cars }) => isCrashed(cars[RIVAL]))).toBe(true);
});

test('a spectator sees what really happened, a little later', () => {
  const { race, controls, watch, worstError } = setUp({ spectating: true });
  const frames = watch(10_000);
  expect(frames.at(-1).ownSeat).toBeUndefined();
  expect(race.tick - frames.at(-1).tick).toBeGreaterThan(ticksPerPatch);
  expect(race.tick - frames.at(-1).tick).toBeLessThan(ticksPerPatch + 3);
  expect(worstError(frames, RIVAL)).toBeLessThan(0.1);

  controls.sendsPatches = false;
  const unaided = watch(1000);
  controls.sendsPatches = true;
  expect(worstError([...unaided, ...watch(500)], 5)).toBeLessThan(0.05);
});

test('after a time without frames, the first one shows the present', () => {
  const { link, watch, worstError } = setUp();
  link.run(30_000);
  const frames = watch(300);
  expect(worstError(frames, 5)).toBeLessThan(0.05);
  expect(frames.at(-1).tick - frames[0].tick).toBeLessThan(8);
});

test('a backlog of patches is skipped, not played', () => {
  const { link, model, race, watch } = setUp();
  const sleptAt = model.frame().tick;
  const backlog = [];
  const toClient = jest
    .spyOn(link, 'toClient')
    .mockImplementation((arrive) => void backlog.push(arrive));
  link.run(10_000);
  toClient.mockRestore();
  const ticks = backlog.map((arrive) => (arrive(), model.frame().tick));
  expect(ticks.filter((tick) => tick > sleptAt && tick < race.tick)).toEqual([]);
  expect(watch(100).at(-1).tick).toBeGreaterThan(race.tick);
});

test('while the link is down, the picture stands still rather than invent a crash', () => {
  const { session, controls, press, watch } = setUp();
  press(Button.UP | Button.LEFT);
  const last = watch(500).at(-1);
  controls.sendsPatches = false;
  session.status = { kind: 'reconnecting' };
  expect(watch(3000).at(-1)).toEqual(last);
});
