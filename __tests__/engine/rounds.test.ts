// Rounds for more than two. The duel's side of this flow is in __tests__/rooms/core/duel.test.ts.
import { Match } from '../../engine/match.ts';
import { verifyReplay } from '../../engine/replay/verify.ts';
import { arena } from '../support/arena.ts';

const SECOND = 30;
const RUN_OUT = arena.input.pack({ move: { x: 1, y: 0 } });

function table(names, game = arena) {
  const match = new Match(game, 7);
  for (const name of names) sit(match, name);
  return match;
}
const sit = (match, name) => match.sit({ sessionId: name, name, isRanked: true });
const pass = (match, ticks) => Array.from({ length: ticks }, () => match.step());
const occupants = (match) => match.live.simulation.seats.map((holder) => holder?.name ?? null);
const places = ({ standings }) => standings.map(({ name, place }) => `${place} ${name}`);

function playing(names) {
  const match = table(names);
  for (const name of names) match.ready(name);
  pass(match, 3 * SECOND + 1);
  expect(match.flow.phase).toBe('playing');
  return match;
}

function finish(match) {
  for (let left = 10_000; match.results.length === 0 && left > 0; left--) match.step();
  return match.results[0];
}

test('a full table starts by itself, and another once all are ready, with bots in the rest', () => {
  expect(table(['A', 'B', 'C', 'D']).flow.phase).toBe('countdown');
  const match = table(['A', 'B']);
  match.ready('A');
  expect(match.flow.phase).toBe('waiting');
  match.ready('B');
  expect([match.flow.phase, occupants(match)]).toEqual(['countdown', ['A', 'B', 'Bot', 'Bot']]);
});

test('someone who never gets ready holds the others up for 10 s only', () => {
  const match = table(['A', 'B']);
  match.ready('A');
  pass(match, 5 * SECOND);
  sit(match, 'C');
  pass(match, 5 * SECOND - 1);
  expect(match.flow.phase).toBe('waiting');
  match.step();
  expect(match.flow.phase).toBe('countdown');
});

test('without bots it needs the fewest seats, and the rest stay vacant', () => {
  const match = table(['A'], { ...arena, seats: { min: 2, max: 4 } });
  match.ready('A');
  pass(match, 20 * SECOND);
  expect(match.flow.phase).toBe('waiting');
  sit(match, 'B');
  expect([match.flow.phase, occupants(match)]).toEqual(['countdown', ['A', 'B', null, null]]);
});

test('the first to win two rounds wins, with a break and a new world between them', () => {
  const match = playing(['A', 'B', 'C', 'D']);
  for (const name of ['A', 'B', 'D']) match.input(name, RUN_OUT);
  const first = match.world;
  while (match.live.simulation.wins[2] === 0) match.step();
  const frozen = structuredClone(first);
  pass(match, SECOND - 1);
  expect(match.world).toEqual(frozen);
  pass(match, SECOND + 1);
  expect(match.world).toMatchObject({ radius: 20, discs: Array(4).fill({ isOut: false }) });

  const result = finish(match);
  expect(result).toMatchObject({ game: 'arena', variant: 'small', ending: 'won' });
  expect(places(result)).toEqual(['2 A', '2 B', '1 C', '2 D']);
  expect(verifyReplay(result.replay, [arena]).summary.sentence).toMatch(
    /^arena: 1\. C \(mines 0, rounds 2\), 2\. A/,
  );
});

test('a bot plays on for someone who leaves, and they are placed behind all who stay', () => {
  const match = playing(['A', 'B', 'C']);
  match.stand('B');
  match.stand('C');
  match.input('A', RUN_OUT);
  pass(match, 5);
  expect(match.live.simulation.held[1]).not.toBe(0);
  const result = finish(match);
  expect(places(result).slice(1, 3)).toEqual(['4 B', '3 C']);
  expect(result.standings.map(({ sessionId }) => sessionId)).toEqual(['A', 'B', 'C', '']);
});

test('a newcomer ends a practice, but waits for the next match if two are playing', () => {
  const practice = playing(['A']);
  sit(practice, 'B');
  expect([practice.flow.phase, practice.results]).toEqual(['countdown', []]);

  const match = playing(['A', 'B']);
  sit(match, 'C');
  match.command('C', 'hat', 'crown');
  expect([match.flow.phase, occupants(match)[2], match.world.discs[2].hat]).toEqual([
    'playing',
    'Bot',
    'none',
  ]);
  finish(match);
  for (const name of ['A', 'B', 'C']) match.ready(name);
  expect([occupants(match)[2], match.world.discs[2].hat]).toEqual(['C', 'crown']);
});

test('a drop does not pause a game that allows no pauses, and that seat is at rest', () => {
  const match = playing(['A', 'B']);
  match.input('A', RUN_OUT);
  match.setAway('A', 9999);
  const { x } = match.world.discs[0];
  pass(match, 5);
  expect([match.movedOnTick, match.world.discs[0].x]).toEqual([match.tick, x]);
});
