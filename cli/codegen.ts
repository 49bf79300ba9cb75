import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Command, Option } from 'commander';
import { type LanguageName, LANGUAGES } from './codegen/languages.ts';

interface Flags {
  language: LanguageName;
  output: string;
  game?: string;
  namespace?: string;
}

/** `loadStates` gives each game's state class by the game's name. */
export function codegenCommand(
  loadStates: () => Promise<Record<string, new () => object>>,
): Command {
  return new Command('codegen')
    .description("write the games' state classes for Colyseus's Unity, Haxe or Defold SDK")
    .addOption(
      new Option('--language <name>', 'csharp for Unity, haxe, or lua for Defold')
        .choices(Object.keys(LANGUAGES))
        .makeOptionMandatory(),
    )
    .requiredOption('--output <dir>', 'the folder to write to, which is made if need be')
    .option('--game <name>', 'only this game (default: all)')
    .option('--namespace <name>', "the C# namespace, the Haxe package or the Lua modules' prefix")
    .action(async ({ language, output, game, namespace }: Flags) => {
      const { generate } = await import('./codegen/generate.ts');
      const states = await loadStates();
      const { files, roots, notes } = generate(states, { language, game, namespace });
      try {
        await mkdir(output, { recursive: true });
        for (const { name, content } of files) await writeFile(join(output, name), content);
      } catch (cause) {
        throw new Error(`Cannot write to "${output}": ${(cause as Error).message}`, { cause });
      }
      console.log(`Wrote ${files.length} ${files.length === 1 ? 'file' : 'files'} to ${output}.`);
      for (const [name, root] of roots) console.log(`The state of ${name} is ${root}.`);
      for (const note of notes) console.log(note);
    });
}
