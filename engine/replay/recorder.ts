import { ByteWriter } from '../bytes.ts';
import { ticksIn } from '../game.ts';
import { plainToText } from '../plain-data.ts';
import type { Appearance, MatchResult, Outcome } from '../result.ts';
import type { MatchEvent } from '../seats.ts';
import type { Simulation, Start } from '../simulation.ts';
import { writeEvent } from './events.ts';
import { encodeReplay, MAX_REPLAY_BYTES, MAX_REPLAY_SECONDS } from './format.ts';

// Names do not affect a world, so those who flood a match with names lose them from its replay.
const RENAMES_PER_STAY = 8;
const NAMELESS_FROM_BYTES = 1024 * 1024;

interface Recording {
  /** The seat whose run it is. Null for a whole match. */
  seat: number | null;
  start: string;
  /** What happened on its first tick, before `offset`. */
  opening: MatchEvent[];
  /** Where its other events begin in the log. */
  offset: number;
  appearances: Appearance[];
}

/** All of a recorder but its log, as plain data. */
export interface RecorderData {
  recordings: Recording[];
  loggedTick: number;
  /** By seat, since its player sat down. */
  renames: number[];
}

/** Records one simulation. Its runs share a log, which reaches back to the oldest live one. */
export class Recorder {
  private log = new ByteWriter();

  constructor(
    private readonly simulation: Simulation,
    readonly data: RecorderData = {
      recordings: [],
      loggedTick: 0,
      renames: simulation.seats.map(() => 0),
    },
    log?: Uint8Array,
  ) {
    if (log) this.log.bytes(log);
  }

  /** A view, good until the next event. */
  get logged(): Uint8Array {
    return this.log.written();
  }

  /** Call it before anything has happened in the simulation that was made from `start`. */
  beginMatch(from: Start, appearances: Appearance[] = []): void {
    const start = plainToText(from);
    this.data.recordings.push({ seat: null, start, opening: [], offset: 0, appearances });
  }

  /** Call it between recording a join and applying it. */
  beginRun(join: MatchEvent, appearances: Appearance[] = []): void {
    const start = plainToText(this.simulation.data);
    const offset = this.log.length;
    this.data.recordings.push({ seat: join.seat, start, opening: [join], offset, appearances });
  }

  /** Of two players who have had one seat under one name, the first stands for both. */
  noteAppearance(appearance: Appearance): void {
    const isSame = ({ seat, name }: Appearance) =>
      seat === appearance.seat && name === appearance.name;
    for (const { appearances } of this.data.recordings) {
      if (!appearances.some(isSame)) appearances.push(appearance);
    }
  }

  /** Call it just before the event is applied. */
  record(event: MatchEvent): void {
    const { renames } = this.data;
    const isNameless = this.log.length >= NAMELESS_FROM_BYTES;
    if (event.type === 'join') {
      renames[event.seat] = 0;
      return this.append(isNameless ? { ...event, name: '' } : event);
    }
    if (event.type === 'rename') {
      const count = (renames[event.seat] = (renames[event.seat] ?? 0) + 1);
      if (isNameless || count > RENAMES_PER_STAY) return;
    }
    this.append(event);
  }

  /** Call it right after the outcome, before any other event. Returns its replay, if it has one. */
  finish(claim: Outcome): Pick<MatchResult, 'replay' | 'appearances'> {
    const { simulation } = this;
    const { game, version } = simulation;
    const ownSeat = claim.standings[0]?.seat;
    const recording = this.data.recordings.find(({ seat }) => seat === null || seat === ownSeat);
    if (!recording) return { replay: null };
    const events = new ByteWriter();
    for (const event of recording.opening) writeEvent(events, game, 0, event);
    events.bytes(this.logged.subarray(recording.offset));
    this.discard(recording);
    const file = encodeReplay({
      game: game.name,
      version,
      claim,
      finalHash: simulation.hash,
      start: recording.start,
      events: events.written(),
    });
    const fits =
      file.length <= MAX_REPLAY_BYTES && claim.ticks <= ticksIn(game, MAX_REPLAY_SECONDS);
    return fits ? { replay: file, appearances: recording.appearances } : { replay: null };
  }

  private append(event: MatchEvent): void {
    const { data, simulation } = this;
    const oldest = data.recordings[0];
    if (oldest) writeEvent(this.log, simulation.game, simulation.tick - data.loggedTick, event);
    data.loggedTick = simulation.tick;
    if (oldest && this.log.length > MAX_REPLAY_BYTES) this.discard(oldest);
  }

  private discard(recording: Recording): void {
    const { recordings } = this.data;
    recordings.splice(recordings.indexOf(recording), 1);
    const unneeded = recordings[0]?.offset ?? this.log.length;
    if (unneeded === 0) return;
    const needed = this.logged.subarray(unneeded);
    this.log = new ByteWriter();
    this.log.bytes(needed);
    for (const each of recordings) each.offset -= unneeded;
  }
}
