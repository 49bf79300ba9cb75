import { Decoder, Reflection, schema } from '@colyseus/schema';
import { Match } from '../../../engine/match.ts';
import { random } from '../../../engine/random.ts';
import carRace from '../../../games/car-race/game.ts';
import grandPrix from '../../../games/grand-prix/game.ts';
import spacewar from '../../../games/spacewar/game.ts';
import { PatchSerializer } from '../../../rooms/colyseus/patch-serializer.ts';
import { carRaceWire } from '../../../schema/car-race.ts';
import { declaredWire } from '../../../schema/declared.ts';
import { grandPrixWire } from '../../../schema/grand-prix.ts';
import { spacewarWire } from '../../../schema/spacewar.ts';
import { setField } from '../../../schema/wire.ts';
import skirmish from '../../library/games/skirmish.ts';
import { arena } from '../../support/arena.ts';

const State = schema({ count: 'uint8', words: { map: 'string' } });
const afterOpcode = () => ({ offset: 1 });

function serializerOf(state) {
  const serializer = new PatchSerializer();
  serializer.reset(state);
  return serializer;
}

/** A stock decoder that knows the handshake and the whole state. */
function clientOf(serializer) {
  const decoder = Reflection.decode(serializer.handshake());
  decoder.decode(serializer.getFullState(), afterOpcode());
  return decoder;
}

test.each([
  [carRace, carRaceWire],
  [grandPrix, grandPrixWire],
  [spacewar, spacewarWire],
  [arena, declaredWire(arena)],
  [skirmish, declaredWire(skirmish)],
])('early and late clients see what the schema’s own setters would show: %#', (game, wire) => {
  const complaints = [jest.spyOn(console, 'warn'), jest.spyOn(console, 'error')];
  const [writer, reference] = [wire.createWriter(), wire.createWriter()];
  const serializer = serializerOf(writer.state);
  const [match, chance, clients] = [new Match(game, 7), { seed: 7 }, []];
  while (match.tick < 1500) {
    const sessionId = `player${Math.floor(random(chance) * 2)}`;
    const isSeated = match.seatOf(sessionId) >= 0;
    if (!isSeated) match.sit({ sessionId, name: `走${match.tick}`, isRanked: false });
    else if (random(chance) < 0.004) match.stand(sessionId);
    match.ready(sessionId);
    match.input(sessionId, Math.floor(random(chance) * game.input.largest));
    for (let tick = 0; tick < 5; tick++) match.step();

    const patch = serializer.patchOf((set) => {
      set(writer.state, 'tick', match.tick);
      writer.write(match, set);
    });
    for (const client of clients) client.decode(patch, afterOpcode());
    if (match.tick % 500 === 5) clients.push(clientOf(serializer));
    reference.state.tick = match.tick;
    reference.write(match, setField);
    expect(clients.at(-1).state.toJSON()).toEqual(reference.state.toJSON());
  }
  expect(clients[0].state.toJSON()).toEqual(reference.state.toJSON());
  expect(match.live.simulation.tick).toBeGreaterThan(0);
  for (const complaint of complaints) expect(complaint).not.toHaveBeenCalled();
});

test('a write that changes nothing has no patch, and one that throws leaves nothing for another room', () => {
  const [failing, quiet] = [new State({ count: 1 }), new State({ count: 1 })];
  const serializers = [serializerOf(failing), serializerOf(quiet)];
  for (const serializer of serializers) serializer.patchOf(() => {});
  const write = (set) => {
    set(failing, 'count', 2);
    set(failing, 'count', '3');
  };
  expect(() => serializers[0].patchOf(write)).toThrow("a 'number' was expected");
  expect(serializers[1].patchOf((set) => set(quiet, 'count', 1))).toBeUndefined();
});

test('a state and a patch of over 8 kB arrive whole, and without a warning', () => {
  const warn = jest.spyOn(console, 'warn');
  const [state, early] = [new State(), new State()];
  const serializer = serializerOf(state);
  const patch = serializer.patchOf(() => {
    for (let key = 0; key < 2000; key++) state.words.set(String(key), `Word ${key}`);
  });
  new Decoder(early).decode(patch, afterOpcode());
  const late = clientOf(serializer).state;
  expect([early.toJSON(), late.toJSON()]).toEqual([state.toJSON(), state.toJSON()]);
  expect(warn).not.toHaveBeenCalled();
});
