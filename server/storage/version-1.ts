// Database version 1 knew one game on one circuit. Its processes may still be running, in a rolling
// upgrade, so its tables are kept in step both ways: their runs are imported as matches, and our
// runs on that circuit are mirrored for their boards. We serve nothing from these tables.
import { type Expression, sql, type SqlBool } from 'kysely';
import type { GameFacts } from '../../engine/facts.ts';
import { BOARD_NAMES, BOARD_SIZE, type BoardName } from '../../schema/api.ts';
import { matchesAtTop } from './boards.ts';
import { insertRows, listOf } from './bulk.ts';
import { BATCH_MATCHES, type MatchRecord, sortKeysOf } from './match-record.ts';
import { addMatches, type SavedMatch } from './matches.ts';
import type { BoardKey, Queries } from './tables.ts';

const GAME = 'car_race';
const TRACK = 'tsukuba';
const BOARDS: GameFacts['boards'] = { distance: { better: 'higher' }, lap: { better: 'lower' } };
const TALLY_WIDTHS = [1, 512];

interface Run {
  seq: number;
  id: string;
  name: string;
  track: string;
  reason: string;
  score: number;
  laps: number;
  best_lap_ms: number | null;
  ticks: number;
  finished_at: string;
}

type RaceTables = {
  runs: Run;
  replays: { run_id: string; file: Uint8Array };
  tallies: { board: BoardName; width: number; bucket: number; runs: number };
  /** One row, added by version 2. Every run up to this one is a match too. */
  imported_runs: { last_seq: number; last_before_players: number };
};

const race = (queries: Queries) => queries.withTables<RaceTables>();
const LAST_IMPORTED = sql<number>`(select last_seq from imported_runs)`;
const LAST_RUN = sql<number>`(select coalesce(max(seq), 0) from runs)`;

/** The board that `/api/leaderboards/:name` has always shown. */
export const leaderboard = (board: BoardName): BoardKey => ({ game: GAME, board, variant: TRACK });

export async function hasRunsToImport(queries: Queries): Promise<boolean> {
  const { waiting } = await queries
    .selectNoFrom(sql<number>`${LAST_RUN} - ${LAST_IMPORTED}`.as('waiting'))
    .executeTakeFirstOrThrow();
  return waiting > 0;
}

/** Imports one batch, within `Database.write`. */
export async function importSomeRuns(queries: Queries): Promise<void> {
  const runs = await race(queries)
    .selectFrom('runs')
    .selectAll()
    .select(sql<Uint8Array | null>`(select file from replays where run_id = id)`.as('file'))
    .select(sql<number>`(select last_before_players from imported_runs)`.as('lastBeforePlayers'))
    .where('seq', '>', LAST_IMPORTED)
    .orderBy('seq')
    .limit(BATCH_MATCHES)
    .execute();
  const last = runs.at(-1);
  if (!last) return;
  await addMatches(queries, runs.map(matchOf));
  await race(queries).updateTable('imported_runs').set({ last_seq: last.seq }).execute();
}

function matchOf(run: Run & { file: Uint8Array | null; lastBeforePlayers: number }): MatchRecord {
  const { id, name, track: variant, reason: ending, ticks, finished_at: at, file } = run;
  const scores = {
    distance: run.score,
    laps: run.laps,
    ...(run.best_lap_ms !== null && { lap: run.best_lap_ms }),
  };
  const sortKeys = sortKeysOf(scores, BOARDS);
  const standings = [{ seat: 0, sessionId: '', name, place: 1, scores, sortKeys }];
  const replay = file && new Uint8Array(file);
  const predatesPlayers = run.seq <= run.lastBeforePlayers;
  return { id, at, game: GAME, variant, ending, ticks, standings, replay, predatesPlayers };
}

