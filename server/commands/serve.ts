import { Command, Option } from 'commander';
import type { ServeConfig } from '../config.ts';
import { onOrOff, wholeNumber } from './flags.ts';

const DEFAULT_MAX_ROOMS = 300;
const EVERY_INTERFACE = ['0.0.0.0', '::'];

const flag = (flags: string, variable: string, meaning: string) =>
  new Option(flags, meaning).env(variable);

export const serveCommand = new Command('serve')
  .description('run the arcade: the page, the API and the game rooms on one port')
  .addOption(
    flag('--port <number>', 'PORT', 'the port; 0 picks a free one')
      .argParser(wholeNumber(0, 65535))
      .default(2567),
  )
  .addOption(flag('--host <address>', 'COINOP_HOST', 'where to listen').default('127.0.0.1'))
  .addOption(flag('--data <folder>', 'COINOP_DATA', 'folder of the SQLite file').default('./data'))
  .addOption(
    flag('--database <url>', 'COINOP_DATABASE_URL', 'a PostgreSQL URL, in place of SQLite'),
  )
  .addOption(
    flag('--max-rooms <number>', 'COINOP_MAX_ROOMS', 'rooms this process will host')
      .argParser(wholeNumber(0))
      .default(DEFAULT_MAX_ROOMS),
  )
  .addOption(
    flag('--ip-limit <number>', 'COINOP_IP_LIMIT', 'connections per address; 0 for no limits')
      .argParser(wholeNumber(0))
      .default(64),
  )
  .addOption(
    flag('--trust-proxy [on|off]', 'COINOP_TRUST_PROXY', 'believe X-Forwarded-For')
      .argParser(onOrOff)
      .default(false, 'off'),
  )
  .action(async (config: ServeConfig) => {
    // Loaded here, so that the other commands start without Colyseus.
    const [{ serve }, { createLog }] = await Promise.all([
      import('../serve.ts'),
      import('../log.ts'),
    ]);
    const log = createLog();
    const server = await serve(config, log);
    for (const signal of ['SIGINT', 'SIGTERM']) {
      process.once(signal, () => void server.stop().then(() => process.exit(0)));
    }

    const isOpen = EVERY_INTERFACE.includes(config.host);
    const host = isOpen ? '127.0.0.1' : config.host;
    log.info(`Play at http://${host.includes(':') ? `[${host}]` : host}:${server.port}`);
    if (!isOpen) log.info('To open it to the network, add --host 0.0.0.0');
  });
