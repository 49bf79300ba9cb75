import { setTimeout as sleep } from 'node:timers/promises';
import { itemAt } from '../../../engine/item-at.ts';
import { random, randomInt, type Seeded } from '../../../engine/random.ts';
import { Bot, type Way } from '../../bots/bot.ts';
import { recklessRacer } from '../../games/car-race.ts';
import { PLAYERS } from '../../games/index.ts';
import type { Player } from '../../bots/seat.ts';
import { Tally } from '../../bots/tally.ts';
import { Ledger } from './ledger.ts';

const GAME_NAMES = Object.keys(PLAYERS) as GameName[];
type GameName = keyof typeof PLAYERS;

/** What a visitor may do, and how likely each is. */
const CHANCE = {
  reserveAndNeverCome: 0.03,
  spectate: 0.1,
  followInvitation: 0.45,
  openPrivateRoom: 0.2,
  loseConnection: 0.4,
  returnBeforeDropIsNoticed: 0.3,
  neverReturn: 0.15,
};
const STAY_MS = [100, 1500] as const;
const AWAY_MS = [0, 500] as const;
/** Between the drops of a regular. */
const REGULAR_STAY_MS = [1000, 10_000] as const;

/** Asks for a seat, and never connects to it. Gives whether it got one. */
export async function reserve(endpoint: URL, game: GameName): Promise<boolean> {
  const url = new URL(`/matchmake/joinOrCreate/${game}`, endpoint);
  const response = await fetch(url, { method: 'POST', body: '{}' });
  return 'sessionId' in ((await response.json()) as object);
}

/** People who come and go in every way, in every game. */
export class Visitors {
  readonly tallies = Object.fromEntries(GAME_NAMES.map((game) => [game, new Tally()])) as Record<
    GameName,
    Tally
  >;
  readonly ledger = new Ledger();
  /** Sockets that visitors cut or replaced. */
  drops = 0;
  private readonly present = new Map<Bot, GameName>();
  private names = 0;

  constructor(
    private readonly endpoint: URL,
    private readonly dice: Seeded,
  ) {}

  /** `regulars` stay throughout, dropping now and then, so that runs and matches reach their end. */
  async run(seconds: number, visitors: number, regulars: number): Promise<void> {
    const endMs = performance.now() + seconds * 1000;
    const isOn = () => performance.now() < endMs;
    const comeAndGo = async () => {
      while (isOn()) await this.visit();
    };
    await Promise.all([
      ...Array.from({ length: visitors }, comeAndGo),
      ...Array.from({ length: regulars }, (_, index) => this.stay(index, isOn)),
    ]);
  }

  private async visit(): Promise<void> {
    const game = this.pick(GAME_NAMES);
    if (this.happens('reserveAndNeverCome')) return void (await reserve(this.endpoint, game));
    const way = this.wayInto(game);
    const bot = this.newBot(game, PLAYERS[game], this.happens('spectate'));
    this.present.set(bot, game);
    await bot.join(way);
    await this.pause(STAY_MS);
    while (bot.seat && this.happens('loseConnection')) {
      if (this.happens('neverReturn')) {
        this.drops++;
        bot.drop();
      } else {
        await this.dropAndReturn(bot);
        await this.pause(STAY_MS);
      }
    }
    this.present.delete(bot);
    await bot.leave();
  }

  /** Every other one is a reckless racer. The rest play on in private, where nobody cuts in. */
  private async stay(index: number, isOn: () => boolean): Promise<void> {
    const isReckless = index % 2 === 0;
    const game = isReckless ? 'car_race' : itemAt(GAME_NAMES, (index >> 1) % GAME_NAMES.length);
    const bot = this.newBot(game, isReckless ? recklessRacer : PLAYERS[game], false);
    await bot.join(isReckless ? 'public' : 'private');
    for (await this.pause(REGULAR_STAY_MS); isOn(); await this.pause(REGULAR_STAY_MS)) {
      await this.dropAndReturn(bot);
    }
    await bot.leave();
  }

  private async dropAndReturn(bot: Bot): Promise<void> {
    const token = bot.seat?.room.reconnectionToken;
    if (!token) return;
    this.drops++;
    if (!this.happens('returnBeforeDropIsNoticed')) {
      bot.drop();
      await this.pause(AWAY_MS);
    }
    await bot.reconnect(token);
  }

  /** Most rooms with someone in them are full, so most invitations end in a redirect. */
  private wayInto(game: GameName): Way {
    const roomIds = [...this.present].flatMap(([{ seat }, played]) =>
      seat && played === game ? seat.room.roomId : [],
    );
    if (roomIds.length > 0 && this.happens('followInvitation')) {
      return { roomId: this.pick(roomIds) };
    }
    return this.happens('openPrivateRoom') ? 'private' : 'public';
  }

  private newBot(game: GameName, player: Player, spectate: boolean): Bot {
    const name = `Bot ${++this.names}`;
    const settings = {
      endpoint: this.endpoint.href,
      game,
      player: this.ledger.witness(player, name),
      tally: this.tallies[game],
      options: { ranked: true, spectate },
    };
    return new Bot(settings, name);
  }

  private happens(event: keyof typeof CHANCE): boolean {
    return random(this.dice) < CHANCE[event];
  }

  private pick<Item>(items: Item[]): Item {
    return itemAt(items, randomInt(this.dice, 0, items.length - 1));
  }

  private pause([leastMs, mostMs]: readonly [number, number]): Promise<void> {
    return sleep(randomInt(this.dice, leastMs, mostMs));
  }
}
