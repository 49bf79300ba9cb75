// Preloaded into a server under test, so that every server is measured by the same instrument.
// It answers one JSON line with another on a pipe, and does nothing in between.
import { writeFileSync } from 'node:fs';
import { Session } from 'node:inspector/promises';
import { Socket } from 'node:net';
import { createInterface } from 'node:readline';
import * as v8 from 'node:v8';
import { isMainThread } from 'node:worker_threads';

const PIPE_DESCRIPTOR = 3;
const inspector = new Session();

const questions = {
  /** CPU time is that of all threads, in user and kernel mode. */
  usage() {
    const { user, system } = process.cpuUsage();
    return {
      atMs: performance.now(),
      cpuMicros: user + system,
      rssBytes: process.memoryUsage.rss(),
    };
  },

  /** Data that survives a full collection: buffers too, but not code, which grows as it is run. */
  liveBytes() {
    globalThis.gc?.();
    const { heapUsed, arrayBuffers } = process.memoryUsage();
    const code = v8.getHeapCodeStatistics();
    return heapUsed + arrayBuffers - code.code_and_metadata_size - code.bytecode_and_metadata_size;
  },

  /** Objects that survive a full collection, so it finds those that only a leak still holds. */
  async census() {
    const { Room } = await import('@colyseus/core');
    const timer = setTimeout(() => {});
    clearTimeout(timer);
    const count = (type: object) => v8.queryObjects(type as () => void, { format: 'count' });
    return { rooms: count(Room), sockets: count(Socket), timers: count(timer.constructor) };
  },

  async startProfile() {
    inspector.connect();
    await inspector.post('Profiler.enable');
    await inspector.post('Profiler.start');
  },

  async saveProfile(file: string) {
    const { profile } = await inspector.post('Profiler.stop');
    inspector.disconnect();
    writeFileSync(file, JSON.stringify(profile));
  },
};

export type Questions = typeof questions;

async function answerQuestions(): Promise<void> {
  const pipe = new Socket({ fd: PIPE_DESCRIPTOR });
  // However the tool ends, the server does not outlive it.
  pipe.on('close', () => process.exit());
  for await (const line of createInterface(pipe)) {
    const [question, argument] = JSON.parse(line) as [keyof Questions, string];
    pipe.write(`${JSON.stringify((await questions[question](argument)) ?? null)}\n`);
  }
}

if (isMainThread) void answerQuestions();
