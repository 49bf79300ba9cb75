import { TICK_MS, TICKS_PER_SECOND } from '../../games/car-race/constants.ts';
import { GENERATOR_BUSY_LIMIT } from '../bots/crowd.ts';
import { median, percentile } from '../support/statistics.ts';
import { figure, table } from '../support/table.ts';
import {
  COMPARED_SIZES,
  type ContenderName,
  FULL_SIZE,
  LONE_SIZES,
  SMALL_SIZE,
  TEMPLATE_SIZE,
} from './contenders.ts';
import type { DuelFigures, JoinFigures, RaceFigures } from './trials.ts';

/** Every repeat of every trial. */
export interface Results {
  races: RaceFigures[];
  duels: DuelFigures[];
  joins: JoinFigures[];
}

/** Rounds to 24.0. */
const FULL_TICK_RATE = TICKS_PER_SECOND - 0.05;
/** A burst of joins is over in seconds, too soon to measure a rate to a tenth. */
const KEPT_TICK_RATE = 0.98 * TICKS_PER_SECOND;
/** The edge of the histogram's bucket, which is rounded. */
const ONE_TICK_MS = Number(TICK_MS.toFixed(1));
/** Racers who are between two runs at any moment are not missing. */
const FULL_HOUSE_PERCENT = 99;

/** Gives the median of any figure over these repeats: NaN for a part that did not run. */
function medians<Figures>(repeats: Figures[]) {
  return (key: keyof Figures) => median(repeats.map((figures) => Number(figures[key])));
}

/** The repeats of each server at each size, the smallest size first. */
function grouped(races: RaceFigures[]) {
  const groups = new Map<string, RaceFigures[]>();
  for (const race of races.toSorted((a, b) => a.count - b.count)) {
    const name = `${race.contender} at ${figure(race.count)}`;
    groups.set(name, [...(groups.get(name) ?? []), race]);
  }
  return [...groups];
}

const percent = (share: number) => figure(100 * share);

function raceTable({ races }: Results): string {
  const cpu = (repeats: RaceFigures[]) => repeats.map((each) => each.cpuMicrosPerRacer);
  // prettier-ignore
  const head = ['server', 'playing', 'CPU µs/s', 'range', 'cores', 'bytes/s', 'ticks/s', 'late ms', 'RSS kB', 'live kB', 'inputs/s', 'moving %', 'stored', 'generator %'];
  const rows = grouped(races).map(([name, repeats]) => {
    const at = medians(repeats);
    return [
      name,
      figure(at('playing')),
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

const cpuOf = (races: RaceFigures[]) => (contender: ContenderName, count: number) =>
  medians(races.filter((each) => each.contender === contender && each.count === count))(
    'cpuMicrosPerRacer',
  );

const joinsOf = (joins: JoinFigures[], isReleased: boolean) =>
  medians(joins.filter((each) => each.isReleased === isReleased));

function otherFigures({ races, duels, joins }: Results): string[] {
  const [duel, cpu] = [medians(duels), cpuOf(races)];
  const floors = COMPARED_SIZES.map((count) => {
    const [ours, floor] = [cpu('coinop', count), cpu('floor', count)];
    const share = figure(floor / cpu('tutorial', count), 2);
    return (
      ours / floor > 0 &&
      `At ${figure(count)} racers Coinop costs ${figure(ours / floor, 1)} times the floor, which is ${share} of the tutorial room.`
    );
  });
  const joinLines = [false, true].map((isReleased) => {
    const join = joinsOf(joins, isReleased);
    return (
      join('joinsPerSecond') > 0 &&
      `Joins${isReleased ? ' of the release' : ''}: ${figure(join('joinsPerSecond'))} a second, p99 ${figure(join('joinP99Ms'))} ms, server ${figure(join('cores'), 2)} cores, generator ${percent(join('generatorBusy'))} % busy.`
    );
  });
  const inputs =
    duels.length > 0 &&
    `Inputs a second: Spacewar ${figure(duel('spacewarInputs'), 1)}, paddle duel ${figure(duel('paddleInputs'), 1)}.`;
  return [...floors, inputs, ...joinLines].filter((line) => line !== false);
}

interface Verdict {
  name: string;
  target: string;
  value: string;
  isMet: boolean;
}

/** One for each target whose trial ran. */
export function verdicts({ races, duels, joins }: Results): Verdict[] {
  const race = (contender: ContenderName, count: number) =>
    medians(races.filter((each) => each.contender === contender && each.count === count));
  const cpu = cpuOf(races);
  const [full, duel, join] = [race('coinop', FULL_SIZE), medians(duels), joinsOf(joins, false)];
  const bytes = races.flatMap(({ contender, count }) =>
    contender === 'coinop' ? race(contender, count)('bytesPerSecond') : [],
  );
  const playingShares = grouped(races)
    .map(([, repeats]) => medians(repeats))
    .map((at) => at('playing') / at('count'));
  const atFull = `at ${figure(FULL_SIZE)} racers`;

  // prettier-ignore
  const targets: [name: string, value: number, bound: '≤' | '≥', limit: number, digits: number][] = [
    ...COMPARED_SIZES.map((count): (typeof targets)[number] => [`CPU ÷ the tutorial room's, at ${figure(count)} racers`, cpu('coinop', count) / cpu('tutorial', count), '≤', 0.45, 2]),
    ["the same for the template's game", cpu('template', TEMPLATE_SIZE) / cpu('template-tutorial', TEMPLATE_SIZE), '≤', 0.7, 2],
    ...LONE_SIZES.map((count): (typeof targets)[number] => [`CPU of a lone racer ÷ the release's, at ${count}`, cpu('lone', count) / cpu('lone-released', count), '≤', 0.6, 2]),
    ['bytes a second to each racer', percentile(bytes, 100), '≤', 1200, 0],
    ['% of racers playing, at worst', 100 * percentile(playingShares, 0), '≥', FULL_HOUSE_PERCENT, 1],
    [`ticks a second ${atFull}`, full('ticksPerSecond'), '≥', FULL_TICK_RATE, 2],
    [`p99 lateness in ms ${atFull}`, full('latenessP99Ms'), '≤', ONE_TICK_MS, 1],
    [`resident kB per racer ${atFull}`, full('rssBytesPerRacer') / 1000, '≤', 80, 0],
    [`CPU per racer ${atFull} ÷ at ${SMALL_SIZE}`, cpu('coinop', FULL_SIZE) / cpu('coinop', SMALL_SIZE), '≤', 1, 2],
    ['bytes a second to each Spacewar player', duel('spacewarBytes'), '≤', 1000, 0],
    ['bytes a second to each paddle player', duel('paddleBytes'), '≤', 150, 0],
    ['joins a second', join('joinsPerSecond'), '≥', 400, 0],
    ["… ÷ the release's", join('joinsPerSecond') / joinsOf(joins, true)('joinsPerSecond'), '≥', 1, 2],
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
  const trials: [string, { generatorBusy: number }[]][] = [...grouped(races), ['joins', joins]];
  return trials
    .filter(([, repeats]) => medians(repeats)('generatorBusy') > GENERATOR_BUSY_LIMIT)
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
