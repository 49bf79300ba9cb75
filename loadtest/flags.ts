import { Command, InvalidArgumentError, Option } from 'commander';
import type { GameFacts } from '../engine/facts.ts';
import { itemAt } from '../engine/item-at.ts';
import { plainWord, wholeNumber } from '../flags/values.ts';
import type { Player } from './bots/seat.ts';

/** About as many ports as one address has for its connections to another. */
export const MAX_CLIENTS = 20_000;
const MAX_SECONDS = 24 * 60 * 60;

/** What the load tests are handed. The first game is the default. */
export interface Playable {
  games: readonly GameFacts[];
  /** By room name. Loaded late, so that the other commands start without the SDK. */
  loadPlayers(): Promise<Record<string, Player>>;
}

export interface LoadFlags {
  /** An http: or https: URL without a trailing slash. */
  endpoint: string;
  room: GameFacts;
  roomId?: string;
  numClients: number;
  duration: number;
  joinRate: number;
  ranked: boolean;
  queue?: boolean;
}

function endpoint(typed: string): string {
  const address = typed.trim().replace(/^(?![a-z]+:\/\/)/i, 'http://');
  const url = URL.parse(address.replace(/^ws/i, 'http'));
  if (url && /^https?:$/.test(url.protocol)) return url.origin + url.pathname.replace(/\/+$/, '');
  throw new InvalidArgumentError('It must be an address such as http://127.0.0.1:2567.');
}

export function gameFlag(games: readonly GameFacts[]): Option {
  const names = games.map(({ name }) => name).join(', ');
  const first = itemAt(games, 0);
  const spelt = (name: string) => plainWord(name).replace(/[\s-]/g, '_');
  return new Option('--room <name>', `the game: ${names}`)
    .default(first, first.name)
    .argParser((typed) => {
      const game = games.find(({ name }) => spelt(name) === spelt(typed));
      if (game) return game;
      throw new InvalidArgumentError(`The games are ${names}.`);
    });
}

/** The flags that the scripted test and the live panel share, spelt as in @colyseus/loadtest. */
export function loadCommand(name: string, defaultSeconds: number): Command {
  return new Command(name)
    .option('--endpoint <url>', 'the server', endpoint, 'http://127.0.0.1:2567')
    .option('--roomId <code>', 'join this room of that game; those who do not fit are redirected')
    .option('--numClients <number>', 'how many bots', wholeNumber(1, MAX_CLIENTS), 14)
    .option('--duration <seconds>', 'how long to play', wholeNumber(1, MAX_SECONDS), defaultSeconds)
    .option('--joinRate <number>', 'bots that join each second, at most', wholeNumber(1), 200)
    .option('--ranked', "put the bots' runs on the boards, and rate their matches", false)
    .addOption(new Option('--queue', 'find each match through the queue').conflicts('roomId'));
}
