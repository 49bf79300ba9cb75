// What one process does that all must follow. It is written in the same transaction as its cause,
// and every process reads these often. So it needs no Redis, and a late starter misses nothing.
import { sql } from 'kysely';
import { readRestrictions, type Restrictions } from './moderation/restrictions.ts';
import type { Queries } from './tables.ts';
import { timeIn } from './time.ts';

export type Order =
  /** The bans or the restricted names have changed. */
  | { kind: 'restrict' }
  | { kind: 'rename'; playerId: string; name: string }
  | { kind: 'signOut'; deviceIds: string[] }
  /** The player is deleted. */
  | { kind: 'dismiss'; playerId: string }
  | { kind: 'kick'; playerId: string }
  /** Of someone anonymous, who can be known again only by their address. */
  | { kind: 'kickGuest'; sessionId: string; address: string }
  | { kind: 'announce'; text: string };

export type GivenOrder = Order & { seq: number; at: string };

export interface News {
  orders: GivenOrder[];
  /** Only if they may have changed. */
  restrictions?: Restrictions;
}

/** Within `Database.write`, so that orders are numbered as they commit. */
export async function giveOrder(queries: Queries, order: Order): Promise<void> {
  const seq = sql<number>`(select coalesce(max(seq), 0) + 1 from orders)`;
  await queries
    .insertInto('orders')
    .values({ seq, at: timeIn(), body: JSON.stringify(order) })
    .execute();
}

/** Without `afterSeq`: all that a starting process must know. */
export async function readNews(queries: Queries, afterSeq: number | undefined): Promise<News> {
  const rows = await queries
    .selectFrom('orders')
    .selectAll()
    .where('seq', '>', afterSeq ?? 0)
    .orderBy('seq')
    .execute();
  const orders = rows.map(({ seq, at, body }) => ({ ...(JSON.parse(body) as Order), seq, at }));
  const hasMissedSome = afterSeq === undefined || (rows[0] && rows[0].seq > afterSeq + 1);
  const isStale = hasMissedSome || orders.some(({ kind }) => kind === 'restrict');
  return isStale ? { orders, restrictions: await readRestrictions(queries) } : { orders };
}
