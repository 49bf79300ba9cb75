import { Command } from 'commander';
import { BOARD_NAMES, type BoardName } from '../schema/api.ts';
import { databaseFlag, dataFlag, type StoreFlags } from './store-flags.ts';

export const removeRunCommand = new Command('remove-run')
  .description('remove a run or a match, and its replay, from the store and from its boards')
  .argument('<run>', 'its id, the link to its replay, or its place, such as lap:3')
  .addOption(dataFlag())
  .addOption(databaseFlag())
  .action(async (typed: string, { data: dataFolder, database: databaseUrl }: StoreFlags) => {
    const choice = parseChoice(typed);
    const { removeMatch } = await import('../server/storage/maintenance.ts');
    const { leaderboard, runOf } = await import('../server/storage/version-1.ts');
    const { match, withoutReplay } = await removeMatch(
      { dataFolder, databaseUrl },
      'id' in choice ? choice : { board: leaderboard(choice.board), rank: choice.rank },
    );
    const names = match.standings.map(({ name }) => name).join(', ');
    const run = runOf(match);
    const what = run ? `run of ${names}: ${run.score} m` : `${match.game} match of ${names}`;
    console.log(`Removed the ${what} at ${match.at}.`);
    if (withoutReplay > 0) console.log(`Entries that moved up without a replay: ${withoutReplay}.`);
  });

function parseChoice(typed: string): { id: string } | { board: BoardName; rank: number } {
  const text = typed.normalize('NFKC').trim().toLowerCase();
  const [, name, rank] = /^(\w+)\s*:\s*(\d+)$/.exec(text) ?? [];
  const board = BOARD_NAMES.find((each) => each === name);
  if (board) return { board, rank: Number(rank) };
  const id = /(?:^|[/=])([0-9a-f]{16})(?:$|[/?#.])/.exec(text)?.[1];
  if (id) return { id };
  throw new Error('Name the run by its replay id, its link, or its place, such as distance:3.');
}
