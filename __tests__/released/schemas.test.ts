import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { CLI, startServer } from '../support/server.ts';
import { enter, released } from './stock-client.ts';

const { rooms, classes } = released('schemas');

let server;
beforeAll(async () => (server = await startServer()));
afterAll(() => server.stop());

/** The fields of a class that a client has built from the handshake, inherited ones first. */
function fieldsOf(stateClass) {
  const metadata = stateClass[Symbol.metadata];
  const fields = [];
  for (let index = 0; metadata[index]; index++) fields.push(metadata[index]);
  return fields;
}

/** A field is sent by its index, so new ones may only follow the released ones. */
function expectReleasedFields(stateClass, className) {
  const fields = fieldsOf(stateClass).slice(0, classes[className].length);
  const described = fields.map(({ name, type }, index) => {
    if (typeof type === 'string') return `${name}: ${type}`;
    const [[collection, child]] = Object.entries(type);
    const childName = classes[className][index].split(' of ')[1];
    if (childName) expectReleasedFields(child, childName);
    return `${name}: ${collection} of ${childName}`;
  });
  expect({ [className]: described }).toEqual({ [className]: classes[className] });
}

test.each(Object.keys(rooms))('the handshake of %s carries the released fields', async (game) => {
  const room = await enter(server.client.create(game));
  expectReleasedFields(room.state.constructor, rooms[game].state);
  await room.leave();
});

// The handshake has no names, but classes that are generated for other SDKs do.
test.each(Object.keys(rooms))('the classes of %s have the released names', (game) => {
  const { file, state } = rooms[game];
  const listNames = `
    const namesFrom = (stateClass) => [
      stateClass.name,
      ...Object.values(stateClass[Symbol.metadata]).flatMap(({ type }) =>
        typeof type.map === 'function' ? namesFrom(type.map) : []),
    ];
    const module = await import(process.argv[1]);
    console.log(JSON.stringify(namesFrom(module[process.argv[2]])));`;
  const url = pathToFileURL(join(CLI, '../../schema', file)).href;
  const words = ['--input-type=module', '--eval', listNames, url, state];
  const names = JSON.parse(execFileSync(process.execPath, words, { encoding: 'utf8' }));

  const namesFrom = (name) => [
    name,
    ...classes[name].flatMap((field) => field.split(' of ').slice(1).flatMap(namesFrom)),
  ];
  expect(names).toEqual(expect.arrayContaining(namesFrom(state)));
});
