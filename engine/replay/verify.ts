import type { Game } from '../game.ts';
import { boardVariantOf, type Chosen } from '../options.ts';
import type { Outcome, Placing } from '../result.ts';
import { decodeReplay } from './format.ts';
import { checkPlausible } from './plausible.ts';
import { Playback } from './playback.ts';
import { blamingFile, damaged, falseClaim, impossible } from './refusal.ts';
import type { Replay, ReplaySummary } from './replay.ts';

/** What a replay's inputs prove. The names are the file's word: no simulation can prove those. */
export interface Verified extends Outcome {
  game: string;
  options: Chosen;
  /** Which of the game's boards it counts for. */
  variant: string;
  rulesVersion: number;
  /** Of the final state, as 8 hexadecimal digits. */
  stateHash: string;
  summary: ReplaySummary;
}

/** Decodes a file and makes every check that needs no simulation. Throws a ReplayRefusal. */
export function openReplay<World>(file: Uint8Array, games: readonly Game<World>[]): Replay<World> {
  const replay = decodeReplay(file, games);
  blamingFile(damaged, () => checkPlausible(replay));
  return replay as Replay<World>;
}

/** Throws a ReplayRefusal unless all that the file claims follows from its events. */
export function verifyReplay(file: Uint8Array, games: readonly Game[]): Verified {
  const steps = verifySteps(openReplay(file, games));
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/** The same check, yielding at each tick from 0, for callers that look on or pause. */
export function* verifySteps<World>(replay: Replay<World>): Generator<Playback<World>, Verified> {
  const { game, claim, start } = replay;
  const playback = blamingFile(impossible, () => Playback.from(replay));
  const summariser = game.replays.summarise?.(replay);
  const advance = () => {
    summariser?.watch(playback.world);
    playback.advance();
  };
  while (!playback.outcome) {
    if (playback.tick > claim.ticks) {
      throw falseClaim(`it does not end after the ${claim.ticks} ticks that it claims`);
    }
    yield playback;
    blamingFile(impossible, advance);
  }

  compare(claim, playback.outcome);
  if (playback.hasEventsLeft) throw impossible('an event after the end');
  const hash = blamingFile(impossible, () => replay.hashOf(playback.simulation));
  if (hash !== replay.finalHash) throw falseClaim('the inputs lead to another final state');
  const { ending, ticks } = claim;
  const standings = claim.standings.map(({ seat, name, place, scores }) => ({
    seat,
    name,
    place,
    scores,
  }));
  const variant = boardVariantOf(game.options, start.options, start.contents ?? {});
  return {
    game: game.name,
    options: start.options,
    variant,
    rulesVersion: start.version,
    ending,
    ticks,
    standings,
    stateHash: hash.toString(16).padStart(8, '0'),
    summary: summariser?.finish(variant) ?? { sentence: describe(game, standings), facts: {} },
  };
}

function compare(claim: Outcome, outcome: Outcome): void {
  const check = (what: string, claimed: unknown, real: unknown) => {
    if (claimed === real) return;
    const [said, found] = [claimed, real].map((value) => JSON.stringify(value) ?? 'none');
    throw falseClaim(`it gives ${what} as ${said}, but the inputs give ${found}`);
  };
  check('its length in ticks', claim.ticks, outcome.ticks);
  check('its number of players', claim.standings.length, outcome.standings.length);
  outcome.standings.forEach(({ seat, place, scores }, index) => {
    const claimed = claim.standings[index];
    const whose = outcome.standings.length > 1 ? `seat ${seat}'s` : 'its';
    check('a seat', claimed?.seat, seat);
    check(`${whose} place`, claimed?.place, place);
    for (const name of Object.keys({ ...claimed?.scores, ...scores })) {
      check(`${whose} ${name}`, claimed?.scores[name], scores[name]);
    }
  });
  check('its ending', claim.ending, outcome.ending);
}

function describe(game: Game, standings: Placing[]): string {
  const lines = standings
    .toSorted((a, b) => a.place - b.place)
    .map(({ place, name, scores }) => {
      const figures = Object.entries(scores).map(([word, score]) => `${word} ${score}`);
      return `${place}. ${name}${figures.length > 0 ? ` (${figures.join(', ')})` : ''}`;
    });
  return `${game.name}: ${lines.join(', ')}.`;
}
