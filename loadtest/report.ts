import { RefusalCode } from '../schema/messages.ts';
import { GENERATOR_BUSY_LIMIT, type Measurement } from './bots/crowd.ts';
import type { Reasons, Spread, Tally } from './bots/tally.ts';
import type { LoadFlags } from './flags.ts';
import { figure, table } from './support/table.ts';

/** A room slower than this share of its rate has not held. */
export const TICK_RATE_FLOOR = 0.95;
/** Beyond the time between two patches. */
const SILENCE_LIMIT_MS = 1000;

export type Report = ReturnType<typeof buildReport>;

const total = (reasons: Reasons['list']) => reasons.reduce((sum, { count }) => sum + count, 0);

export function buildReport(flags: LoadFlags, tally: Tally, seen: Measurement, wasCut = false) {
  const { tickMs, ticksPerPatch } = flags.room;
  const tickRate = { ...seen.tickRate, expected: 1000 / tickMs };
  const [refusals, drops] = [tally.refusals.list, tally.drops.list];
  const isBottleneck = seen.generatorBusy > GENERATOR_BUSY_LIMIT;

  const problems = [
    wasCut && 'The test was interrupted.',
    flags.queue && tally.joins === 0 && 'The queue made no match.',
    refusals.length > 0 && `Joins refused or failed: ${total(refusals)}.`,
    drops.length > 0 && `Connections lost: ${total(drops)}.`,
    tickRate.slowest < TICK_RATE_FLOOR * tickRate.expected &&
      `The slowest room ran at ${figure(tickRate.slowest, 1)} ticks a second.`,
    seen.longestSilenceMs > tickMs * ticksPerPatch + SILENCE_LIMIT_MS &&
      `A bot heard nothing for ${figure(seen.longestSilenceMs)} ms.`,
  ].filter((problem) => typeof problem === 'string');
  const advice = [
    refusals.some(({ code }) => code === RefusalCode.OVER_LIMIT) &&
      "All bots share one address, and the server's --ip-limit refused some. Raise it, or set it to 0.",
    isBottleneck &&
      'The generator was the bottleneck, so the delays are partly its own. Split the bots over more processes or machines.',
  ].filter((hint) => hint !== false);

  const { endpoint, numClients } = flags;
  const { joins, redirects, reconnects, finishes } = tally;
  return {
    held: problems.length === 0,
    problems,
    advice,
    endpoint,
    room: flags.room.name,
    numClients,
    seconds: seen.seconds,
    playing: seen.playing,
    rooms: seen.rooms,
    joins,
    redirects,
    reconnects,
    finishes,
    refusals,
    drops,
    joinMs: tally.joinTimes.spread,
    ...(flags.queue && { queueWaitMs: tally.queueWaits.spread }),
    inputToStateMs: seen.inputToStateMs,
    tickRate,
    longestSilenceMs: seen.longestSilenceMs,
    bytesPerSecond: seen.bytesPerSecond,
    inputsPerSecond: seen.inputsPerSecond,
    generator: { busy: seen.generatorBusy, isBottleneck },
  };
}

export function formatReport(report: Report): string {
  const { tickRate } = report;
  const spread = ({ p50, p95, p99 }: Spread) =>
    `p50 ${figure(p50, 1)}, p95 ${figure(p95, 1)}, p99 ${figure(p99, 1)}`;
  const byReason = (name: string, reasons: Reasons['list']) => [
    [name, figure(total(reasons))],
    ...reasons.map(({ code, reason, count }) => [`… ${code || 'failed'}`, `${count} × ${reason}`]),
  ];
  const rows = [
    ['bots playing at the end', `${figure(report.playing)} of ${figure(report.numClients)}`],
    ['rooms', figure(report.rooms)],
    ['joins', figure(report.joins)],
    ['redirects', figure(report.redirects)],
    ...byReason('refusals', report.refusals),
    ...byReason('connections lost', report.drops),
    ['reconnects', figure(report.reconnects)],
    ['runs or matches finished', figure(report.finishes)],
    ['join time, ms', spread(report.joinMs)],
    ...(report.queueWaitMs ? [['wait in the queue, ms', spread(report.queueWaitMs)]] : []),
    ['input to state, ms', spread(report.inputToStateMs)],
    ['ticks a second', `${figure(tickRate.median, 1)} of ${figure(tickRate.expected, 1)}`],
    ['… in the slowest room', figure(tickRate.slowest, 1)],
    ['longest silence, ms', figure(report.longestSilenceMs)],
    ['bytes a second to each bot', figure(report.bytesPerSecond)],
    ['inputs a second from each bot', figure(report.inputsPerSecond, 1)],
    ['generator busy', `${figure(100 * report.generator.busy)} %`],
  ];
  return [
    table([report.room, `${report.endpoint}, ${figure(report.seconds)} s`], rows),
    '',
    report.held ? 'The server held.' : 'The server did not hold.',
    ...report.problems,
    ...report.advice,
  ].join('\n');
}
