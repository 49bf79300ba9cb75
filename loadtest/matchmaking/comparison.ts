// Every policy on the same arrivals, and ours at each baseline's wait.
import { itemAt } from '../../engine/item-at.ts';
import { BASELINE_SHORT_START_MS, coinop, firstCome, lichess, wideningWindow } from './policies.ts';
import {
  arrivalsOf,
  type Policy,
  type Seats,
  simulate,
  summarise,
  type Summary,
} from './simulation.ts';

/** From patient to hasty, each a little more so than the last. */
const HASTES = Array.from({ length: 16 }, (_, step) => 0.35 * 1.3 ** step);

export interface Scenario {
  seats: Seats;
  perMinute: number;
  tickets: number;
  /** For our mean gap ÷ a baseline's. */
  target: number;
}

/** Between the two nearest points of the sweep. NaN outside it. */
function atWait(sweep: readonly Summary[], wait: number, figure: 'gap' | 'botShare'): number {
  const index = sweep.findIndex((point) => point.wait <= wait);
  if (index < 1) return NaN;
  const [slow, quick] = [itemAt(sweep, index - 1), itemAt(sweep, index)];
  const share = (wait - quick.wait) / (slow.wait - quick.wait);
  return quick[figure] + share * (slow[figure] - quick[figure]);
}

export function compare(scenario: Scenario, seed: number) {
  const { seats, perMinute, tickets } = scenario;
  const arrivals = arrivalsOf(seed, tickets, perMinute, seats);
  const run = (policy: Policy) => summarise(simulate(arrivals, policy), seats);
  const rivals = {
    ...(seats.max === 2 && { 'Lichess, 12 s': lichess(12_000), 'Lichess, 2 s': lichess(2000) }),
    'widening window': wideningWindow(seats),
  };
  // A race starts short when the baseline's does, since bots make for narrow spreads.
  const tuning = { shortStartMs: BASELINE_SHORT_START_MS, isBounded: false };
  const sweep = HASTES.map((haste) => run(coinop(seats, { ...tuning, haste })));
  const baselines = Object.entries(rivals).map(([name, policy]) => {
    const summary = run(policy);
    const ratio = atWait(sweep, summary.wait, 'gap') / summary.gap;
    return { name, ...summary, ratio, ourBotShare: atWait(sweep, summary.wait, 'botShare') };
  });
  const title = `${seats.max === 2 ? 'Duels' : 'Races'}, ${perMinute} a minute`;
  const [byDefault, unsorted] = [run(coinop(seats)), run(firstCome(seats))];
  return { ...scenario, title, sweep, baselines, byDefault, firstCome: unsorted };
}

export type Comparison = ReturnType<typeof compare>;
