// The codes of private rooms, kept so that an invitation outlives its room and its process.
import type { Chosen } from '../../engine/options.ts';
import { insertRows } from './bulk.ts';
import type { Queries } from './tables.ts';

export interface KeptCode {
  code: string;
  game: string;
  /** What the room was created with. */
  options: Chosen;
  /** Milliseconds since the epoch. */
  expiresAt: number;
}

/** Each call rejects if the database cannot answer. */
export interface CodeStore {
  /** Adds the code, or replaces what is kept under it. */
  keep(kept: KeptCode): Promise<void>;
  /** Nothing if the code is unknown or has expired. */
  find(code: string): Promise<KeptCode | undefined>;
  forget(code: string): Promise<void>;
}

export async function keepCode(queries: Queries, kept: KeptCode): Promise<void> {
  const fields = {
    game: kept.game,
    options: JSON.stringify(kept.options),
    expires_at: new Date(kept.expiresAt).toISOString(),
  };
  await queries
    .insertInto('room_codes')
    .values({ code: kept.code, ...fields })
    .onConflict((conflict) => conflict.column('code').doUpdateSet(fields))
    .execute();
}

export async function findCode(queries: Queries, code: string): Promise<KeptCode | undefined> {
  const row = await queries
    .selectFrom('room_codes')
    .selectAll()
    .where('code', '=', code)
    .where('expires_at', '>', new Date().toISOString())
    .executeTakeFirst();
  if (!row) return;
  const options = JSON.parse(row.options) as Chosen;
  return { code, game: row.game, options, expiresAt: Date.parse(row.expires_at) };
}

export async function forgetCode(queries: Queries, code: string): Promise<void> {
  await queries.deleteFrom('room_codes').where('code', '=', code).execute();
}

export async function forgetExpiredCodes(queries: Queries): Promise<void> {
  await queries
    .deleteFrom('room_codes')
    .where('expires_at', '<=', new Date().toISOString())
    .execute();
}

/** Where both have a code, the one that expires later stands. */
export async function copyCodes(from: Queries, to: Queries): Promise<void> {
  const rows = await from.selectFrom('room_codes').selectAll().execute();
  if (rows.length === 0) return;
  await insertRows(to, 'room_codes', rows)
    .onConflict((conflict) =>
      conflict
        .column('code')
        .doUpdateSet((row) => ({
          game: row.ref('excluded.game'),
          options: row.ref('excluded.options'),
          expires_at: row.ref('excluded.expires_at'),
        }))
        .whereRef('excluded.expires_at', '>', 'room_codes.expires_at'),
    )
    .execute();
}
