/** A ticket is tried with this many that follow it. A wave of up to one more is solved exactly. */
const REACH = 7;

interface Plan<Item> {
  count: number;
  total: number;
  last?: { pair: [Item, Item]; before: Plan<Item> };
}

/**
 * As many pairs as can be made, and of those ways the one with the lowest total score. `items` are
 * in rating order. `score` gives nothing for a pair that is not allowed.
 */
export function bestPairs<Item>(
  items: Item[],
  score: (a: Item, b: Item) => number | undefined,
): Item[][] {
  // By which of this item and the next few are taken already, a bit each.
  let plans = new Map<number, Plan<Item>>([[0, { count: 0, total: 0 }]]);
  for (const [at, item] of items.entries()) {
    const next = new Map<number, Plan<Item>>();
    const offer = (taken: number, plan: Plan<Item>) => {
      const rival = next.get(taken >> 1);
      if (!rival || (plan.count - rival.count || rival.total - plan.total) > 0) {
        next.set(taken >> 1, plan);
      }
    };
    const partners = items.slice(at + 1, at + 1 + REACH);
    const scores = partners.map((partner) => score(item, partner));
    for (const [taken, before] of plans) {
      offer(taken, before);
      if (taken & 1) continue;
      partners.forEach((partner, index) => {
        const [points, bit] = [scores[index], 2 << index];
        if (points === undefined || taken & bit) return;
        const last: Plan<Item>['last'] = { pair: [item, partner], before };
        offer(taken | bit, { count: before.count + 1, total: before.total + points, last });
      });
    }
    plans = next;
  }
  const pairs: Item[][] = [];
  for (let step = plans.get(0)?.last; step; step = step.before.last) pairs.push(step.pair);
  return pairs;
}
