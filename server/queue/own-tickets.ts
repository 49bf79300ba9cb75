import type { Ask } from '../fleet/fleet.ts';
import type { OwnerCalls, PoolNews, QueueCalls } from './calls.ts';
import type { Search } from './search.ts';

/** So that no report holds up the ticks of the process that reads it. */
const CHANGES_PER_REPORT = 1000;

/** The searches of this process's sockets, and what the pairer has been told of them. */
export class OwnTickets implements OwnerCalls {
  readonly searches = new Map<string, Search>();
  news: PoolNews = {};
  private readonly changed = new Set<string>();
  private told: { pairerId: string; serial: number } | undefined;

  /** Call it whenever a search begins or stops waiting. */
  update(search: Search): void {
    if (search.hasEnded) this.searches.delete(search.id);
    else this.searches.set(search.id, search);
    this.changed.add(search.id);
  }

  /** Tells the pairer what has changed, or everything if it may have missed something. */
  async reportTo(pairerId: string, from: string, ask: Ask<QueueCalls>): Promise<void> {
    if (this.searches.size + this.changed.size === 0) return;
    if (this.told?.pairerId === pairerId && (await this.sendChanges(pairerId, from, ask))) return;
    this.told = undefined;
    for (const id of this.searches.keys()) this.changed.add(id);
    await this.sendChanges(pairerId, from, ask);
  }

  hold: OwnerCalls['hold'] = ({ ticketId, holdId }) =>
    this.searches.get(ticketId)?.hold(holdId) ?? null;

  release: OwnerCalls['release'] = ({ ticketId, holdId, isServerFull }) => {
    this.searches.get(ticketId)?.release(holdId, isServerFull);
    return null;
  };

  seat: OwnerCalls['seat'] = ({ ticketId, holdId, seats }) => {
    this.searches.get(ticketId)?.seat(holdId, seats);
    return null;
  };

  stop: OwnerCalls['stop'] = ({ ticketId, reason, message }) => {
    this.searches.get(ticketId)?.end({ reason, message });
    return null;
  };

  /** False if the pairer did not take them all. */
  private async sendChanges(
    pairerId: string,
    from: string,
    ask: Ask<QueueCalls>,
  ): Promise<boolean> {
    const ids = [...this.changed];
    this.changed.clear();
    do {
      const batch = ids.splice(0, CHANGES_PER_REPORT);
      const added = batch.flatMap((id) => this.searches.get(id)?.ticket ?? []);
      const removed = batch.filter((id) => !this.searches.get(id)?.ticket);
      const serial = this.told ? this.told.serial + 1 : 0;
      const news = await ask(pairerId, 'report', { from, serial, added, removed }).catch(
        () => null,
      );
      this.told = news ? { pairerId, serial } : undefined;
      if (!news) return false;
      this.news = news;
      if (ids.length > 0) await new Promise((resolve) => setImmediate(resolve));
    } while (ids.length > 0);
    return true;
  }
}
