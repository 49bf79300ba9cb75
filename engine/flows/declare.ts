// How a game's players come and go, as its definition states it.

export interface DropInFlow {
  readonly kind: 'drop-in';
}

export interface RoundsFlow {
  readonly kind: 'rounds';
  /** The rounds that win a match. */
  readonly firstTo: number;
  /** How often in a match each player's dropped connection pauses it. */
  readonly pauses: number;
  /** Once someone is ready, how long the others have before the match starts anyway. */
  readonly patienceSeconds: number;
  /** The matches follow each other by themselves, or as a host says. */
  readonly series?: SeriesSettings;
}

export interface SeriesSettings {
  /** The option that takes its next value for each match, such as the map. */
  readonly changing: string;
  /** What each place earns in a cup, from the first. */
  readonly points: readonly number[];
}

export type FlowChoice = DropInFlow | RoundsFlow;

/** Undefined unless the game is a series. */
export function seriesOf({ flow }: { flow: FlowChoice }): SeriesSettings | undefined {
  return flow.kind === 'rounds' ? flow.series : undefined;
}

/** One endless world. Each player has a run of their own in it, which `match.endRun` ends. */
export function dropIn(): DropInFlow {
  return { kind: 'drop-in' };
}

/** Matches that all start together. Each round has a new world, and `match.endRound` ends it. */
export function rounds(settings: Partial<Omit<RoundsFlow, 'kind' | 'series'>> = {}): RoundsFlow {
  return { kind: 'rounds', firstTo: 1, pauses: 0, patienceSeconds: 10, ...settings };
}

/** One round for two. It pauses for a dropped player, and a rematch needs both. */
export function duel(): RoundsFlow {
  return rounds({ pauses: 2, patienceSeconds: Infinity });
}

/** Matches of one round, one after another. A private room has a host, who may hold a cup. */
export function series(settings: SeriesSettings): RoundsFlow {
  return { ...rounds(), series: settings };
}
