import { TICK_MS, TICKS_PER_SECOND } from '../../games/car-race/constants.ts';
import { GENERATOR_BUSY_LIMIT } from '../bots/crowd.ts';
import { median } from '../support/statistics.ts';
import { figure, table } from '../support/table.ts';
import type { Contender, DuelFigures, JoinFigures, RaceFigures } from './trials.ts';

/** Every repeat of every trial. */
export interface Results {
  races: { contender: Contender; count: number; repeats: RaceFigures[] }[];
  duels: DuelFigures[];
  joins: JoinFigures[];
}

/** The baselines run at these sizes by default, and ours at the other two as well. */
export const COMPARED_SIZES = [350, 1400];
export const SMALL_SIZE = 200;
export const FULL_SIZE = 2000;

/** Rounds to 24.0. */
const FULL_TICK_RATE = TICKS_PER_SECOND - 0.05;
/** A burst of joins is over in seconds, too soon to measure a rate to a tenth. */
const KEPT_TICK_RATE = 0.98 * TICKS_PER_SECOND;
/** The edge of the histogram's bucket, which is rounded. */
const ONE_TICK_MS = Number(TICK_MS.toFixed(1));
/** Racers who are between two runs at any moment are not missing. */
const FULL_HOUSE_SHARE = 0.99;

/** NaN for a part that did not run. */
function middle<Figures>(repeats: Figures[] = [], of: (figures: Figures) => number): number {
  return median(repeats.map(of));
}

const percent = (share: number) => figure(100 * share);

function raceTable({ races }: Results): string {
  const cpu = (repeats: RaceFigures[]) => repeats.map((each) => each.cpuMicrosPerRacer);
  // prettier-ignore
  const head = ['server', 'racers', 'CPU µs/s', 'range', 'cores', 'bytes/s', 'ticks/s', 'late ms', 'RSS kB', 'live kB', 'inputs/s', 'moving %', 'stored', 'generator %'];
  const rows = races.map(({ contender, count, repeats }) => {
    const at = (key: keyof RaceFigures) => middle(repeats, (figures) => figures[key]);
    return [
      contender,
      at('playing') < FULL_HOUSE_SHARE * count
        ? `${figure(at('playing'))} of ${figure(count)}`
        : figure(count),
      figure(at('cpuMicrosPerRacer')),
      `${figure(Math.min(...cpu(repeats)))}–${figure(Math.max(...cpu(repeats)))}`,
      figure(at('cores'), 2),
      figure(at('bytesPerSecond')),
      figure(at('ticksPerSecond'), 1),
      figure(at('latenessP99Ms'), 1),
      figure(at('rssBytesPerRacer') / 1000),
      figure(at('liveBytesPerRacer') / 1000),
      figure(at('inputsPerSecond'), 1),
      percent(at('movingShare')),
      figure(at('runsStored')),
      percent(at('generatorBusy')),
    ];
  });
  return table(head, rows);
}

function otherFigures({ duels, joins }: Results): string[] {
  const duel = (key: keyof DuelFigures) =>
    figure(
      middle(duels, (each) => each[key]),
      1,
    );
  const join = (key: keyof JoinFigures) => middle(joins, (each) => each[key]);
  return [
    duels.length > 0 &&
      `Inputs a second: Spacewar ${duel('spacewarInputs')}, paddle duel ${duel('paddleInputs')}.`,
    joins.length > 0 &&
      `Joins: p99 ${figure(join('joinP99Ms'))} ms, server ${figure(join('cores'), 2)} cores, generator ${percent(join('generatorBusy'))} % busy.`,
  ].filter((line) => line !== false);
}

interface Verdict {
  name: string;
  target: string;
  value: string;
  isMet: boolean;
}

/** One for each target whose trial ran. */
export function verdicts({ races, duels, joins }: Results): Verdict[] {
  const race = (contender: Contender, count: number, key: keyof RaceFigures) =>
    middle(
      races.find((each) => each.contender === contender && each.count === count)?.repeats,
      (figures) => figures[key],
    );
  const cpu = (contender: Contender, count: number) => race(contender, count, 'cpuMicrosPerRacer');
  const full = (key: keyof RaceFigures) => race('coinop', FULL_SIZE, key);
  const join = (key: keyof JoinFigures) => middle(joins, (each) => each[key]);
  const sizes = races.filter((each) => each.contender === 'coinop').map((each) => each.count);
  const bytes = sizes.map((count) => race('coinop', count, 'bytesPerSecond'));
  const atFull = `at ${figure(FULL_SIZE)} racers`;

  // prettier-ignore
  const targets: [name: string, value: number, bound: '≤' | '≥', limit: number, digits: number][] = [
    ...sizes.map((count): (typeof targets)[number] => [`CPU ÷ the tutorial room's, at ${figure(count)} racers`, cpu('coinop', count) / cpu('tutorial', count), '≤', 0.6, 2]),
    ['bytes a second to each racer', bytes.length > 0 ? Math.max(...bytes) : NaN, '≤', 1200, 0],
    [`racers playing, of ${figure(FULL_SIZE)}`, full('playing'), '≥', FULL_HOUSE_SHARE * FULL_SIZE, 0],
    [`ticks a second ${atFull}`, full('ticksPerSecond'), '≥', FULL_TICK_RATE, 2],
    [`p99 lateness in ms ${atFull}`, full('latenessP99Ms'), '≤', ONE_TICK_MS, 1],
    [`resident kB per racer ${atFull}`, full('rssBytesPerRacer') / 1000, '≤', 80, 0],
    [`CPU per racer ${atFull} ÷ at ${SMALL_SIZE}`, cpu('coinop', FULL_SIZE) / cpu('coinop', SMALL_SIZE), '≤', 1, 2],
    ['bytes a second to each Spacewar player', middle(duels, (each) => each.spacewarBytes), '≤', 1000, 0],
    ['bytes a second to each paddle player', middle(duels, (each) => each.paddleBytes), '≤', 150, 0],
    ['joins a second', join('joinsPerSecond'), '≥', 400, 0],
    ['… refused', join('refused'), '≤', 0, 0],
    ['… ticks a second in running rooms', join('ticksPerSecond'), '≥', KEPT_TICK_RATE, 1],
  ];
  return targets
    .filter(([, value]) => !Number.isNaN(value))
    .map(([name, value, bound, limit, digits]) => ({
      name,
      target: `${bound} ${figure(limit, digits)}`,
      value: figure(value, digits),
      isMet: bound === '≤' ? value <= limit : value >= limit,
    }));
}

function bottlenecks({ races, joins }: Results): string[] {
  const trials: [string, { generatorBusy: number }[]][] = [['joins', joins]];
  for (const { contender, count, repeats } of races) {
    trials.push([`${contender} at ${figure(count)}`, repeats]);
  }
  return trials
    .filter(([, repeats]) => middle(repeats, (each) => each.generatorBusy) > GENERATOR_BUSY_LIMIT)
    .map(([name]) => name);
}

export function formatResults(results: Results): string {
  const rows = verdicts(results).map(({ name, target, value, isMet }) => {
    return [name, value, target, isMet ? 'met' : 'MISSED'];
  });
  const limited = bottlenecks(results);
  return [
    results.races.length > 0 && raceTable(results),
    table(['figure', 'measured', 'target', 'result'], rows),
    otherFigures(results).join('\n'),
    limited.length > 0 && `The generator was the bottleneck in: ${limited.join('; ')}.`,
  ]
    .filter(Boolean)
    .join('\n\n');
}
