// Preloaded into a real server to give it faults that no client can cause.
// A racer sets one off by taking its name.
import { CarRaceRoom } from '../../dist/node/rooms/CarRaceRoom.js';

const FILLER = new Uint8Array(30_000);
const BUSY_MS = 39;
const socketOf = (member) => member.connection?.client.ref._socket;

const FAULTS = {
  'tick throws'() {
    throw new Error('Injected fault');
  },
  'wrong type'(room) {
    room.state.track = 7;
  },
  /** Fills the kernel's buffers, so that later patches wait in the process. */
  backlog(room, member) {
    while (socketOf(member)?.writableLength === 0) room.tell(member, 'filler', FILLER);
  },
  overflow(room, member) {
    FAULTS.backlog(room, member);
    room.tell(member, 'filler', FILLER);
  },
  busy() {
    for (const end = performance.now() + BUSY_MS; performance.now() < end;);
  },
};

const { step, onReady } = CarRaceRoom.prototype;
Object.assign(CarRaceRoom.prototype, {
  step() {
    for (const member of this.members.values()) FAULTS[member.name]?.(this, member);
    step.call(this);
  },
  onReady(member) {
    if (member.name === 'ready throws') throw new Error('Injected fault');
    onReady.call(this, member);
  },
});
