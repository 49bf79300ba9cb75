import {
  applyEvent,
  copyRace,
  type FinishedRun,
  type Race,
  type RaceEvent,
} from '../car-race/race.ts';
import type { Track } from '../car-race/track.ts';
import { itemAt } from '../../engine/item-at.ts';
import { ByteWriter } from './bytes.ts';
import { DRIVING_BUTTONS, writeEvent } from './events.ts';
import { encodeReplay, RULES_VERSION } from './format.ts';
import { stateHash } from './snapshot.ts';

// Names do not affect a race, so rivals who flood it with names lose them from the replay.
const RENAMES_PER_RUN = 8;
const NAMELESS_FROM_BYTES = 1024 * 1024;

interface LiveRun {
  start: Race;
  /** Where its events begin in the log. */
  offset: number;
  renames: number;
}

/** Records every run of one race. They share a log, which reaches back to the oldest live one. */
export class RaceRecorder {
  private log = new ByteWriter();
  private loggedTick = 0;
  private readonly runs = new Map<number, LiveRun>();

  constructor(
    private readonly race: Race,
    private readonly track: Track,
  ) {}

  get heldBytes(): number {
    return this.log.length;
  }

  /** Call just before `applyEvent`. */
  record(event: RaceEvent): void {
    if (event.type === 'join') this.begin(event);
    else if (this.isWorthKeeping(event)) this.append(event);
  }

  /** Call right after the run ended, before any other event. Returns its replay file. */
  finish(run: FinishedRun): Uint8Array {
    const live = this.runs.get(run.seat);
    if (!live) throw new Error(`No run is being recorded in seat ${run.seat}.`);
    const file = encodeReplay({
      rulesVersion: RULES_VERSION,
      track: this.track,
      claim: run,
      finalHash: stateHash(this.race),
      start: live.start,
      events: this.log.written().subarray(live.offset),
    });
    this.discard(run.seat);
    return file;
  }

  /** Call in place of `finish` for a run that is not kept. */
  discard(seat: number): void {
    this.runs.delete(seat);
    const unneeded = Math.min(this.log.length, ...[...this.runs.values()].map((run) => run.offset));
    if (unneeded === 0) return;
    const needed = this.log.written().subarray(unneeded);
    this.log = new ByteWriter();
    this.log.bytes(needed);
    for (const run of this.runs.values()) run.offset -= unneeded;
  }

  private begin(join: RaceEvent & { name: string }): void {
    this.append(this.log.length < NAMELESS_FROM_BYTES ? join : { ...join, name: '' });
    const start = copyRace(this.race);
    applyEvent(start, this.track, join);
    this.runs.set(join.seat, { start, offset: this.log.length, renames: 0 });
  }

  private isWorthKeeping(event: RaceEvent): boolean {
    if (event.type === 'buttons') {
      return ((event.buttons ^ itemAt(this.race.cars, event.seat).buttons) & DRIVING_BUTTONS) !== 0;
    }
    if (event.type !== 'rename') return true;
    const run = this.runs.get(event.seat);
    return !!run && run.renames++ < RENAMES_PER_RUN && this.log.length < NAMELESS_FROM_BYTES;
  }

  private append(event: RaceEvent): void {
    if (this.runs.size > 0) writeEvent(this.log, this.race.tick - this.loggedTick, event);
    this.loggedTick = this.race.tick;
  }
}
