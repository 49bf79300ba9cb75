// A room rests through the ticks that would send nothing. Nobody outside it may be able to tell.
import { Button } from '../../../engine/buttons.ts';
import { random } from '../../../engine/random.ts';
import { trackOf } from '../../../games/car-race/circuit.ts';
import carRace from '../../../games/car-race/game.ts';
import { carRaceWire } from '../../../schema/car-race.ts';
import { pass, passUntil, useVirtualRooms } from '../../support/virtual-room.ts';

const { tickMs } = carRace;
const arcade = useVirtualRooms();

function loneRacer(link = {}, wire = carRaceWire) {
  const room = arcade().open(carRace, wire);
  const racer = room.join('Ada', {}, { isSparse: true, ...link });
  const { match } = room.core;
  const seat = match.seatOf(racer.sessionId);
  const car = () => match.world.cars[seat];
  return { room, racer, match, seat, car, shown: () => room.state.cars.get(String(seat)) };
}

/** With messages of its own to send on any tick, a room never rests. */
const restlessWire = {
  ...carRaceWire,
  createWriter: () => ({ ...carRaceWire.createWriter(), announce: () => [] }),
};

test('a lone racer’s ticks are run in a few goes a second', async () => {
  const { racer, match } = loneRacer();
  const seenTicks = new Set();
  for (let tick = 0; tick < 240; tick++) {
    if (tick % 6 === 0) racer.press(0);
    await pass(tickMs);
    seenTicks.add(match.tick);
  }
  expect(match.tick).toBeGreaterThanOrEqual(228);
  expect(seenTicks.size).toBeLessThan(40);
});

test('inputs take effect on the same ticks, and the clock reads the same, as without a rest', async () => {
  const both = [loneRacer(), loneRacer({}, restlessWire)];
  const chance = { seed: 5 };
  // Short of the first NPC, since each room has chance of its own.
  for (let elapsedMs = 0; elapsedMs < 4000;) {
    const buttons = Math.floor(random(chance) * 16);
    const stamp = Math.round(elapsedMs / tickMs + random(chance) * 8 - 2);
    const isStamped = stamp > 0 && random(chance) < 0.7;
    for (const { racer } of both) {
      racer.press(buttons, isStamped ? stamp : undefined);
      racer.say('clock');
    }
    const waitMs = Math.ceil(random(chance) * 150);
    await pass(waitMs);
    elapsedMs += waitMs;
  }
  const [resting, restless] = both.map(({ racer, car }) => {
    racer.say('resync');
    return { car: car(), clocks: racer.received('clock') };
  });
  expect(resting).toEqual(restless);
  expect(resting.car.odometer).toBeGreaterThan(0);
  expect(resting.clocks.at(-1).lateInputs).toBeGreaterThan(0);
});

test('a contact is sent on its own tick', async () => {
  for (let gapUnits = 3; gapUnits < 30; gapUnits += 3) {
    const { room, racer, match, seat, car, shown } = loneRacer();
    const ahead = trackOf(match.world).poseAt(gapUnits);
    Object.assign(match.world.cars[seat + 1], ahead, { speed: 0, cruiseSpeed: 0 });
    Object.assign(car(), { speed: 200, shieldTicks: 0 });
    const tookMs = await passUntil(() => shown().crashed, 2000);
    expect(shown().waitEnds - room.state.tick).toBe(71);
    expect(Math.floor(tookMs / tickMs)).toBe(room.state.tick);
    racer.leave();
    await pass(1000);
  }
});

test('so is a lap, and the end of a run', async () => {
  const { room, racer, match, car, shown } = loneRacer();
  const track = trackOf(match.world);
  const along = track.length - 31;
  Object.assign(car(), track.poseAt(along), { along, speed: 150 });
  await passUntil(() => shown().laps === 1, 2000);
  expect(room.state.tick).toBe(Math.ceil(car().lapStart));

  racer.press(Button.UP | Button.LEFT);
  await passUntil(() => shown().lives === 0);
  const { waitEnds } = shown();
  await passUntil(() => shown().name !== 'Ada');
  expect(room.state.tick).toBe(waitEnds);
});

test.each([0, 150, 300])(
  'silence is noticed no later than without a rest, at %d ms',
  async (roundTripMs) => {
    for (let outage = 0; outage < 12; outage++) {
      const both = [loneRacer({ roundTripMs }), loneRacer({ roundTripMs }, restlessWire)];
      await pass(3000 + 37 * outage);
      for (const { racer } of both) racer.hold();
      await passUntil(() => both[1].shown().away);
      expect(both[0].shown().away).toBe(true);
      for (const { room } of both) void room.core.close('operator');
    }
  },
);

test('a room that closes in a rest scores the ticks of that rest too', async () => {
  const both = [loneRacer(), loneRacer({}, restlessWire)];
  for (const { racer } of both) racer.press(Button.UP);
  await pass(47.5 * tickMs);
  expect(both[0].match.tick).toBeLessThan(47);
  for (const { room } of both) void room.core.close('operator');
  await pass(50);
  expect(arcade().stored.map(({ ticks }) => ticks)).toEqual([47, 47]);
});

test('a room is frozen on the present tick, and never runs the ticks for which it was', async () => {
  const { room, racer, match } = loneRacer();
  await pass(47.5 * tickMs);
  await room.core.moving.pack();
  expect(match.tick).toBe(47);
  await pass(4 * tickMs);
  room.core.moving.stay();
  racer.say('resync');
  expect(match.tick).toBe(47);
});
