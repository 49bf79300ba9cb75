import { AUDIT_PAGE_ENTRIES, type AuditEntry } from '../../../schema/admin.ts';
import { newId } from '../ids.ts';
import type { Queries } from '../tables.ts';
import { timeIn } from '../time.ts';

export async function audit(queries: Queries, entry: Omit<AuditEntry, 'at'>): Promise<void> {
  const { action, playerId: player_id, address } = entry;
  const details = JSON.stringify(entry.details);
  await queries
    .insertInto('audit_log')
    .values({ id: newId(), at: timeIn(), action, player_id, details, address })
    .execute();
}

/** A page, the latest first. `before` is a time. */
export async function readAuditLog(
  queries: Queries,
  { playerId, before }: { playerId?: string; before?: string },
): Promise<AuditEntry[]> {
  let query = queries.selectFrom('audit_log');
  if (playerId) query = query.where('player_id', '=', playerId);
  if (before) query = query.where('at', '<', before);
  const rows = await query
    .select(['at', 'action', 'player_id as playerId', 'details', 'address'])
    .orderBy('at', 'desc')
    .limit(AUDIT_PAGE_ENTRIES)
    .execute();
  return rows.map((row) => ({ ...row, details: JSON.parse(row.details) as AuditEntry['details'] }));
}
