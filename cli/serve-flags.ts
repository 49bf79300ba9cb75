import { type Command, Option } from 'commander';
import { localPath, oneOf, onOrOff, trimmed, wholeNumber } from '../flags/values.ts';
import { DEFAULTS, type Settings } from '../server/config.ts';
import { hostName, publicAddress } from './address-flags.ts';
import { databaseFlag, dataFlag } from './store-flags.ts';

export type ServeFlags = Omit<Settings, 'adminPassword' | 'page' | 'log'> & { tracks?: string };

const MAX_PARK_SECONDS = 24 * 3600;
const LOG_LEVELS = ['debug', 'info', 'warn', 'error'];

const flag = (flags: string, variable: string, meaning: string) =>
  new Option(flags, meaning).env(variable);

export const portFlag = () =>
  flag('--port <number>', 'PORT', 'the port; 0 picks a free one')
    .argParser(wholeNumber(0, 65535))
    .default(DEFAULTS.port);

export const hostFlag = () =>
  flag('--host <address>', 'COINOP_HOST', 'where to listen')
    .argParser(hostName)
    .default(DEFAULTS.host);

export function addServeFlags(command: Command): Command {
  const flags = [
    portFlag(),
    hostFlag(),
    dataFlag(),
    databaseFlag(),
    flag('--redis <url>', 'COINOP_REDIS_URL', 'join the fleet that shares this Redis').argParser(
      trimmed,
    ),
    flag(
      '--public-address <address>',
      'COINOP_PUBLIC_ADDRESS',
      'where clients reach this process, as HOST[:PORT][/PATH]',
    ).argParser(publicAddress),
    flag('--base-path <path>', 'COINOP_BASE_PATH', 'serve everything under this path'),
    flag(
      '--frame-ancestors <origins...>',
      'COINOP_FRAME_ANCESTORS',
      'sites that may show the page in a frame',
    ),
    flag('--jwks-url <url>', 'COINOP_JWKS_URL', 'accept sign-in tokens signed by these keys'),
    flag('--jwt-issuer <name>', 'COINOP_JWT_ISSUER', 'the iss of those tokens').argParser(trimmed),
    flag('--jwt-audience <name>', 'COINOP_JWT_AUDIENCE', 'their aud').argParser(trimmed),
    flag('--blocked-words <file>', 'COINOP_BLOCKED_WORDS', 'words that no name may hold'),
    flag('--tracks <folder>', 'COINOP_TRACKS', 'more circuits, as JSON files').argParser(localPath),
    flag('--max-rooms <number>', 'COINOP_MAX_ROOMS', 'rooms this process will host')
      .argParser(wholeNumber(0))
      .default(DEFAULTS.maxRooms),
    flag('--ip-limit <number>', 'COINOP_IP_LIMIT', 'connections per address; 0 for no limits')
      .argParser(wholeNumber(0))
      .default(DEFAULTS.ipLimit),
    flag('--trust-proxy [on|off]', 'COINOP_TRUST_PROXY', 'believe X-Forwarded-For')
      .argParser(onOrOff)
      .default(DEFAULTS.trustProxy, 'off'),
    flag('--drain-seconds <number>', 'COINOP_DRAIN_SECONDS', 'how long games go on after SIGTERM')
      .argParser(wholeNumber(0))
      .default(DEFAULTS.drainSeconds),
    flag('--park-seconds <number>', 'COINOP_PARK_SECONDS', 'keep the rooms for a start this soon')
      .argParser(wholeNumber(0, MAX_PARK_SECONDS))
      .default(DEFAULTS.parkSeconds),
    flag('--log-level <level>', 'COINOP_LOG_LEVEL', 'the least that is logged')
      .choices(LOG_LEVELS)
      .argParser(oneOf(LOG_LEVELS))
      .default(DEFAULTS.logLevel),
  ];
  return flags.reduce((all, each) => all.addOption(each), command);
}
