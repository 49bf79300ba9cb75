// Each server that is measured, with the load that it gets.
import { declaredWire } from '../../schema/declared.ts';
import { withFlags } from '../../schema/socket-flags.ts';
import type { Player } from '../bots/seat.ts';
import { newTokens } from '../bots/sign-up.ts';
import { predictingRacer, racer } from '../games/car-race.ts';
import type { ServerOptions } from '../support/server-process.ts';
import { bareLoad, benchRacer, botLoad, type Load, tutorialRacer } from './loads.ts';
import { loadTemplateGame } from './template/game.ts';
import { circlingPlayer } from './template/player.ts';
import { RingState } from './template/tutorial-state.ts';
import { OUT_OF_REACH, PACKETS } from './workload.ts';

export interface Contender {
  server: ServerOptions;
  /** For at most that many players. */
  load(url: URL, count: number): Promise<Load> | Load;
  /** By default. */
  sizes: number[];
  hasMetrics?: boolean;
  /** Of the usual waits. A server without a game has little to compile, and no cars to get going. */
  waitShare?: number;
}

export const SMALL_SIZE = 200;
export const COMPARED_SIZES = [350, 1400];
export const FULL_SIZE = 2000;
/** With few, much of each one's cost is the process's own. */
export const LONE_SIZES = [200, 500];
export const TEMPLATE_SIZE = 400;
const SHARED_SIZES = [SMALL_SIZE, ...COMPARED_SIZES];

const { ipLimit, maxRooms } = OUT_OF_REACH;
export const COINOP: ServerOptions = {
  flags: ['--ip-limit', `${ipLimit}`, '--max-rooms', `${maxRooms}`],
};
const program = (path: string) => ({ script: new URL(path, import.meta.url) });

export const racers = (endpoint: string, player: Player, tokens?: string[]) => ({
  endpoint,
  game: 'car_race',
  player,
  tokens,
  options: { ranked: true },
});

const withoutGame = (name: keyof typeof PACKETS): Contender => ({
  server: { ...program('./bare-server.js'), flags: [name] },
  load: (url) => bareLoad(url, PACKETS[name]),
  sizes: COMPARED_SIZES,
  waitShare: 0.2,
});

function loneLoad({ origin }: URL, tokens?: string[]): Load {
  const endpoint = withFlags(origin, { sparse: true });
  return botLoad(racers(endpoint, benchRacer(predictingRacer), tokens), true, 'private');
}

async function templateLoad({ origin: endpoint }: URL, tokens?: string[]): Promise<Load> {
  const game = await loadTemplateGame();
  const player = circlingPlayer(game, tokens ? declaredWire(game).State : RingState);
  const options = { ranked: true };
  return botLoad({
    endpoint,
    game: game.name,
    player,
    options,
    tokens,
    asksClock: Boolean(tokens),
  });
}

export const CONTENDERS = {
  coinop: {
    server: COINOP,
    load: async ({ origin }, count) =>
      botLoad(racers(origin, benchRacer(racer), await newTokens(origin, count)), true),
    sizes: [...SHARED_SIZES, FULL_SIZE],
    hasMetrics: true,
  },
  tutorial: {
    server: program('./tutorial-server.js'),
    load: ({ origin }) =>
      botLoad({ ...racers(origin, benchRacer(tutorialRacer)), asksClock: false }, true),
    sizes: SHARED_SIZES,
  },
  bare: withoutGame('bare'),
  floor: withoutGame('floor'),
  lone: {
    server: COINOP,
    load: async (url, count) => loneLoad(url, await newTokens(url.origin, count)),
    sizes: LONE_SIZES,
    hasMetrics: true,
  },
  /** Its script is the release's. */
  'lone-released': {
    server: COINOP,
    load: (url) => loneLoad(url),
    sizes: LONE_SIZES,
    hasMetrics: true,
  },
  template: {
    server: program('./template/coinop-server.js'),
    load: async (url, count) => templateLoad(url, await newTokens(url.origin, count)),
    sizes: [TEMPLATE_SIZE],
  },
  'template-tutorial': {
    server: program('./template/tutorial-server.js'),
    load: (url) => templateLoad(url),
    sizes: [TEMPLATE_SIZE],
  },
} satisfies Record<string, Contender>;

export type ContenderName = keyof typeof CONTENDERS;
