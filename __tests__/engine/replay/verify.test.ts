// Forgeries of a match of rounds. Those of a run are in __tests__/games/car-race/forgery.test.ts.
import { GAMES } from '../../../cli/games.ts';
import { verifyReplay } from '../../../engine/replay/verify.ts';
import spacewar from '../../../games/spacewar/game.ts';
import { arena } from '../../support/arena.ts';
import { botMatch, forge } from '../../support/replays.ts';

const { replay, standings } = botMatch(arena);
const forged = (change) => () => verifyReplay(forge(replay, change, [arena]), [arena]);
const refusal = (code, words) =>
  expect.objectContaining({ code, message: expect.stringMatching(words) });
const loser = standings.find(({ place }) => place > 1).seat;

test('an honest duel names its game, its places and its points', () => {
  const duel = botMatch(spacewar);
  const [winner, second] = duel.standings.toSorted((a, b) => a.place - b.place);
  expect(verifyReplay(duel.replay, GAMES).summary.sentence).toBe(
    `spacewar: 1. ${winner.name} (points 5), 2. ${second.name} (points ${second.scores.points}).`,
  );
});

test.each([
  [
    'another winner',
    ({ claim }) => (claim.standings[loser].place = 1),
    'false_claim',
    /place as 1/,
  ],
  ['a player left out', ({ claim }) => claim.standings.pop(), 'false_claim', /number of players/],
  ['another seed', ({ start }) => start.seed++, 'false_claim', /check out/],
  ['a world of its own', ({ start }) => (start.world = {}), 'impossible', /from the beginning/],
  ['a head start', ({ start }) => (start.tally = {}), 'impossible', /from the beginning/],
  [
    'an option that is not offered',
    ({ start }) => (start.options.ring = 'huge'),
    'unknown_game',
    /options/,
  ],
  [
    'a stick pushed too far',
    ({ events }) => (events[0].event.input = 0x7f7f00),
    'impossible',
    /an input/,
  ],
  [
    'a join in mid-match',
    ({ events }) => events.unshift({ tick: 0, event: { type: 'join', seat: 1, name: 'Cy' } }),
    'impossible',
    /"join" event/,
  ],
])('%s is refused', (_, change, code, words) => {
  expect(forged(change)).toThrow(refusal(code, words));
});

test('a name is the file’s word: another one verifies too', () => {
  const rename = ({ claim, start }) => (claim.standings[0].name = start.seats[0].name = 'Eve');
  expect(forged(rename)().standings[0].name).toBe('Eve');
});

test('a game that this Coinop lacks is named', () => {
  expect(() => verifyReplay(replay, GAMES)).toThrow(refusal('unknown_game', /the game "arena"/));
});
