// Copies one store into another. It only adds, so it can be repeated or taken up again.
import { sql } from 'kysely';
import { insertRows, listOf } from './bulk.ts';
import { copyCodes } from './codes.ts';
import { whenUnlocked } from './locks.ts';
import { inBatches } from './match-record.ts';
import { giveOrder } from './orders.ts';
import { keepRatings } from './ratings/rating.ts';
import { saveMatches } from './saving.ts';
import { readMatches } from './stored-matches.ts';
import type { Database, Queries, Tables } from './tables.ts';

const PAGE_ROWS = 500;

/** Those that do not follow from the matches, each with its key. */
const KEYS = {
  players: 'id',
  devices: 'id',
  link_codes: 'player_id',
  wipes: 'player_id',
  hidden_names: 'name',
  bans: 'id',
  audit_log: 'id',
  reports: 'id',
  ratings: 'id',
  rating_changes: 'id',
} as const satisfies { [Table in keyof Tables]?: keyof Tables[Table] };

/** By column: the table that must have a row of that id. */
const PARENTS: Partial<
  Record<keyof typeof KEYS, Record<string, 'players' | 'matches' | 'ratings'>>
> = {
  devices: { player_id: 'players' },
  link_codes: { player_id: 'players' },
  reports: { reporter_id: 'players', player_id: 'players', match_id: 'matches' },
  ratings: { player_id: 'players' },
  rating_changes: { rating_id: 'ratings' },
};

type Row = Record<string, string | number | null>;

/** Counts the matches. */
export async function copyContents(from: Queries, to: Database) {
  // A later match could be of a player who is made after the players are copied.
  const { last } = await from
    .selectFrom('matches')
    .select(({ fn }) => fn.max<number | null>('seq').as('last'))
    .executeTakeFirstOrThrow();
  await copySigningKey(from, to.queries);
  await copyTable(from, to, 'players');
  const counts = await copyMatches(from, to, last ?? 0);
  for (const table of Object.keys(KEYS) as (keyof typeof KEYS)[]) {
    if (table !== 'players') await copyTable(from, to, table);
  }
  await copyCodes(from, to.queries);
  await whenUnlocked(() => to.write((queries) => giveOrder(queries, { kind: 'restrict' })));
  return counts;
}

/** So that tokens stay good, unless the target has players with tokens of its own. */
async function copySigningKey(from: Queries, to: Queries): Promise<void> {
  const { value } = await from.selectFrom('secrets').select('value').executeTakeFirstOrThrow();
  const hasNoPlayers = sql<boolean>`not exists (select 1 from players)`;
  await to.updateTable('secrets').set({ value }).where(hasNoPlayers).execute();
}

async function copyMatches(from: Queries, to: Database, lastSeq: number) {
  const counts = { copied: 0, present: 0 };
  for (let after = 0; after < lastSeq; after += PAGE_ROWS) {
    const count = Math.min(PAGE_ROWS, lastSeq - after);
    const seqs = Array.from({ length: count }, (_, index) => after + 1 + index);
    for (const batch of inBatches(await readMatches(from, seqs))) {
      const saved = await whenUnlocked(() => saveMatches(to, batch));
      for (const { isNew } of saved) counts[isNew ? 'copied' : 'present']++;
    }
  }
  return counts;
}

async function copyTable(from: Queries, to: Database, table: keyof typeof KEYS): Promise<void> {
  const key = sql.id(KEYS[table]);
  for (let after = ''; ;) {
    const page = sql<Row>`select * from ${sql.id(table)} where ${key} > ${after}
      order by ${key} limit ${PAGE_ROWS}`;
    const { rows } = await page.execute(from);
    if (rows.length === 0) return;
    after = String(rows.at(-1)?.[KEYS[table]]);
    await whenUnlocked(() => to.write((queries) => addRows(queries, table, rows)));
  }
}

/** Leaves out a row whose player or match the target lacks: a later copy brings both. */
async function addRows(queries: Queries, table: keyof typeof KEYS, given: Row[]): Promise<void> {
  let rows = given;
  for (const [column, parent] of Object.entries(PARENTS[table] ?? {})) {
    const wanted = listOf(given.map((row) => String(row[column])));
    const found = await queries.selectFrom(parent).select('id').where('id', 'in', wanted).execute();
    const ids = new Set<Row[string] | undefined>([null, ...found.map(({ id }) => id)]);
    rows = rows.filter((row) => ids.has(row[column]));
  }
  if (rows.length === 0) return;
  // Unlike the other rows, a rating must follow the matches that a later copy adds.
  if (table === 'ratings') return keepRatings(queries, rows as never[]);
  await insertRows(queries, table, rows as never[])
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}
