// Feeds @colyseus/schema's own generators, which otherwise get their classes from TypeScript source.
import { createRequire } from 'node:module';
import { nameClasses } from './class-names.ts';
import { type Language, type LanguageName, LANGUAGES } from './languages.ts';
import { ClassReader, type ClassShape, classesUnder, type StateClass } from './read-classes.ts';

interface Request {
  language: LanguageName;
  game?: string;
  namespace?: string;
}

interface SourceFile {
  name: string;
  content: string;
}

interface Generated {
  files: SourceFile[];
  /** By game, the name of its state's class. */
  roots: [string, string][];
  /** A sentence for each field that had to get another name. */
  notes: string[];
}

interface GeneratorClass {
  name: string;
  extends: string;
  properties: { index: number; name: string; type: string; childType?: string }[];
}

interface Generator {
  generate(
    context: { classes: GeneratorClass[]; interfaces: []; enums: [] },
    options: { namespace?: string },
  ): SourceFile[];
}

/** By path, since the package ships its generators but does not export them. Its version is pinned. */
function loadGenerator(language: LanguageName): Generator {
  const entry = createRequire(import.meta.url).resolve('@colyseus/schema');
  return createRequire(entry)(`../../lib/codegen/languages/${language}.js`) as Generator;
}

export function generate(states: Record<string, StateClass>, request: Request): Generated {
  const { game, namespace } = request;
  const language: Language = LANGUAGES[request.language];
  if (game !== undefined && !Object.hasOwn(states, game)) {
    throw new Error(`There is no game "${game}". The games are ${Object.keys(states).join(', ')}.`);
  }
  if (namespace?.split('.').some((word) => !language.isNamespacePart(word))) {
    const example = `Try one like ${language.namespaceExample}.`;
    throw new Error(`"${namespace}" cannot be a namespace in ${request.language}. ${example}`);
  }

  // All games are named, so that a class has the same name with and without --game.
  const all = readGames(states, game);
  const names = nameClasses(all);
  const nameOf = (shape: ClassShape) => names.get(shape) ?? shape.name;
  const chosen = [...all].filter(([name]) => game === undefined || name === game);
  const shapes = new Set(chosen.flatMap(([, root]) => [...classesUnder(root)]));

  const notes: string[] = [];
  const classes = Array.from(shapes, (shape): GeneratorClass => {
    const fieldNames = nameFields(shape, language);
    const properties = shape.fields.map(({ index, name: declared, type, child }) => {
      const name = fieldNames[index] ?? declared;
      if (name !== declared) notes.push(`In ${nameOf(shape)}, "${declared}" is written ${name}.`);
      return { index, name, type, childType: typeof child === 'object' ? nameOf(child) : child };
    });
    const parent = shape.parent ? nameOf(shape.parent) : 'Schema';
    return { name: nameOf(shape), extends: parent, properties };
  });

  const files = loadGenerator(request.language)
    .generate({ classes, interfaces: [], enums: [] }, { namespace })
    .map(({ name, content }) => ({ name, content: language.mend?.(content) ?? content }));
  return { files, roots: chosen.map(([name, root]) => [name, nameOf(root)]), notes };
}

/** A game that cannot be read is an error only if it is `wanted`, or if all are. */
function readGames(states: Record<string, StateClass>, wanted?: string): Map<string, ClassShape> {
  const reader = new ClassReader();
  const roots = new Map<string, ClassShape>();
  for (const [game, State] of Object.entries(states)) {
    try {
      // A trial first, because a reader that has failed holds half a class.
      new ClassReader().read(State);
      roots.set(game, reader.read(State));
    } catch (cause) {
      if (wanted !== undefined && wanted !== game) continue;
      throw new Error(`Cannot write the game "${game}". ${(cause as Error).message}`, { cause });
    }
  }
  return roots;
}

/** By index, inherited fields included. The wire has only the index, so any name decodes. */
function nameFields({ parent, fields }: ClassShape, language: Language): string[] {
  const names = parent ? nameFields(parent, language) : [];
  for (const field of fields) {
    const isTaken = (name: string) =>
      names.includes(name) || fields.some((other) => other !== field && other.name === name);
    let name = language.fieldName(field.name);
    while (isTaken(name)) name += '_';
    names.push(name);
  }
  return names;
}
