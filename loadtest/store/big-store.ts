// Fills a store as very many saves would have, but in a few statements.
import { randomBytes } from 'node:crypto';
import { sql } from 'kysely';
import { boardOfPeriod } from '../../server/storage/bests.ts';
import type { Database, Queries } from '../../server/storage/tables.ts';
import { tally } from '../../server/storage/tallies.ts';
import { timeIn } from '../../server/storage/time.ts';
import { DISTANCES_METRES, LAPS_MS, REPLAY_BYTES } from './runs.ts';

const ID_BASE = 10 ** 15;
const PAGE_RUNS = 50_000;
const PAGE_PLAYERS = 5000;

export const playerIdOf = (number: number): string => String(ID_BASE + number);

const idOf = (number: string) => sql.raw(`cast(${ID_BASE} + ${number} as text)`);
/** Evenly over the range, and in no order. */
const spread = ([low, high]: readonly [number, number], prime: number) =>
  sql.raw(`${low} + (n * n % 1000003 * ${prime} + n) % ${high - low}`);

function numbers(first: number, last: number) {
  return sql.raw(`with recursive numbers (n) as (
    select cast(${first} as bigint) union all select n + 1 from numbers where n < ${last}
  )`);
}

async function addRuns(queries: Queries, first: number, last: number, players: number) {
  const [each, at] = [numbers(first, last), sql.lit(timeIn())];
  const [distance, lap] = [spread(DISTANCES_METRES, 7919), spread(LAPS_MS, 104_729)];
  const statements = [
    sql`insert into matches ${each}
      select n, ${idOf('n')}, 'car_race', 'tsukuba', 'left', 1440, ${at} from numbers`,
    sql`insert into standings ${each}
      select n, 0, 0, ${idOf('n')}, 'Driver', 1, '{}', ${idOf(`n % ${players}`)} from numbers`,
    sql`insert into board_entries ${each} select n, 0, 'car_race', 'distance', 'tsukuba',
      ${distance}, -(${distance}), ${at}, null, null from numbers`,
    sql`insert into board_entries ${each}
      select n, 0, 'car_race', 'lap', 'tsukuba', ${lap}, ${lap}, ${at}, null, null from numbers`,
    sql`insert into runs ${each} select n, ${idOf('n')}, 'Driver', 'tsukuba', 'left',
      ${distance}, 1, ${lap}, 1440, ${at} from numbers`,
    sql`update imported_runs set last_seq = ${sql.lit(last)}`,
  ];
  for (const statement of statements) await statement.execute(queries);
}

/** Every run is of this week, so that the week's boards are as long as the all-time ones. */
async function addBests(queries: Queries, first: number, last: number) {
  const theirs = sql`standings.player_id between ${playerIdOf(first)} and ${playerIdOf(last)}`;
  for (const period of ['all', 'week'] as const) {
    await sql`insert into board_entries
      select match_seq, 0, game, board || ${boardOfPeriod('', period)}, variant, score, sort_key,
        finished_at, holder, null
      from (
        select entry.*, standings.player_id as holder, row_number() over (
          partition by standings.player_id, board order by sort_key, entry.match_seq
        ) as place
        from standings join board_entries as entry on entry.match_seq = standings.match_seq
        where ${theirs} and entry.player_id is null
      ) as ranked where place = 1`.execute(queries);
  }
  await sql`insert into match_replays
    select match_seq, null, ${randomBytes(REPLAY_BYTES)} from standings where ${theirs}
      and exists (select 1 from board_entries as entry
        where entry.match_seq = standings.match_seq and board like '%@all')`.execute(queries);
}

export async function fillStore(database: Database, runs: number, players: number): Promise<void> {
  await sql`insert into players ${numbers(0, players - 1)}
    select ${idOf('n')}, 'Driver', 'driver', 0, null, null, ${sql.lit(timeIn())}, null
    from numbers`.execute(database.queries);
  for (let first = 1; first <= runs; first += PAGE_RUNS) {
    const last = Math.min(runs, first + PAGE_RUNS - 1);
    await database.write((queries) => addRuns(queries, first, last, players));
  }
  await settle(database);
  for (let first = 0; first < players; first += PAGE_PLAYERS) {
    await database.write((queries) => addBests(queries, first, first + PAGE_PLAYERS - 1));
  }
  for (let first = 1; first <= runs; first += PAGE_RUNS) {
    await database.write(async (queries) => {
      const entries = queries
        .selectFrom('board_entries')
        .select(['game', 'board', 'variant', 'sort_key']);
      const page = entries
        .where('match_seq', '>=', first)
        .where('match_seq', '<', first + PAGE_RUNS);
      await tally(queries, await page.execute());
    });
  }
  await settle(database);
}

/** As PostgreSQL would have done by itself over time. A server never does this to SQLite. */
async function settle({ queries, bytesType }: Database): Promise<void> {
  if (bytesType !== 'bytea') return;
  for (const table of [
    'matches',
    'standings',
    'board_entries',
    'board_tallies',
    'match_replays',
    'players',
    'runs',
  ]) {
    await sql`analyze ${sql.id(table)}`.execute(queries);
  }
}
