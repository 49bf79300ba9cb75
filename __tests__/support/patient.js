// Preloaded into the servers of most tests, which share two cores with much else. There, a test's
// own process may stall like a lost link, and a starved server may take itself for overloaded.
// Tests of silence and of overload start their servers with `isStrict`.
import { Server } from 'node:http';
import { Heartbeat } from '../../dist/node/rooms/core/heartbeat.js';
import { OverloadWatch } from '../../dist/node/server/guards/overload.js';

const SILENCE_MS = 10_000;
const KEEP_ALIVE_MS = 120_000;

const { isSilent } = Heartbeat.prototype;
Heartbeat.prototype.isSilent = function (nowMs) {
  return isSilent.call(this, nowMs, SILENCE_MS);
};

// A client that has stalled could send its next request just as the server closes the idle socket.
const { listen } = Server.prototype;
Server.prototype.listen = function (...args) {
  this.keepAliveTimeout = KEEP_ALIVE_MS;
  return listen.apply(this, args);
};

for (const name of ['takesRooms', 'takesPlayers']) {
  Object.defineProperty(OverloadWatch.prototype, name, { get: () => true });
}
