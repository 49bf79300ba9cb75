// Preloaded into a real server to give it other games than the built-in ones.
import { ARCADE } from '../../dist/node/cli/arcade.js';
import { oneOf } from '../../dist/node/engine/options.js';
import { roomFor } from '../../dist/node/rooms/colyseus/room.js';

const builtIn = (name) => ARCADE.games.find((room) => room.game.name === name);
const moveTest = { ...builtIn('move_test').game, options: { ring: oneOf('small', 'large') } };

/** A player whose name is a number makes the room look idle for that many seconds. */
class Arena extends roomFor({ ...moveTest, name: 'arena' }) {
  pretendedSeconds = 0;

  get idleSeconds() {
    return this.pretendedSeconds;
  }

  reserve(request) {
    this.pretendedSeconds = Number(request.name) || 0;
    return super.reserve(request);
  }
}

function fail() {
  throw new Error('Injected fault');
}

/** One room of it is more than a process can tick. */
const heavy = {
  ...moveTest,
  name: 'heavy',
  step() {
    for (const end = performance.now() + 1.2 * moveTest.tickMs; performance.now() < end;);
  },
};

class Undrainable extends roomFor({ ...moveTest, name: 'undrainable' }) {
  beginDrain = fail;
}

ARCADE.games = [
  Arena,
  Undrainable,
  builtIn('car_race'),
  builtIn('paddle_duel'),
  ...[moveTest, heavy, { ...moveTest, name: 'broken', setup: fail }].map((game) => roomFor(game)),
];
