import { Decoder, Encoder, Reflection } from '@colyseus/schema';
import { declaredBodies } from '../../client/net/declared-bodies.ts';
import { Bodies } from '../../client/net/bodies.ts';
import { whole } from '../../engine/fields.ts';
import { Match } from '../../engine/match.ts';
import { declaredWire, seatOfSession } from '../../schema/declared.ts';
import { toWireLength } from '../../schema/units.ts';
import { setField } from '../../schema/wire.ts';
import { arena } from '../support/arena.ts';

const wire = declaredWire(arena);
const HALF_A_STEP = 64 / 65_534 + 1e-12;

/** A match, and a client that knows only the handshake and the patches. */
function watched() {
  const match = new Match(arena, 3, { ring: 'large' });
  const writer = wire.createWriter();
  const encoder = new Encoder(writer.state);
  const decoder: Decoder = Reflection.decode(Reflection.encode(encoder));
  decoder.decode(encoder.encodeAll());
  encoder.discardChanges();
  function patch() {
    writer.state.tick = match.tick;
    writer.write(match, setField);
    decoder.decode(encoder.encode());
    encoder.discardChanges();
    return decoder.state;
  }
  match.sit({ sessionId: 'ada', name: 'Ada', isRanked: true });
  match.command('ada', 'hat', 'crown');
  match.ready('ada');
  return { match, patch };
}

function expectClose(seen, real) {
  if (typeof real === 'number') expect(Math.abs(seen - real)).toBeLessThanOrEqual(HALF_A_STEP);
  else if (typeof real !== 'object' || real === null) expect(seen).toBe(real);
  else {
    expect(Object.keys(seen).sort()).toEqual(Object.keys(real).sort());
    for (const key of Object.keys(real)) if (key !== 'facing') expectClose(seen[key], real[key]);
  }
}

test('through a whole match, a client reads back the world, the seats and the inputs', () => {
  const { match, patch } = watched();
  let mostMines = 0;
  while (match.flow.phase !== 'over') {
    match.step();
    if (match.tick % 7 !== 0) continue;
    const { simulation } = match.live;
    const seen = wire.read(patch());
    expectClose(seen.world, match.world);
    expect([seen.tick, seen.held, seen.wins, seen.tally.breakTicks]).toEqual([
      simulation.tick,
      simulation.held,
      simulation.wins,
      simulation.tally.breakTicks,
    ]);
    expect(Math.cos(seen.world.discs[1].facing - match.world.discs[1].facing)).toBeCloseTo(1);
    mostMines = Math.max(mostMines, seen.world.mines.length);
  }
  const state = patch();
  expect(mostMines).toBeGreaterThan(1);
  expect(wire.read(state)).toMatchObject({
    options: { ring: 'large' },
    seats: [{ name: 'Ada', commands: { hat: 'crown' } }, { isBot: true }, {}, {}],
  });
  expect([state.phase, state.seats.get(state.winner).score]).toEqual(['over', 2]);
  expect([seatOfSession(state, 'ada'), seatOfSession(state, 'nobody')]).toEqual([0, undefined]);
});

test.each([
  [(world) => (world.discs[2].x = -65), 'discs[2].x is -65, and must be a number from -64 to 64'],
  [(world) => (world.radius = NaN), 'radius is NaN'],
  [(world) => (world.nextId = 1.5), 'nextId is 1.5, and must be a whole number from 0 to 1000000'],
  [
    (world) => (world.discs[0].hat = 'cap'),
    'discs[0].hat is "cap", and must be one of none, crown',
  ],
  [
    (world) => delete world.discs[1].isOut,
    'discs[1].isOut is undefined, and must be true or false',
  ],
  [(world) => world.mines.push({ x: 0, y: 0, fuse: 1 }), 'mines[0].id is undefined'],
  [(world) => (world.mines = null), 'mines is null, and must be an array'],
])('a value out of its range is an error that names the field: %#', (spoil, message) => {
  const { match, patch } = watched();
  spoil(match.world);
  expect(patch).toThrow(message);
});

test('so is a length that a wire tuned by hand cannot hold', () => {
  expect(() => toWireLength(-20, 'cars.x')).toThrow(
    'cars.x is -20, and must be a number from 0 to',
  );
});

test('a field cannot take the name of one that the room has', () => {
  expect(() => declaredWire({ ...arena, state: { phase: whole(0, 1) } })).toThrow(
    /cannot declare "phase"/,
  );
});

test('smooth fields glide, angles the short way, and jumps and other fields do not', () => {
  const bodies = new Bodies(declaredBodies(arena.state));
  const disc = (x, facing, mines) => ({ x, y: 0, facing, mines });
  const from = {
    radius: 10,
    discs: [disc(0, 6.2, 0), disc(-60, 0, 0)],
    mines: [{ id: 4, x: 0, y: 0 }],
  };
  const to = {
    radius: 9,
    discs: [disc(2, 0.1, 8), disc(60, 0, 0)],
    mines: [
      { id: 3, x: 9, y: 9 },
      { id: 4, x: 0, y: 4 },
    ],
  };
  expect(bodies.shift(structuredClone(from), bodies.gaps(from, to), 0.5)).toEqual({
    radius: 9.5,
    discs: [disc(1, expect.closeTo(6.2916, 3), 0), disc(-60, 0, 0)],
    mines: [{ id: 4, x: 0, y: 2 }],
  });
});
