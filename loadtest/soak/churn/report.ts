import { TICKS_PER_SECOND } from '../../../games/car-race/constants.ts';
import { RefusalCode } from '../../../schema/messages.ts';
import type { Measurement } from '../../bots/crowd.ts';
import type { Tally } from '../../bots/tally.ts';
import { figure, table } from '../../support/table.ts';
import { type Check, type Findings, none } from '../checks.ts';
import type { Visitors } from './visitors.ts';
import type { Leftovers } from './leftovers.ts';

const MB = 1e6;
/** Caches go on growing a little after the warm-up. */
const HEAP_SLACK_BYTES = 3 * MB;
const KEPT_TICK_RATE = 0.99 * TICKS_PER_SECOND;

export interface Outcome {
  churn: Visitors;
  bystanders: Measurement & { drops: number };
  cold: number;
  before: Leftovers;
  after: Leftovers;
  runs: { stored: number; missing: number };
  /** Of the seats that one address may have, those that it could not get at the end. */
  unreturnedSeats: number;
  /** Lines that the server logged as errors. */
  errors: string[];
}

/** An invitation may name a room that has just closed. Nothing else should ever be refused. */
function mishaps({ tallies }: Visitors) {
  return Object.values(tallies)
    .flatMap(({ refusals, drops }) => [...refusals.list, ...drops.list])
    .filter(({ code }) => code !== RefusalCode.UNKNOWN_ROOM);
}

function checks(outcome: Outcome): Check[] {
  const { churn, bystanders, cold, before, after, runs } = outcome;
  const { told } = churn.ledger;
  const { slowest } = bystanders.tickRate;
  const heap = [cold, before.liveBytes, after.liveBytes].map((bytes) => figure(bytes / MB, 1));
  const idleGames = Object.values(churn.tallies).filter(({ reconnects }) => reconnects === 0);
  return [
    none('games in which nobody reconnected', idleGames.length),
    ["ticks a second in the bystanders' room", figure(slowest, 2), slowest >= KEPT_TICK_RATE],
    none('bystanders dropped', bystanders.drops),
    none(
      'joins refused or connections lost, unprovoked',
      mishaps(churn).reduce((sum, { count }) => sum + count, 0),
    ),
    none('errors in the log', outcome.errors.length),
    none('rooms left', after.listedRooms),
    none('seats left', after.seats),
    none('seats still counted against the address', outcome.unreturnedSeats),
    none('scores still waiting', after.waitingScores),
    none('room objects left in the heap', after.rooms - before.rooms),
    none('sockets left in the heap', after.sockets - before.sockets),
    none('timers left in the heap', after.timers - before.timers),
    [
      'live MB: cold, warmed up, at the end',
      heap.join(', '),
      after.liveBytes <= before.liveBytes + HEAP_SLACK_BYTES,
    ],
    ['runs that players were told are stored', figure(told.length), told.length > 0],
    none(`… missing from the ${figure(runs.stored)} in the database`, runs.missing),
  ];
}

export function findingsOf(heading: string, outcome: Outcome): Findings {
  const { churn, bystanders, errors } = outcome;
  const counts = ['joins', 'redirects', 'reconnects', 'finishes'] satisfies (keyof Tally)[];
  const games = Object.entries(churn.tallies).map(([game, tally]) => [
    game,
    ...counts.map((count) => figure(tally[count])),
  ]);
  const silence = `The bystanders' longest silence: ${figure(bystanders.longestSilenceMs)} ms.`;
  return {
    summary: [
      heading,
      table(['game', ...counts], games),
      `Drops: ${figure(churn.drops)}. ${silence}`,
    ].join('\n\n'),
    checks: checks(outcome),
    details: [
      ...mishaps(churn).map(({ code, reason, count }) => `${count} × ${code} ${reason}`),
      ...errors,
    ],
  };
}
