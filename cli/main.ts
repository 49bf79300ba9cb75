import { Command } from 'commander';
import { tidyVariables } from '../flags/variables.ts';
import { loadtestCommand } from '../loadtest/command.ts';
import { copyStoreCommand } from './copy-store.ts';
import { PLAYABLE } from './playable.ts';
import { removeRunCommand } from './remove-run.ts';
import { serveCommand } from './serve.ts';
import { verifyCommand } from './verify.ts';

const program = new Command('coinop')
  .description('A self-hosted multiplayer arcade.')
  .addCommand(serveCommand)
  .addCommand(verifyCommand)
  .addCommand(loadtestCommand(PLAYABLE))
  .addCommand(copyStoreCommand)
  .addCommand(removeRunCommand);

tidyVariables(process.env);
try {
  await program.parseAsync();
} catch (error) {
  program.error(`error: ${error instanceof Error ? error.message : String(error)}`);
}
