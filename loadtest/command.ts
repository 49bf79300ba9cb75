import { loadCommand, type LoadFlags, type Playable } from './flags.ts';

const DEFAULT_SECONDS = 30;

/** The caller adds `gameFlag`. */
export const loadtestCommand = (loadPlayable: () => Promise<Playable>) =>
  loadCommand('loadtest', DEFAULT_SECONDS)
    .description('play a game with bots, and report how the server held up')
    .option('--json', 'print the report as JSON')
    .action(async (flags: LoadFlags & { json?: true }) => {
      // Loaded here, so that the other commands start without the SDK.
      const [{ runLoadTest }, { formatReport }] = await Promise.all([
        import('./load-test.ts'),
        import('./report.ts'),
      ]);
      const report = await runLoadTest(flags, await loadPlayable());
      const text = flags.json ? JSON.stringify(report, null, 2) : formatReport(report);
      // Sockets to a server that hangs would keep the process alive.
      process.stdout.write(`${text}\n`, () => process.exit(report.held ? 0 : 1));
    });
