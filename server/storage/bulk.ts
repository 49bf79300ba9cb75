// Many rows travel as one JSON parameter. A statement's text is then the same for any number of
// rows, so SQLite prepares it once, and no batch meets either database's limit on parameters.
import { type Kysely, sql } from 'kysely';

type Value = string | number | null;

/**
 * A `select` that gives these rows, of which there is at least one. Numbers must be whole. The
 * keys go into the statement as they are, so they must be our own.
 */
export function selectRows<Row extends object>(rows: readonly Row[]) {
  const values = rows.map((row) => Object.values(row) as Value[]);
  const columns = Object.keys(rows[0] ?? {}).map((name, index) => {
    // Uncast, so that PostgreSQL takes it for whatever type its column has.
    if (values.every((row) => row[index] === null)) return `null as "${name}"`;
    const type = values.some((row) => typeof row[index] === 'string') ? 'text' : 'bigint';
    return `cast(value ->> ${index} as ${type}) as "${name}"`;
  });
  // PostgreSQL's json_each takes only an object. SQLite needs a `where` before an `on conflict`.
  const json = JSON.stringify({ ...values });
  return sql<Row>`select ${sql.raw(columns.join())} from json_each(${json}) where true`;
}

/** The right side of an `in`. There is at least one value. */
export function listOf<T extends string | number>(values: readonly T[]) {
  return sql<T>`${rowsOf(values.map((item) => ({ item })))}`;
}

/** An `insert` of at least one row. All rows have the same keys, in the same order. */
export function insertRows<DB, Table extends keyof DB & string>(
  queries: Kysely<DB>,
  table: Table,
  rows: readonly (DB[Table] & object)[],
) {
  const columns = Object.keys(rows[0] ?? {}) as (keyof DB[Table] & string)[];
  return queries.insertInto(table).columns(columns).expression(selectRows(rows));
}

/** The right side of a `(column, …) in`, for columns in the order of these rows' keys. */
export function rowsOf<Row extends object>(rows: readonly Row[]) {
  // Without the limit PostgreSQL expects 100 rows, and reads a whole small table to find one.
  return sql`(${selectRows(rows)} limit ${rows.length})`;
}