/** The match as version 1 would have stored it, if it would have. */
export function runOf(match: MatchRecord): Omit<Run, 'seq'> | undefined {
  const { id, game, variant: track, ending: reason, ticks, at: finished_at } = match;
  const [standing] = match.standings;
  if (game !== GAME || track !== TRACK || !standing || !('distance' in standing.sortKeys)) return;
  const { distance: score = 0, laps = 0, lap: best_lap_ms = null } = standing.scores;
  if (score <= 0) return;
  return { id, name: standing.name, track, reason, score, laps, best_lap_ms, ticks, finished_at };
}

/** For matches that have just been saved, in a transaction that has left no run to import. */
export async function mirrorRuns(
  queries: Queries,
  matches: MatchRecord[],
  saved: SavedMatch[],
): Promise<void> {
  const runs = matches.flatMap((match, index) => (saved[index]?.isNew && runOf(match)) || []);
  if (runs.length === 0) return;
  const { last_seq } = await race(queries)
    .updateTable('imported_runs')
    .set({ last_seq: sql`last_seq + ${runs.length}` })
    .returning('last_seq')
    .executeTakeFirstOrThrow();
  const rows = runs.map((run, index) => ({ seq: last_seq - runs.length + 1 + index, ...run }));
  await insertRows(race(queries), 'runs', rows).execute();
  await tally(queries, rows, 1);
  const ranks = saved.flatMap((match) => match.ranks.flatMap(Object.values<number>));
  if (ranks.some((rank) => rank <= BOARD_SIZE)) await mirrorReplays(queries);
}

/** For matches that have just been removed, in a transaction that has left no run to import. */
export async function removeMirroredRuns(queries: Queries, ids: string[]): Promise<void> {
  if (ids.length === 0) return;
  const removing = race(queries).deleteFrom('runs').where('id', 'in', listOf(ids));
  const runs = await removing.returningAll().execute();
  if (runs.length === 0) return;
  // If one was the last, version 1 will give its number to the next run.
  const marks = { last_seq: LAST_RUN, last_before_players: 0 };
  await race(queries).updateTable('imported_runs').set(marks).execute();
  await tally(queries, runs, -1);
  await mirrorReplays(queries);
}

/** For a name that is no longer to be shown. `isMeant` is a condition on `standings`. */
export async function renameMirroredRuns(
  queries: Queries,
  isMeant: Expression<SqlBool>,
  name: string,
): Promise<void> {
  await sql`update runs set name = ${name} where id in (
    select id from standings join matches on seq = match_seq where ${isMeant}
  )`.execute(queries);
  await mirrorReplays(queries);
}

async function tally(queries: Queries, runs: Run[], change: 1 | -1): Promise<void> {
  const rows = new Map<string, RaceTables['tallies']>();
  for (const run of runs) {
    for (const board of BOARD_NAMES) {
      const result = board === 'distance' ? run.score : run.best_lap_ms;
      if (result === null) continue;
      for (const width of TALLY_WIDTHS) {
        const bucket = Math.floor(result / width);
        const key = [board, width, bucket].join();
        rows.set(key, { board, width, bucket, runs: (rows.get(key)?.runs ?? 0) + change });
      }
    }
  }
  await insertRows(race(queries), 'tallies', [...rows.values()])
    .onConflict((conflict) =>
      conflict
        .columns(['board', 'width', 'bucket'])
        .doUpdateSet({ runs: sql`tallies.runs + excluded.runs` }),
    )
    .execute();
}

/** Version 1 holds the replays of the runs on its two boards. It cannot change a name in one. */
export async function mirrorReplays(queries: Queries): Promise<void> {
  const seqs = await matchesAtTop(queries, BOARD_NAMES.map(leaderboard));
  const onBoards = sql`matches.seq in ${listOf([0, ...seqs])} and not exists (
    select 1 from appearances left join players on players.id = player_id
    where appearances.match_seq = matches.seq and coalesce(players.name, '') <> appearances.name
  )`;
  await sql`delete from replays
    where run_id not in (select id from matches where ${onBoards})`.execute(queries);
  await sql`insert into replays (run_id, file)
    select id, file from matches join runs using (id) join match_replays on match_seq = matches.seq
    where ${onBoards} and id not in (select run_id from replays)`.execute(queries);
}
