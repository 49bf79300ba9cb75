// Bots in every game and every kind of room, who write down which results they are told.
import { setTimeout as sleep } from 'node:timers/promises';
import { itemAt } from '../../engine/item-at.ts';
import { sharingPatches } from '../bench/shortcuts.ts';
import { Bot, type Way } from '../bots/bot.ts';
import type { Player } from '../bots/seat.ts';
import { Tally } from '../bots/tally.ts';
import { PLAYERS } from '../games/index.ts';

const JOINS_PER_SECOND = 100;
const RESULT_MESSAGES = ['run_over', 'run_saved', 'match_over', 'match_saved'];

/** With each one's share of a hundred bots. */
const KINDS: { game: keyof typeof PLAYERS; way: Way; share: number; options?: object }[] = [
  { game: 'car_race', way: 'public', share: 49 },
  { game: 'grand_prix', way: 'public', share: 14, options: { laps: 1 } },
  { game: 'spacewar', way: 'public', share: 10 },
  { game: 'paddle_duel', way: 'public', share: 6 },
  { game: 'move_test', way: 'public', share: 14 },
  { game: 'car_race', way: 'private', share: 2 },
  { game: 'spacewar', way: 'private', share: 1 },
  { game: 'paddle_duel', way: 'queue', share: 3 },
  // Seven of 700, so that one ticket is always waiting.
  { game: 'spacewar', way: 'queue', share: 1 },
];

export class Mix {
  readonly tally = new Tally();
  readonly bots: Bot[] = [];
  /** By session id: the ids of the stored results that it was told of. */
  readonly told = new Map<string, Set<string>>();
  /** By session id: when it came back to its room, in milliseconds since the epoch. */
  readonly movedAt = new Map<string, number[]>();

  /** Half of each kind knows only the first endpoint, and so on. */
  async add(count: number, endpoints: URL[]): Promise<void> {
    const kinds = KINDS.flatMap((kind) => {
      const played = { ...kind, player: this.watched(sharingPatches(PLAYERS[kind.game])) };
      return Array<typeof played>(kind.share).fill(played);
    });
    const joins: Promise<unknown>[] = [];
    for (let index = 0; index < count; index++) {
      const { game, way, options, player } = itemAt(
        kinds,
        Math.floor((index * kinds.length) / count),
      );
      const endpoint = itemAt(endpoints, index % endpoints.length).origin;
      const settings = { endpoint, game, tally: this.tally, player };
      const bot = new Bot({ ...settings, options: { ...options, ranked: true } }, `Bot ${index}`);
      this.bots.push(bot);
      joins.push(bot.join(way));
      await sleep(1000 / JOINS_PER_SECOND);
    }
    await Promise.all(joins);
  }

  async leave(): Promise<void> {
    await Promise.all(this.bots.map((bot) => bot.leave()));
  }

  private watched(player: Player): Player {
    const { told, movedAt } = this;
    return {
      ...player,
      play(seat) {
        const { sessionId } = seat.room;
        const earlier = movedAt.get(sessionId);
        movedAt.set(sessionId, earlier ? [...earlier, Date.now()] : []);
        for (const type of RESULT_MESSAGES) {
          seat.room.onMessage(type, ({ matchId }: { matchId: string | null }) => {
            if (matchId) told.set(sessionId, new Set(told.get(sessionId)).add(matchId));
          });
        }
        player.play(seat);
      },
    };
  }
}
