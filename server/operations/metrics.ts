import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from 'prom-client';
import type { GameFacts } from '../../engine/facts.ts';
import type { Departure } from '../../rooms/hosted-room.ts';
import type { Listing, RoomMetadata } from '../../rooms/listing.ts';
import type { RoomObserver } from '../../rooms/services.ts';
import type { TickReport } from '../../rooms/ticker.ts';
import type { RefusalReason } from '../../schema/api.ts';
import type { OverloadWatch } from '../guards/overload.ts';
import type { MatchObserver } from '../matchmaking/matchmaker.ts';
import type { QueueObserver } from '../queue/observer.ts';
import type { HostObserver } from '../room-host.ts';
import type { WriteOutcome } from '../storage/write-queue.ts';

const DEPARTURES: Departure[] = [
  'empty',
  'operator',
  'idle',
  'reclaimed',
  'failed',
  'stopping',
  'called_off',
  'moved',
];

const WAIT_BUCKETS_SECONDS = [1, 2, 5, 10, 20, 30, 45, 60, 120, 300];
const GAP_BUCKETS_POINTS = [10, 25, 50, 100, 150, 200, 300, 500, 1000];
const TICK_BUCKETS_MS = [0.25, 0.5, 1, 2, 3, 5, 7.5, 10, 25, 100, 250, 1000];

/** With an edge at each game's tick, so that "later than a whole tick" can be read exactly. */
function tickBucketsInSeconds(games: readonly GameFacts[]): number[] {
  const edgesMs = [...TICK_BUCKETS_MS, ...games.map((game) => game.tickMs)];
  const edges = new Set(edgesMs.map((ms) => Number((ms / 1000).toPrecision(3))));
  return [...edges].sort((a, b) => a - b);
}

/** Sampling the event loop's delay wakes the process, by default a hundred times a second. */
const EVENT_LOOP_SAMPLE_MS = 100;

/** What is read when Prometheus asks. */
export interface Readings {
  listings(): Listing[];
  waitingScores(): number;
  isDraining(): boolean;
  overload: OverloadWatch;
  queue: { waitingGames: string[]; isPairing: boolean };
  fleet: { hasRedis: boolean; processCount: number } | undefined;
}

/** The figures of this process alone. docs/operating.md lists them. */
export class Metrics implements RoomObserver, MatchObserver, HostObserver, QueueObserver {
  readonly registry = new Registry();

  private readonly joins = this.counter('joins', 'Places given.', 'game');
  private readonly redirects = this.counter('redirects', 'Joins sent on from a full room.', 'game');
  private readonly refusals = this.counter('refusals', 'Joins turned away.', 'reason');
  private readonly reconnections = this.counter('reconnections', 'Places taken up again.', 'game');
  private readonly writes = this.counter('score_writes', 'Tries at storing a result.', 'outcome');
  private readonly reopenings = this.counter('reopenings', 'Rooms opened by a kept code.', 'game');
  private readonly closings = this.counter('room_closings', 'Rooms that have closed.', 'cause');
  private readonly waits = new Histogram({
    ...this.describe('queue_wait_seconds', 'From the start of a search until its seats.'),
    labelNames: ['game'],
    buckets: WAIT_BUCKETS_SECONDS,
  });
  private readonly gaps = new Histogram({
    ...this.describe('queue_gap_points', 'From the lowest rating in a match to the highest.'),
    labelNames: ['game'],
    buckets: GAP_BUCKETS_POINTS,
  });
  private readonly tickTime: Histogram<'hz'>;
  private readonly tickLateness: Histogram<'hz'>;
  /** Plain numbers, because they change with every packet. */
  private readonly totals = { sent_bytes: 0, inputs: 0, late_inputs: 0 };

  constructor(private readonly games: readonly GameFacts[]) {
    this.tickTime = this.histogram('tick_duration', 'One tick of all rooms of a rate.');
    this.tickLateness = this.histogram('tick_lateness', 'How late a tick began.');
    collectDefaultMetrics({
      register: this.registry,
      eventLoopMonitoringPrecision: EVENT_LOOP_SAMPLE_MS,
    });
    this.total('sent_bytes', 'Patches and messages, with their WebSocket framing.');
    this.total('inputs', 'Changes of buttons received.');
    this.total('late_inputs', 'Inputs that came after the tick they were stamped with.');
    for (const counter of [this.joins, this.redirects, this.reconnections, this.reopenings]) {
      for (const { name } of games) counter.inc({ game: name }, 0);
    }
    for (const outcome of ['stored', 'retried', 'refused', 'deferred'] satisfies WriteOutcome[]) {
      this.writes.inc({ outcome }, 0);
    }
    for (const { name: game } of games.filter(({ rated }) => rated)) {
      for (const histogram of [this.waits, this.gaps]) histogram.zero({ game });
    }
    for (const cause of DEPARTURES) this.closings.inc({ cause }, 0);
  }

