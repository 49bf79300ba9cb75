import { sql } from 'kysely';
import { whenUnlocked } from '../../../server/storage/locks.ts';

const TOP_BY_DISTANCE = sql`from runs order by score desc, finished_at, seq limit 30`;
const TOP_BY_LAP = sql`from runs where best_lap_ms is not null
  order by best_lap_ms, finished_at, seq limit 30`;

/** What a process of database version 1 does to its tables, for runs without a lap. Never edit it. */
export function version1Process(database) {
  const rows = async (query) => (await query.execute(database.queries)).rows;

  async function save(queries, { id, at, replay, standings: [{ name, scores }] }) {
    const run = async (query) => (await query.execute(queries)).rows;
    const score = scores.distance;
    const bucket = Math.floor(score / 512);
    await run(sql`insert into runs values ((select max(seq) + 1 from runs),
      ${id}, ${name}, 'tsukuba', 'left', ${score}, 0, null, 50, ${at})`);
    await run(sql`insert into tallies values ('distance', 1, ${score}, 1), ('distance', 512, ${bucket}, 1)
      on conflict (board, width, bucket) do update set runs = tallies.runs + 1`);
    const [{ rank }] = await run(sql`select sum(runs) as rank from tallies where board = 'distance'
      and (width = 512 and bucket > ${bucket}
        or width = 1 and bucket between ${score} and ${bucket * 512 + 511})`);
    if (rank <= 30) await run(sql`insert into replays values (${id}, ${Buffer.from(replay)})`);
    await run(sql`delete from replays where run_id not in (select id ${TOP_BY_DISTANCE})
      and run_id not in (select id ${TOP_BY_LAP})`);
    return rank;
  }

  return {
    /** Returns the run's rank by distance. */
    save: (match) => whenUnlocked(() => database.write((queries) => save(queries, match))),
    async board() {
      const entries = await rows(sql`select name, score, finished_at as at,
        (select run_id from replays where run_id = id) as "replayId" ${TOP_BY_DISTANCE}`);
      return entries.map((entry, index) => ({ rank: index + 1, ...entry }));
    },
    replay: async (id) => (await rows(sql`select file from replays where run_id = ${id}`))[0].file,
  };
}
