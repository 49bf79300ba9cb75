import { randomBytes } from 'node:crypto';
import { Command, Option } from 'commander';
import type { ServeFlags } from '../server/config.ts';
import { keepPm2AgentOut, superviseProcess } from '../server/operations/lifecycle.ts';
import { welcomeLines } from '../server/operations/welcome.ts';
import { checkRedisUrl, hostName, publicAddress } from './address-flags.ts';
import { oneOf, onOrOff, trimmed, wholeNumber } from '../flags/values.ts';
import { databaseFlag, dataFlag } from './store-flags.ts';

/** Full races take about half a core at this many: see docs/performance.md. */
const DEFAULT_MAX_ROOMS = 300;
const PASSWORD_BYTES = 12;
const LOG_LEVELS = ['debug', 'info', 'warn', 'error'];

const flag = (flags: string, variable: string, meaning: string) =>
  new Option(flags, meaning).env(variable);

export const serveCommand = new Command('serve')
  .description('run the arcade: the page, the API and the game rooms on one port')
  .addOption(
    flag('--port <number>', 'PORT', 'the port; 0 picks a free one')
      .argParser(wholeNumber(0, 65535))
      .default(2567),
  )
  .addOption(
    flag('--host <address>', 'COINOP_HOST', 'where to listen')
      .argParser(hostName)
      .default('127.0.0.1'),
  )
  .addOption(dataFlag())
  .addOption(databaseFlag())
  .addOption(
    flag('--redis <url>', 'COINOP_REDIS_URL', 'join the fleet that shares this Redis').argParser(
      trimmed,
    ),
  )
  .addOption(
    flag(
      '--public-address <address>',
      'COINOP_PUBLIC_ADDRESS',
      'where clients reach this process, as HOST[:PORT][/PATH]',
    ).argParser(publicAddress),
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
  .addOption(
    flag('--drain-seconds <number>', 'COINOP_DRAIN_SECONDS', 'how long games go on after SIGTERM')
      .argParser(wholeNumber(0))
      .default(30),
  )
  .addOption(
    flag('--log-level <level>', 'COINOP_LOG_LEVEL', 'the least that is logged')
      .choices(LOG_LEVELS)
      .argParser(oneOf(LOG_LEVELS))
      .default('info'),
  )
  .addHelpText(
    'after',
    '\nCOINOP_ADMIN_PASSWORD guards /monitor and /metrics. Without it, one is made and printed.',
  )
  .action(async (flags: ServeFlags) => {
    const redis = flags.redis && checkRedisUrl(flags.redis);
    if (redis && !flags.publicAddress) {
      throw new Error('--redis needs --public-address: where clients reach this process.');
    }
    keepPm2AgentOut();
    // Loaded here, so that the other commands start without Colyseus.
    const [{ serve }, { createLog }, { ARCADE }] = await Promise.all([
      import('../server/serve.ts'),
      import('../server/log.ts'),
      import('./arcade.ts'),
    ]);
    const { log, flush } = createLog(flags.logLevel);
    const givenPassword = process.env.COINOP_ADMIN_PASSWORD;
    const adminPassword = givenPassword ?? randomBytes(PASSWORD_BYTES).toString('hex');
    const config = { ...flags, redis, adminPassword, ...ARCADE };
    const server = await serve(config, log).catch(async (error: unknown) => {
      await flush();
      throw error;
    });
    superviseProcess(server.stop, flags.drainSeconds, { log, flush });

    const welcome = log.child({}, { level: 'info' });
    if (!givenPassword) welcome.info(`For /monitor, user admin, password: ${adminPassword}`);
    for (const line of welcomeLines(flags.host, server.port)) welcome.info(line);
  });
