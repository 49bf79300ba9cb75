// Gives each class a name of its own. On the server, two games' `shots` both hold a `ShotState`.
import { type ClassShape, classesUnder } from './read-classes.ts';

/** Generated code refers to these. */
const SDK_NAMES =
  'Schema MapSchema ArraySchema Type Preserve Colyseus UnityEngine String Bool Int UInt Float Dynamic';

/** The generators tell a class from a primitive type by its capital. */
function pascalCase(text: string): string {
  const name = text.replace(/(?:^|[^a-z\d]+)([a-z\d]?)/gi, (_, first: string) =>
    first.toUpperCase(),
  );
  return /^[A-Z]/.test(name) ? name : `State${name}`;
}

/** `roots` has each game's state. Where games clash, each one's class gets its game as a prefix. */
export function nameClasses(roots: Map<string, ClassShape>): Map<ClassShape, string> {
  const gamesOf = new Map<ClassShape, string[]>();
  // States first, so that in a game called `shot` it is the item that has to give way.
  for (const root of roots.values()) gamesOf.set(root, []);
  for (const [game, root] of roots) {
    for (const shape of classesUnder(root)) {
      gamesOf.set(shape, [...(gamesOf.get(shape) ?? []), game]);
    }
  }

  // In lower case, because each name is also a file's, and many disks ignore case.
  const keyOf = (shape: ClassShape) => pascalCase(shape.name).toLowerCase();
  const keys = Array.from(gamesOf.keys(), keyOf);
  const states = new Set(roots.values());
  const names = new Map<ClassShape, string>();
  const taken = new Set(SDK_NAMES.toLowerCase().split(' '));

  function give(shape: ClassShape, wanted: string): void {
    // C# forbids a field with the name of its class.
    const isFree = (name: string) =>
      !taken.has(name.toLowerCase()) && !shape.fields.some((field) => field.name === name);
    let name = wanted;
    for (let count = 2; !isFree(name); count++) name = wanted + count;
    taken.add(name.toLowerCase());
    names.set(shape, name);
  }

  const clashing: [ClassShape, string][] = [];
  for (const [shape, [game = '', ...otherGames]] of gamesOf) {
    const isUnique = keys.filter((key) => key === keyOf(shape)).length === 1;
    const keepsName = isUnique || states.has(shape) || otherGames.length > 0;
    if (keepsName) give(shape, pascalCase(shape.name));
    else clashing.push([shape, game]);
  }
  for (const [shape, game] of clashing) give(shape, pascalCase(`${game} ${shape.name}`));
  return names;
}
