import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Encoder, Metadata, Reflection, Schema, schema } from '@colyseus/schema';
import { codegenCommand } from '../../cli/codegen.ts';
import { flag, listOf } from '../../engine/index.ts';
import { carRaceWire } from '../../schema/car-race.ts';
import { declaredWire } from '../../schema/declared.ts';
import { moveTestWire } from '../../schema/move-test.ts';
import { paddleDuelWire } from '../../schema/paddle-duel.ts';
import { spacewarWire } from '../../schema/spacewar.ts';
import { arena } from '../support/arena.ts';
import { scratchFolder } from '../support/server.ts';

const declaring = (name, state) => declaredWire({ ...arena, name, state }).State;
const STATES = {
  car_race: carRaceWire.State,
  spacewar: spacewarWire.State,
  move_test: moveTestWire.State,
  paddle_duel: paddleDuelWire.State,
  arena: declaredWire(arena).State,
};

let folder, output;
beforeEach(() => (output = join((folder = scratchFolder()), 'new', 'state')));
afterEach(() => rmSync(folder, { recursive: true }));

/** What the command printed, and what it wrote by the name of the class. */
async function codegen(states, language, ...flags) {
  const lines = [];
  const log = jest.spyOn(console, 'log').mockImplementation((line) => lines.push(line));
  await codegenCommand(async () => states)
    .exitOverride()
    .configureOutput({ writeErr() {} })
    .parseAsync(['--language', language, '--output', output, ...flags], { from: 'user' })
    .finally(() => log.mockRestore());
  const read = (name) => [name.replace(/\.\w+$/, ''), readFileSync(join(output, name), 'utf8')];
  const files = Object.fromEntries(readdirSync(output).map(read));
  const rootOf = (game) => new RegExp(`state of ${game} is (\\w+)`).exec(lines.join('\n'))[1];
  return { lines, files, rootOf };
}

