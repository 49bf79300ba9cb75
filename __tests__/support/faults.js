// Preloaded into a real server to give it faults that no client can cause.
// A racer sets one off by taking its name.
import carRace from '../../dist/node/games/car-race/game.js';
import { Room } from '../../dist/node/rooms/core/room.js';

const FILLER = new Uint8Array(30_000);
const socketOf = (member) => member.link?.peer.webSocket._socket;

const FAULTS = {
  'wrong type'(room) {
    room.parts.writer.state.track = 7;
  },
  /** Fills the kernel's buffers, so that later patches wait in the process. */
  backlog(_room, member) {
    while (socketOf(member)?.writableLength === 0) member.send('filler', FILLER);
  },
  overflow(room, member) {
    FAULTS.backlog(room, member);
    member.send('filler', FILLER);
  },
  /** One message just past what a 16-bit length can say. */
  huge(_room, member) {
    member.name = 'sent';
    member.send('huge', new Uint8Array(0x10000).fill(7));
  },
};

const { step: stepRoom } = Room.prototype;
Room.prototype.step = function () {
  for (const member of this.members.all.values()) FAULTS[member.name]?.(this, member);
  stepRoom.call(this);
};

const { step, onEvent } = carRace;
Object.assign(carRace, {
  step(world, ...rest) {
    if (world.cars.some(({ name }) => name === 'tick throws')) throw new Error('Injected fault');
    step(world, ...rest);
  },
  onEvent(world, event, match) {
    if (event.name === 'event throws') throw new Error('Injected fault');
    onEvent(world, event, match);
  },
});
