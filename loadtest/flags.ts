import { Command, InvalidArgumentError } from 'commander';
import { GAME_NAMES, type GameName, isGameName } from '../games/catalog.ts';
import { wholeNumber } from '../flags/values.ts';

/** About as many ports as one address has for its connections to another. */
export const MAX_CLIENTS = 20_000;
const MAX_SECONDS = 24 * 60 * 60;

export interface LoadFlags {
  /** An http: or https: URL without a trailing slash. */
  endpoint: string;
  room: GameName;
  roomId?: string;
  numClients: number;
  duration: number;
  joinRate: number;
  ranked: boolean;
}

function endpoint(typed: string): string {
  const address = typed.trim().replace(/^(?![a-z]+:\/\/)/i, 'http://');
  const url = URL.parse(address.replace(/^ws/i, 'http'));
  if (url && /^https?:$/.test(url.protocol)) return url.origin + url.pathname.replace(/\/+$/, '');
  throw new InvalidArgumentError('It must be an address such as http://127.0.0.1:2567.');
}

function game(typed: string): GameName {
  const name = typed.trim().toLowerCase().replace(/[\s-]/g, '_');
  if (isGameName(name)) return name;
  throw new InvalidArgumentError(`The games are ${GAME_NAMES.join(', ')}.`);
}

/** The flags that the scripted test and the live panel share, spelt as in @colyseus/loadtest. */
export function loadCommand(name: string, defaultSeconds: number): Command {
  return new Command(name)
    .option('--endpoint <url>', 'the server', endpoint, 'http://127.0.0.1:2567')
    .option('--room <name>', `the game: ${GAME_NAMES.join(', ')}`, game, 'car_race')
    .option('--roomId <code>', 'join this room of that game; those who do not fit are redirected')
    .option('--numClients <number>', 'how many bots', wholeNumber(1, MAX_CLIENTS), 14)
    .option('--duration <seconds>', 'how long to play', wholeNumber(1, MAX_SECONDS), defaultSeconds)
    .option('--joinRate <number>', 'bots that join each second, at most', wholeNumber(1), 200)
    .option('--ranked', "put the bots' runs on the boards", false);
}
