// How many entries of a board have each sort key, as a tree of counts. A rank is a sum along one
// path of it, so its cost does not grow with the board, and a batch changes few rows.
import { sql } from 'kysely';
import { insertRows, selectRows } from './bulk.ts';
import type { BoardKey, Queries, Tables } from './tables.ts';

/** These are part of the stored data. The top level has one node, of any number of buckets. */
const BUCKETS_PER_NODE = 256;
const TOP_WIDTH = 256 ** 3;
const BUCKET_WIDTHS = [1, 256, 256 ** 2, TOP_WIDTH];

type Counted = BoardKey & { sort_key: number };
type Place = Omit<Tables['board_tallies'], 'counts'>;

interface Node {
  place: Place;
  /** By bucket within the node. An empty bucket is left out. */
  counts: Record<number, number>;
  /** By bucket, the total of those before it, once asked for. A batch asks the wide nodes often. */
  totalsBefore: Record<number, number>;
  isChanged: boolean;
}

/** The nodes on the way to one sort key, narrowest first, each with the key's bucket in it. */
type Path = { node: Node; bucket: number }[];

const nameOf = ({ game, board, variant }: BoardKey) => `${game} ${board} ${variant}`;

/** The parts of the tallies that some entries lie in. Changing them needs `Database.write`. */
export class Tallies {
  /** By board, and then by width and number. */
  private readonly nodes = new Map<string, Map<number, Node>>();

  static async read(queries: Queries, entries: Counted[]): Promise<Tallies> {
    const tallies = new Tallies();
    if (entries.length === 0) return tallies;
    for (const entry of entries) tallies.pathTo(entry);
    const { rows } = await sql<Tables['board_tallies']>`select board_tallies.*
      from (${selectRows(tallies.all.map(({ place }) => place))}) as wanted
      join board_tallies using (game, board, variant, width, node)`.execute(queries);
    for (const row of rows) {
      tallies.nodeAt(row, row.width, row.node).counts = JSON.parse(row.counts) as Node['counts'];
    }
    return tallies;
  }

  /** Counts entries in and out. They must be among those that were read. */
  async change(queries: Queries, added: Counted[], removed: Counted[]): Promise<void> {
    for (const entry of added) this.count(entry, 1);
    for (const entry of removed) this.count(entry, -1);
    const changed = this.all.filter((node) => node.isChanged);
    const rows = changed.map(({ place, counts }) => ({ ...place, counts: JSON.stringify(counts) }));
    if (rows.length === 0) return;
    await insertRows(queries, 'board_tallies', rows)
      .onConflict((conflict) =>
        conflict
          .columns(['game', 'board', 'variant', 'width', 'node'])
          .doUpdateSet({ counts: sql`excluded.counts` }),
      )
      .execute();
  }

  /** How many entries of its board are better, and how many have its score, itself among them. */
  around(entry: Counted): { better: number; equal: number } {
    const path = this.pathTo(entry);
    let better = 0;
    for (const { node, bucket } of path) {
      better += node.totalsBefore[bucket] ??= countBefore(node, bucket);
    }
    return { better, equal: path[0]?.node.counts[path[0].bucket] ?? 0 };
  }

  private get all(): Node[] {
    return [...this.nodes.values()].flatMap((ofBoard) => [...ofBoard.values()]);
  }

  private count(entry: Counted, change: number): void {
    for (const { node, bucket } of this.pathTo(entry)) {
      node.counts[bucket] = (node.counts[bucket] ?? 0) + change;
      if (node.counts[bucket] === 0) delete node.counts[bucket];
      node.totalsBefore = {};
      node.isChanged = true;
    }
  }

  private pathTo(entry: Counted): Path {
    const ofBoard = this.nodesOf(entry);
    return BUCKET_WIDTHS.map((width) => {
      const bucket = Math.floor(entry.sort_key / width);
      const number = width === TOP_WIDTH ? 0 : Math.floor(bucket / BUCKETS_PER_NODE);
      const node = this.nodeAt(entry, width, number, ofBoard);
      return { node, bucket: bucket - number * BUCKETS_PER_NODE };
    });
  }

  private nodesOf(key: BoardKey): Map<number, Node> {
    const name = nameOf(key);
    const ofBoard = this.nodes.get(name) ?? new Map<number, Node>();
    this.nodes.set(name, ofBoard);
    return ofBoard;
  }

  private nodeAt(key: BoardKey, width: number, node: number, ofBoard = this.nodesOf(key)): Node {
    const at = node * BUCKET_WIDTHS.length + BUCKET_WIDTHS.indexOf(width);
    const { game, board, variant } = key;
    const found = ofBoard.get(at) ?? {
      place: { game, board, variant, width, node },
      counts: {},
      totalsBefore: {},
      isChanged: false,
    };
    ofBoard.set(at, found);
    return found;
  }
}

function countBefore({ place, counts }: Node, bucket: number): number {
  let total = 0;
  if (place.width === TOP_WIDTH) {
    for (const [each, count] of Object.entries(counts)) if (Number(each) < bucket) total += count;
  } else {
    for (let each = 0; each < bucket; each++) total += counts[each] ?? 0;
  }
  return total;
}

/** Counts new entries in, within `Database.write`. */
export async function tally(queries: Queries, added: Counted[]): Promise<void> {
  await (await Tallies.read(queries, added)).change(queries, added, []);
}
