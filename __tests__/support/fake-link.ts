import { TickClock } from '../../client/net/tick-clock.ts';
import { random } from '../../engine/random.ts';

const PROBE_CHECK_MS = 100;

/** A real clock on made-up time, with a seeded network and a server that only counts ticks. */
export class FakeLink {
  /** The client's time. */
  nowMs = 5000;
  /** The server's, in ticks. */
  serverTick = 1000;
  outMs = 75;
  backMs = 75;
  /** Either way, in each direction. */
  jitterMs = 10;
  /** The server's milliseconds in one of the client's. 0 is a stall, in which it reads nothing. */
  serverRate = 1;
  /** Whether answers report late inputs. */
  isLate = false;
  probes = 0;
  seed = 1;
  onServerTick = (tick: number) => this.toClient(() => this.clock.hear(tick));
  readonly clock: TickClock;
  private readonly out = [];
  private readonly back = [];

  constructor(
    readonly tickMs: number,
    settings: Partial<FakeLink> = {},
  ) {
    Object.assign(this, settings);
    this.clock = new TickClock(tickMs, () => this.nowMs);
    this.clock.hear(this.serverTick);
  }

  toServer(arrive: () => void) {
    this.out.push({ dueMs: this.dueAfter(this.outMs), arrive });
  }

  toClient(arrive: () => void) {
    this.back.push({ dueMs: this.dueAfter(this.backMs), arrive });
  }

  /** Lets time pass, and calls `each` after every millisecond. */
  run(durationMs: number, each = () => {}) {
    for (let passed = 0; passed < durationMs; passed++) {
      this.nowMs++;
      const before = Math.floor(this.serverTick);
      this.serverTick += this.serverRate / this.tickMs;
      if (Math.floor(this.serverTick) > before) this.onServerTick(before + 1);
      if (this.serverRate > 0) this.deliver(this.out);
      this.deliver(this.back);
      if (this.nowMs % PROBE_CHECK_MS === 0 && this.clock.startProbe()) this.probe();
      each();
    }
  }

  private probe() {
    this.probes++;
    this.toServer(() => {
      const { serverTick, isLate } = this;
      this.toClient(() => this.clock.answer(serverTick, isLate));
    });
  }

  private dueAfter(delayMs: number) {
    return this.nowMs + delayMs + this.jitterMs * (2 * random(this) - 1);
  }

  private deliver(lane) {
    while (lane[0]?.dueMs <= this.nowMs) lane.shift().arrive();
  }
}
