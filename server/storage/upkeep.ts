// Deletes what has had its time. Any process may, a batch at a time.
import { sql } from 'kysely';
import { TOKEN_SECONDS } from '../../schema/players.ts';
import { boardsOf, changeEntries } from './boards.ts';
import { listOf } from './bulk.ts';
import { releaseReplays } from './replays.ts';
import type { Queries } from './tables.ts';
import { DAY_MS, timeIn } from './time.ts';

const BATCH_ROWS = 1000;
/** An order matters for as long as a token from before it is good. */
const ORDERS_KEPT_MS = 2 * TOKEN_SECONDS * 1000;
/** Longer than a result is likely to wait in a file. */
const WIPES_KEPT_MS = 30 * DAY_MS;

/** Within `Database.write`. Says whether there is more to do. */
export async function sweep(queries: Queries): Promise<boolean> {
  const now = timeIn();
  await queries.deleteFrom('link_codes').where('expires_at', '<=', now).execute();
  await queries.deleteFrom('bans').where('until', '<=', now).execute();
  await queries.deleteFrom('wipes').where('wiped_at', '<', timeIn(-WIPES_KEPT_MS)).execute();
  // The last stays, empty, since the next is numbered after it.
  const isOld = sql<boolean>`at < ${timeIn(-ORDERS_KEPT_MS)}`;
  await sql`delete from orders where ${isOld} and seq < (select max(seq) from orders)`.execute(
    queries,
  );
  const empty = JSON.stringify({ kind: 'restrict' });
  await queries.updateTable('orders').set({ body: empty }).where(isOld).execute();
  const counts = [await sweepUnplayed(queries, now), await sweepWeeks(queries, now)];
  return counts.includes(BATCH_ROWS);
}

async function sweepUnplayed(queries: Queries, now: string): Promise<number> {
  const expired = queries.selectFrom('players').select('id').where('expires_at', '<=', now);
  const ids = (await expired.limit(BATCH_ROWS).execute()).map(({ id }) => id);
  if (ids.length > 0) await queries.deleteFrom('players').where('id', 'in', listOf(ids)).execute();
  return ids.length;
}

async function sweepWeeks(queries: Queries, now: string): Promise<number> {
  const expired = queries.selectFrom('board_entries').selectAll().where('expires_at', '<=', now);
  const entries = await expired.limit(BATCH_ROWS).execute();
  if (entries.length === 0) return 0;
  await changeEntries(queries, [], entries);
  for (const key of boardsOf(entries)) {
    const emptied = { ...key, counts: '{}' };
    await queries
      .deleteFrom('board_tallies')
      .where((row) => row.and(emptied))
      .execute();
  }
  await releaseReplays(
    queries,
    entries.map((entry) => entry.match_seq),
  );
  return entries.length;
}
