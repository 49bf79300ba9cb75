import type { Attendees } from '../../rooms/hosted-room.ts';
import type { Attendee } from '../../schema/admin.ts';
import type { BanNotice } from '../../schema/players.ts';
import type { GivenOrder, News } from '../storage/orders.ts';
import { noticeOfKick, type Rules } from './rules.ts';

/** An order is to take effect on every process within 2 s. */
const LOOK_EVERY_MS = 500;
/** Someone may have been let in just before an order, and reach their room only after it. */
const JOINS_UNDER_WAY_MS = 10_000;

interface WatchParts {
  readNews(afterSeq: number | undefined): Promise<News>;
  rules: Rules;
  rooms(): Iterable<{ attendees: Attendees }>;
}

/** Reads the store's orders, and carries them out in this process. */
export class OrderWatch {
  /** The last look failed. The rules stay as they were meanwhile. */
  isDatabaseAway = false;
  private lastSeq: number | undefined;
  private enforceUntilMs = 0;
  private looking: Promise<void> = Promise.resolve();
  private nextLook: Promise<void> | undefined;
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly parts: WatchParts) {}

  /** Rejects if the rules cannot be read: without them, the banned would be let in. */
  async start(): Promise<void> {
    this.follow(await this.parts.readNews(undefined));
    this.timer = setInterval(() => void this.catchUp(), LOOK_EVERY_MS).unref();
  }

  stop(): void {
    clearInterval(this.timer);
  }

  /** Resolves after a look that began later than this call. It never rejects. */
  catchUp(): Promise<void> {
    return (this.nextLook ??= this.looking.then(() => {
      this.nextLook = undefined;
      return (this.looking = this.look());
    }));
  }

  private async look(): Promise<void> {
    const news = await this.parts.readNews(this.lastSeq).catch(() => undefined);
    this.isDatabaseAway = !news;
    if (news) this.follow(news);
    if (performance.now() < this.enforceUntilMs) this.enforce();
  }

  private follow({ orders, restrictions }: News): void {
    const { rules } = this.parts;
    if (restrictions) rules.restrict(restrictions);
    for (const order of orders) {
      rules.note(order);
      this.carryOut(order);
      this.enforceUntilMs = performance.now() + JOINS_UNDER_WAY_MS;
    }
    this.lastSeq = orders.at(-1)?.seq ?? this.lastSeq ?? 0;
  }

  private carryOut(order: GivenOrder): void {
    switch (order.kind) {
      case 'dismiss':
        return this.remove(({ playerId }) => playerId === order.playerId);
      case 'kick':
        return this.remove(({ playerId }) => playerId === order.playerId, noticeOfKick(order.at));
      case 'kickGuest':
        return this.remove(
          ({ sessionId }) => sessionId === order.sessionId,
          noticeOfKick(order.at),
        );
      case 'announce':
        for (const { attendees } of this.parts.rooms()) attendees.announce(order.text);
    }
  }

  private remove(isMeant: (attendee: Attendee) => boolean, notice?: BanNotice): void {
    for (const { attendees } of this.parts.rooms()) {
      for (const { sessionId } of attendees.list().filter(isMeant))
        attendees.remove(sessionId, notice);
    }
  }

  private enforce(): void {
    const { rules } = this.parts;
    for (const { attendees } of this.parts.rooms()) {
      for (const attendee of attendees.list()) {
        const { sessionId, playerId, name } = attendee;
        const wanted = rules.nameOf(playerId) ?? name;
        if (wanted !== name || rules.hiddenNames.has(name)) attendees.rename(sessionId, wanted);
        const ban = rules.banOf(attendee);
        if (ban) attendees.remove(sessionId, ban);
      }
    }
  }
}
