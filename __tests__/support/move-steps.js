// Preloaded into the processes of a fleet, to make something fail at one exact step of a move.
// The file that FAULT_FILE names says which process to kill, and just before which step.
import { readFileSync, renameSync } from 'node:fs';
import { Move } from '../../dist/node/rooms/core/move.js';
import { RedisChannels } from '../../dist/node/server/fleet/redis-channels.js';
import { RoomHost } from '../../dist/node/server/room-host.js';

const DYING_MS = 100;

function reach(step) {
  const file = process.env.FAULT_FILE;
  const fault = JSON.parse(readFileSync(file, 'utf8'));
  if (fault.step !== step) return;
  renameSync(`${file}.none`, file);
  process.kill(fault.pid, 'SIGKILL');
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, DYING_MS);
}

function before(prototype, method, stepOf) {
  const original = prototype[method];
  prototype[method] = function (...args) {
    const step = stepOf(...args);
    if (step) reach(step);
    return original.apply(this, args);
  };
}

let isTaking = false;
before(RedisChannels.prototype, 'publish', (_channel, { call, args, value }) => {
  if (call === 'askMover') return { mayTake: 'ask', take: 'send' }[args[1]];
  return isTaking && value === true && 'confirm';
});
before(RoomHost.prototype, 'open', ({ packed }) => (isTaking = !!packed) && 'open');
before(Move.prototype, 'go', (seconds) => seconds > 0 && 'go');
