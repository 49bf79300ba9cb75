// A baseline: the cost of the packets alone, with no game and no framework.
import { type AddressInfo, createServer, type Socket } from 'node:net';
import { TICK_MS } from '../../games/car-race/constants.ts';
import { PACKETS } from './workload.ts';

const { ticksPerFrame, frameBytes } = PACKETS[process.argv.at(-1) as keyof typeof PACKETS];
const sockets = new Set<Socket>();
const startMs = performance.now();
let tick = 0;

function writeFrames(): void {
  const frame = Buffer.alloc(frameBytes);
  frame.writeUInt32LE((tick += ticksPerFrame));
  for (const socket of sockets) socket.write(frame);
  setTimeout(writeFrames, Math.max(0, startMs + tick * TICK_MS - performance.now()));
}

const server = createServer({ noDelay: true }, (socket) => {
  sockets.add(socket);
  socket.on('close', () => sockets.delete(socket));
  socket.on('error', () => {}).resume();
}).listen(0, '127.0.0.1', () => {
  console.log(`Play at tcp://127.0.0.1:${(server.address() as AddressInfo).port}`);
  writeFrames();
});