/** Finds a class's parent, and its fields with their types. Only C# writes their indexes. */
const PATTERNS = {
  csharp: {
    parent: /partial class \w+ : (\w+)/,
    field:
      /\[Type\((?<index>\d+), "(?<type>\w+)"(?:, typeof\(\w+<(?<child>[A-Z]\w*)>\)|.*, "(?<plain>\w+)")?\)\]\s+public \S+ @?(?<name>\w+)/g,
  },
  haxe: {
    parent: /class \w+ extends (\w+)/,
    field:
      /@:type\("(?<type>\w+)"(?:, (?<child>\w+)|, "(?<plain>\w+)")?\)\s+public var (?<name>\w+)/g,
  },
  lua: {
    parent: /@class \w+: (\w+)/,
    field: /\["(?<name>\w+)"\] = (?:"|\{ )(?<type>\w+)(?: = (?:(?<child>\w+)|"(?<plain>\w+)"))?/g,
  },
};

function writtenFields(files, language, className) {
  if (className === 'Schema') return [];
  const { parent, field } = PATTERNS[language];
  const fields = writtenFields(files, language, parent.exec(files[className])[1]);
  for (const { groups } of files[className].matchAll(field)) {
    const { index = fields.length, name, type, child, plain } = groups;
    const held = child ? writtenFields(files, language, child) : plain;
    fields[index] = [name, held ? { [type]: held } : type];
  }
  return fields;
}

function fieldsOf(State) {
  return Object.entries(Metadata.getFields(State)).map(([name, type]) => {
    if (typeof type === 'string') return [name, type];
    const [[kind, held]] = Object.entries(type);
    return [name, { [kind]: typeof held === 'string' ? held : fieldsOf(held) }];
  });
}

/** The fields that a client is told of when it joins. */
function announcedFields(State) {
  const handshake = Reflection.encode(new Encoder(new State()));
  return fieldsOf(Reflection.decode(handshake).state.constructor);
}

describe.each(Object.keys(PATTERNS))('in %s', (language) => {
  async function expectTheWire(states) {
    const { files, rootOf } = await codegen(states, language);
    for (const [game, State] of Object.entries(states)) {
      expect(writtenFields(files, language, rootOf(game))).toEqual(announcedFields(State));
    }
    return Object.keys(files);
  }

  test('every game has the fields, types and order of its handshake', async () => {
    const names = await expectTheWire(STATES);
    expect(names).toEqual(expect.arrayContaining(['DuelState', 'DuellistState', 'ShipState']));
  });

  test('classes that share a name on the server are kept apart', async () => {
    const names = await expectTheWire({
      one: declaring('one', { shots: listOf({ a: flag() }) }),
      two: declaring('two', { shots: listOf({ b: flag() }), shot: listOf({ c: flag() }) }),
      mine: declaring('mine', { mines: listOf({ d: flag() }), Mines: listOf({ e: flag() }) }),
      duel: declaring('duel', { seat: listOf({ f: flag() }) }),
    });
    const expected = ['OneShotState', 'TwoShotState', 'TwoShotState2', 'MineMineState'];
    expect(names).toEqual(expect.arrayContaining([...expected, 'MineState', 'DuelSeatState']));
    expect(new Set(names.map((name) => name.toLowerCase())).size).toBe(names.length);
  });
});

test('--game writes only what that game needs, under the names that it has among all', async () => {
  const one = schema({ shots: { map: schema({ a: 'uint8' }, 'ShotState') } }, 'OneState');
  const two = schema({ shots: { map: schema({ b: 'uint8' }, 'ShotState') } }, 'TwoState');
  const { files, lines } = await codegen({ one, two }, 'haxe', '--game', 'two');
  expect(Object.keys(files)).toEqual(['TwoShotState', 'TwoState']);
  expect(lines).toEqual([`Wrote 2 files to ${output}.`, 'The state of two is TwoState.']);
});

test.each([
  ['csharp', 'My.Game', 'namespace My.Game {'],
  ['haxe', 'my.game', 'package my.game;'],
  ['lua', 'my.game', "require 'my.game.DuelState'"],
])('--namespace is written in %s', async (language, namespace, text) => {
  const { files } = await codegen(STATES, language, '--namespace', namespace);
  expect(files.SpacewarState).toContain(text);
});

test.each([
  ['csharp', ['@class', 'class_', '@event', 'var', 'toString', 'is_out', '_2d']],
  ['haxe', ['class__', 'class_', 'event', 'var_', 'toString_', 'is_out', '_2d']],
])('a field that %s cannot name is renamed, and the user is told', async (language, expected) => {
  const declared = ['class', 'class_', 'event', 'var', 'toString', 'is-out', '2d'];
  const odd = schema(Object.fromEntries(declared.map((name) => [name, 'uint8'])), 'OddState');
  const { files, lines } = await codegen({ odd }, language);
  const names = Array.from(files.OddState.matchAll(/public (?:byte|var) ([@\w]+)/g), (m) => m[1]);
  expect(names).toEqual(expected);
  expect(lines).toContain(`In OddState, "class" is written ${expected[0]}.`);
});

test('a class may be empty, hold itself, or have a name that is unfit or taken', async () => {
  class Schema2 extends Schema {}
  class Tree extends Schema {}
  Metadata.setFields(Tree, {
    Tree: [Tree],
    empty: Schema2,
    digit: schema({ a: 'uint8' }, '3d thing'),
    sdk: schema({ a: 'uint8' }, 'Type'),
  });
  const { files } = await codegen({ tree: Tree }, 'lua');
  expect(Object.keys(files)).toEqual(['Schema2', 'State3dThing', 'Tree2', 'Type2']);
  expect(files.Tree2).toContain('["Tree"] = { array = Tree2 }');
  expect(files.Schema2).toMatch(/define\(\{\s+\["_fields_by_index"\]/);
});

const UNFIT = {
  sets: schema({ tags: { set: 'string' } }, 'SetsState'),
  huge: schema({ counts: { map: 'bigint64' } }, 'HugeState'),
  plain: class {},
};

test.each([
  [['cobol'], /Allowed choices are csharp, haxe, lua/],
  [['haxe', '--game', 'chess'], /no game "chess". The games are car_race, spacewar/],
  [['haxe', '--game', 'constructor'], /no game "constructor"/],
  [['haxe', '--namespace', 'My.Game'], /cannot be a namespace in haxe. Try one like mygame.state/],
  [['csharp', '--namespace', 'my.class'], /cannot be a namespace in csharp/],
  [['lua', '--namespace', ''], /cannot be a namespace in lua/],
  [['csharp'], /the game "sets". SetsState.tags has the type "set"/],
  [['csharp', '--game', 'huge'], /HugeState.counts has the type "bigint64"/],
  [['csharp', '--game', 'plain'], /the game "plain". Its state is not a class of/],
])('%j is refused, and nothing is written', async (flags, sentence) => {
  await expect(codegen({ ...STATES, ...UNFIT }, ...flags)).rejects.toThrow(sentence);
  expect(existsSync(output)).toBe(false);
});

test('a game that cannot be written does not hold up another', async () => {
  const { files } = await codegen({ ...UNFIT, ...STATES }, 'csharp', '--game', 'car_race');
  expect(Object.keys(files)).toEqual(['CarRaceState', 'CarState']);
});

test('an output that cannot be a folder is named in the error', async () => {
  writeFileSync(join(folder, 'new'), '');
  await expect(codegen(STATES, 'lua')).rejects.toThrow(`Cannot write to "${output}"`);
});
