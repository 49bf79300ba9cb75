#!/usr/bin/env node
import { Command } from 'commander';
import { loadtestCommand } from '../loadtest/command.ts';
import { copyStoreCommand } from './commands/copy-store.ts';
import { removeRunCommand } from './commands/remove-run.ts';
import { serveCommand } from './commands/serve.ts';
import { verifyCommand } from './commands/verify.ts';

const program = new Command('coinop')
  .description('A self-hosted multiplayer arcade.')
  .addCommand(serveCommand)
  .addCommand(verifyCommand)
  .addCommand(loadtestCommand)
  .addCommand(copyStoreCommand)
  .addCommand(removeRunCommand);

try {
  await program.parseAsync();
} catch (error) {
  program.error(`error: ${error instanceof Error ? error.message : String(error)}`);
}