  watch(readings: Readings): void {
    const { games } = this;
    const perGame = (name: string, help: string, count: (room: RoomMetadata) => number) =>
      new Gauge({
        ...this.describe(name, help),
        labelNames: ['game'],
        collect() {
          for (const game of games) this.set({ game: game.name }, 0);
          for (const room of readings.listings())
            this.inc({ game: room.name }, count(room.metadata));
        },
      });
    perGame('rooms', 'Open rooms.', () => 1);
    perGame('players', 'Seats taken, reserved or kept.', (room) => room.players);
    perGame('spectators', 'Members without a seat.', (room) => room.spectators);
    new Gauge({
      ...this.describe('queue_tickets', 'Tickets that wait for a match.'),
      labelNames: ['game'],
      collect() {
        this.reset();
        for (const game of games) this.set({ game: game.name }, 0);
        for (const game of readings.queue.waitingGames) this.inc({ game });
      },
    });
    this.gauge('queue_pairing', '1 while this process pairs.', () =>
      Number(readings.queue.isPairing),
    );
    this.gauge('scores_waiting', 'Results not in the database yet.', () =>
      readings.waitingScores(),
    );
    this.gauge('draining', '1 while shutting down.', () => Number(readings.isDraining()));
    const { overload, fleet } = readings;
    this.gauge('tick_share', 'The share of the time that ticks take.', () => overload.tickShare);
    this.gauge('overload', '1 while new rooms are refused, 2 while new players are.', () =>
      overload.takesPlayers ? Number(!overload.takesRooms) : 2,
    );
    if (!fleet) return;
    this.gauge('redis_up', '1 while Redis takes commands.', () => Number(fleet.hasRedis));
    this.gauge('fleet_processes', 'This one and those that answer.', () => fleet.processCount);
  }

  joined(game: string): void {
    this.joins.inc({ game });
  }

  redirected(game: string): void {
    this.redirects.inc({ game });
  }

  refused(reason: RefusalReason): void {
    this.refusals.inc({ reason });
  }

  reconnected(game: string): void {
    this.reconnections.inc({ game });
  }

  reopened(game: string): void {
    this.reopenings.inc({ game });
  }

  roomClosed(cause: Departure): void {
    this.closings.inc({ cause });
  }

  waited(game: string, seconds: number): void {
    this.waits.observe({ game }, seconds);
  }

  matched(game: string, gapPoints: number): void {
    this.gaps.observe({ game }, gapPoints);
  }

  bytesSent(count: number): void {
    this.totals.sent_bytes += count;
  }

  inputReceived(isLate: boolean): void {
    this.totals.inputs++;
    if (isLate) this.totals.late_inputs++;
  }

  scoreWritten(outcome: WriteOutcome): void {
    this.writes.inc({ outcome });
  }

  /** Once for all the rooms that tick together, so the cost does not grow with them. */
  ticked({ tickMs, busyMs, latenessMs }: TickReport): void {
    const labels = { hz: Math.round(1000 / tickMs) };
    this.tickTime.observe(labels, busyMs / 1000);
    this.tickLateness.observe(labels, latenessMs / 1000);
  }

  private describe(name: string, help: string) {
    return { name: `coinop_${name}`, help, registers: [this.registry] };
  }

  private gauge(name: string, help: string, read: () => number): void {
    new Gauge({
      ...this.describe(name, help),
      collect() {
        this.set(read());
      },
    });
  }

  private counter<Label extends string>(name: string, help: string, label: Label) {
    return new Counter({ ...this.describe(`${name}_total`, help), labelNames: [label] });
  }

  private histogram(name: string, help: string) {
    return new Histogram({
      ...this.describe(`${name}_seconds`, help),
      labelNames: ['hz'],
      buckets: tickBucketsInSeconds(this.games),
    });
  }

  private total(name: keyof Metrics['totals'], help: string): void {
    const { totals } = this;
    new Counter({
      ...this.describe(`${name}_total`, help),
      collect() {
        this.reset();
        this.inc(totals[name]);
      },
    });
  }
}
