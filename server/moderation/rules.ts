import { type Ban, KICK_SECONDS } from '../../schema/admin.ts';
import { type BanNotice, TOKEN_SECONDS } from '../../schema/players.ts';
import type { Restrictions } from '../storage/moderation/restrictions.ts';
import type { GivenOrder } from '../storage/orders.ts';

/** For those who are in the lobby, and not in a room. */
const ANNOUNCEMENT_SECONDS = 5 * 60;

interface Person {
  playerId?: string;
  address: string;
}

/** Values that each count for a while after the order that gave them. */
class Passing<Value> {
  private readonly entries = new Map<string, { value: Value; untilMs: number }>();

  constructor(private readonly seconds: number) {}

  get(key = ''): Value | undefined {
    const entry = this.entries.get(key);
    return entry && entry.untilMs > Date.now() ? entry.value : undefined;
  }

  set(key: string, value: Value, at: string): void {
    for (const [oldest, { untilMs }] of this.entries) {
      if (untilMs > Date.now()) break;
      this.entries.delete(oldest);
    }
    this.entries.delete(key);
    this.entries.set(key, { value, untilMs: Date.parse(at) + this.seconds * 1000 });
  }
}

export function noticeOfKick(at: string): BanNotice {
  return { reason: '', until: new Date(Date.parse(at) + KICK_SECONDS * 1000).toISOString() };
}

/** What this process knows of bans, names and signed-out devices, without asking the database. */
export class Rules {
  hiddenNames: ReadonlySet<string> = new Set();
  /** By player and by address. */
  private bans = new Map<string, Ban[]>();
  private lockedNames = new Map<string, string>();
  // A token that is older than the order still has the old name, or names the device.
  private readonly newNames = new Passing<string>(TOKEN_SECONDS);
  private readonly signedOut = new Passing<true>(TOKEN_SECONDS);
  /** By player, or for someone anonymous by address. */
  private readonly kicks = new Passing<BanNotice>(KICK_SECONDS);
  private readonly announcements = new Passing<string>(ANNOUNCEMENT_SECONDS);

  get announcement(): string | undefined {
    return this.announcements.get();
  }

  restrict({ bans, lockedNames, hiddenNames }: Restrictions): void {
    this.hiddenNames = new Set(hiddenNames);
    this.lockedNames = new Map(lockedNames.map(({ id, name }) => [id, name]));
    this.bans = new Map();
    for (const ban of bans) {
      for (const key of [ban.playerId, ban.address]) {
        if (key) this.bans.set(key, [...(this.bans.get(key) ?? []), ban]);
      }
    }
  }

  note(order: GivenOrder): void {
    const { at } = order;
    if (order.kind === 'rename') this.newNames.set(order.playerId, order.name, at);
    if (order.kind === 'signOut')
      for (const id of order.deviceIds) this.signedOut.set(id, true, at);
    if (order.kind === 'kick') this.kicks.set(order.playerId, noticeOfKick(at), at);
    if (order.kind === 'kickGuest') this.kicks.set(order.address, noticeOfKick(at), at);
    if (order.kind === 'announce') this.announcements.set('', order.text, at);
  }

  /** The one that lasts longest. */
  banOf({ playerId = '', address }: Person): BanNotice | undefined {
    const endMs = ({ until }: Ban) => (until ? Date.parse(until) : Number.MAX_SAFE_INTEGER);
    const bans = [playerId, address].flatMap((key) => this.bans.get(key) ?? []);
    const [ban] = bans.sort((a, b) => endMs(b) - endMs(a));
    return ban && endMs(ban) > Date.now() ? { reason: ban.reason, until: ban.until } : undefined;
  }

  /** A ban, or a recent kick. */
  keepingOut(person: Person): BanNotice | undefined {
    return this.banOf(person) ?? this.kicks.get(person.playerId ?? person.address);
  }

  /** If it may differ from the one in their token. */
  nameOf(playerId = ''): string | undefined {
    return this.lockedNames.get(playerId) ?? this.newNames.get(playerId);
  }

  isSignedOut(deviceId: string): boolean {
    return this.signedOut.get(deviceId) ?? false;
  }
}
