import { Command } from 'commander';
import { tidyVariables } from '../flags/variables.ts';
import { loadtestCommand } from '../loadtest/command.ts';
import { gameFlag } from '../loadtest/flags.ts';
import { loadCatalog, loadStates } from './catalog.ts';
import { codegenCommand } from './codegen.ts';
import { copyStoreCommand } from './copy-store.ts';
import { buildCommand, devCommand, newCommand } from './project/commands.ts';
import { removeRunCommand } from './remove-run.ts';
import { serveCommand } from './serve.ts';
import { trackCommand } from './tracks/command.ts';
import { verifyCommand } from './verify.ts';

const loadtest = loadtestCommand(loadCatalog);
const program = new Command('coinop')
  .description('A self-hosted multiplayer arcade, and a backend for games of your own.')
  .addCommand(serveCommand)
  .addCommand(verifyCommand)
  .addCommand(trackCommand)
  .addCommand(loadtest)
  .addCommand(newCommand)
  .addCommand(devCommand)
  .addCommand(buildCommand)
  .addCommand(codegenCommand(loadStates))
  .addCommand(copyStoreCommand)
  .addCommand(removeRunCommand)
  // Not before, since the other commands must work in a project whose games do not load.
  .hook('preSubcommand', async (_, command) => {
    if (command === loadtest) command.addOption(gameFlag((await loadCatalog()).games));
  });

tidyVariables(process.env);
try {
  await program.parseAsync();
} catch (error) {
  program.error(`error: ${error instanceof Error ? error.message : String(error)}`);
}
