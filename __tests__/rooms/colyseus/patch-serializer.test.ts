import { Decoder, schema } from '@colyseus/schema';
import { PatchSerializer } from '../../../rooms/colyseus/patch-serializer.ts';

const State = schema({ words: { map: 'string' } });

test('a state and a patch of over 8 kB arrive whole, and without a warning', () => {
  const warn = jest.spyOn(console, 'warn');
  const [state, early, late] = [new State(), new State(), new State()];
  const serializer = new PatchSerializer((patch) =>
    new Decoder(early).decode(patch, { offset: 1 }),
  );
  serializer.reset(state);
  for (let key = 0; key < 2000; key++) state.words.set(String(key), `Word ${key}`);

  serializer.applyPatches();
  new Decoder(late).decode(serializer.getFullState(), { offset: 1 });
  expect([early.toJSON(), late.toJSON()]).toEqual([state.toJSON(), state.toJSON()]);
  expect(warn).not.toHaveBeenCalled();
});
