// How many entries of a board have each sort key, as a tree of counts. A rank is a sum along one
// path of it, so its cost does not grow with the board, and a batch changes few rows.
import { sql } from 'kysely';
import { insertRows, selectRows } from './bulk.ts';
import type { BoardKey, Queries, Tables } from './tables.ts';

/** These two are part of the stored data. The top level has one node, of any number of buckets. */
const BUCKETS_PER_NODE = 256;
const BUCKET_WIDTHS = [1, 256, 256 ** 2, 256 ** 3];

type Counted = BoardKey & { sort_key: number };
type Place = Omit<Tables['board_tallies'], 'counts'>;

/** By bucket within the node. An empty bucket is left out. */
type Counts = Record<string, number>;

/** A node on the way to one sort key, and the key's bucket in it. */
interface Step {
  counts: Counts;
  bucket: number;
}

/** Counts entries in and out, within `Database.write`. */
export async function tally(queries: Queries, added: Counted[], removed: Counted[]): Promise<void> {
  if (added.length + removed.length === 0) return;
  const { nodes, paths } = await readPaths(queries, [...added, ...removed]);
  paths.forEach((path, index) => {
    for (const { counts, bucket } of path) {
      counts[bucket] = (counts[bucket] ?? 0) + (index < added.length ? 1 : -1);
      if (counts[bucket] === 0) delete counts[bucket];
    }
  });
  const rows = nodes.map(({ place, counts }) => ({ ...place, counts: JSON.stringify(counts) }));
  await insertRows(queries, 'board_tallies', rows)
    .onConflict((conflict) =>
      conflict
        .columns(['game', 'board', 'variant', 'width', 'node'])
        .doUpdateSet({ counts: sql`excluded.counts` }),
    )
    .execute();
}

/** For each entry, of at least one: how many on its board are better, itself and its ties too. */
export async function countAsGoodOrBetter(queries: Queries, entries: Counted[]): Promise<number[]> {
  const { paths } = await readPaths(queries, entries);
  const listed = new Map<Counts, [bucket: number, count: number][]>();
  return paths.map((path) => {
    let total = path[0]?.counts[path[0].bucket] ?? 0;
    for (const { counts, bucket } of path) {
      const buckets =
        listed.get(counts) ?? Object.entries(counts).map(([at, n]) => [Number(at), n]);
      listed.set(counts, buckets);
      for (const each of buckets) if (each[0] < bucket) total += each[1];
    }
    return total;
  });
}

/** Each entry's path, narrowest bucket first. Paths share the nodes that they have in common. */
async function readPaths(queries: Queries, entries: Counted[]) {
  const byName = new Map<string, { place: Place; counts: Counts }>();
  const nameOf = (board: string, width: number, node: number) => `${board} ${width} ${node}`;
  const boardOf = ({ game, board, variant }: BoardKey) => JSON.stringify([game, board, variant]);

  const paths = entries.map((entry) => {
    const { game, board, variant, sort_key } = entry;
    const boardName = boardOf(entry);
    return BUCKET_WIDTHS.map((width): Step => {
      const bucket = Math.floor(sort_key / width);
      const node = width === BUCKET_WIDTHS.at(-1) ? 0 : Math.floor(bucket / BUCKETS_PER_NODE);
      const name = nameOf(boardName, width, node);
      const found = byName.get(name) ?? {
        place: { game, board, variant, width, node },
        counts: {},
      };
      byName.set(name, found);
      return { counts: found.counts, bucket: bucket - node * BUCKETS_PER_NODE };
    });
  });

  const nodes = [...byName.values()];
  const { rows } = await sql<Tables['board_tallies']>`select board_tallies.*
    from (${selectRows(nodes.map(({ place }) => place))}) as wanted
    join board_tallies using (game, board, variant, width, node)`.execute(queries);
  for (const row of rows) {
    const counts = byName.get(nameOf(boardOf(row), row.width, row.node))?.counts ?? {};
    Object.assign(counts, JSON.parse(row.counts));
  }
  return { nodes, paths };
}
