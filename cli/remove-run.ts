import { Command } from 'commander';
import { BOARD_NAMES } from '../schema/api.ts';
import type { RunChoice } from '../server/storage/maintenance.ts';
import { databaseFlag, dataFlag, type StoreFlags } from './store-flags.ts';

export const removeRunCommand = new Command('remove-run')
  .description('remove a run and its replay from the store, and so from both boards')
  .argument('<run>', 'its replay id, the link to its replay, or its place, such as lap:3')
  .addOption(dataFlag())
  .addOption(databaseFlag())
  .action(async (typed: string, { data: dataFolder, database: databaseUrl }: StoreFlags) => {
    const choice = parseChoice(typed);
    const { removeRun } = await import('../server/storage/maintenance.ts');
    const { run, unproven } = await removeRun({ dataFolder, databaseUrl }, choice);
    console.log(`Removed the run of ${run.name}: ${run.score} m at ${run.finished_at}.`);
    if (unproven > 0) console.log(`Entries that moved up without a replay: ${unproven}.`);
  });

function parseChoice(typed: string): RunChoice {
  const text = typed.trim().toLowerCase();
  const [, name, rank] = /^(\w+)\s*:\s*(\d+)$/.exec(text) ?? [];
  const board = BOARD_NAMES.find((each) => each === name);
  if (board) return { board, rank: Number(rank) };
  const id = /(?:^|[/=])([0-9a-f]{16})(?:$|[/?#])/.exec(text)?.[1];
  if (id) return { id };
  throw new Error('Name the run by its replay id, its link, or its place, such as distance:3.');
}
