#!/usr/bin/env node
import { Command } from 'commander';
import { serveCommand } from './commands/serve.ts';

const program = new Command('coinop')
  .description('A self-hosted multiplayer arcade.')
  .addCommand(serveCommand);

try {
  await program.parseAsync();
} catch (error) {
  program.error(`error: ${error instanceof Error ? error.message : String(error)}`);
}
