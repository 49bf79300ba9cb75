// A visit's world without a browser or a server. Tests answer each join themselves.
import { onSavedResult } from '../../../client/games/car-race/saved-result.ts';
import { Mailbox } from '../../../client/net/mailbox.ts';
import { Signal } from '../../../client/net/signal.ts';
import { Visit } from '../../../client/shell/visit/visit.ts';
import { CloseCode } from '../../../schema/messages.ts';

export const RACE = { game: { name: 'race' }, onSavedResult };
export const DUEL = { game: { name: 'duel' } };

/** Lets that much virtual time pass, and every promise settle. */
export const pass = (ms = 0) => jest.advanceTimersByTimeAsync(ms);

class FakeSession {
  state = { tick: 0, phase: undefined };
  status = { kind: 'connected' };
  redirected = false;
  spectating = false;
  sessionId = 'own';
  resumeToken = 'token';
  hasLeft = false;
  private readonly mailbox = new Mailbox();
  private readonly statuses = new Signal();
  onStatus = this.statuses.on;
  onMessage = (type, listener) => this.mailbox.on(type, listener);

  async say(type, message?) {
    this.mailbox.deliver(type, message);
    await pass();
  }

  async become(status) {
    this.status = status;
    this.statuses.emit(status);
    await pass();
  }

  close(code, more = {}) {
    return this.become({ kind: 'closed', code, ...more });
  }

  leave() {
    this.hasLeft = true;
    this.status = { kind: 'closed', code: CloseCode.LEFT };
    this.statuses.emit(this.status);
  }
}

export class FakeWorld {
  /** What the server knows of each code. Any other is unknown. */
  rooms = {};
  stored = 'none';
  canLoad = true;
  keptSeat = undefined;
  /** The joins that have no answer yet. */
  readonly joins = [];
  readonly shown = [];
  readonly visit = new AbortController();
  private readonly told = [];

  constructor(settings = {}) {
    Object.assign(this, settings);
  }

  async start(start = {}) {
    const server = {
      load: async () => (this.canLoad ? () => {} : undefined),
      connect: (destination, spectate) =>
        new Promise((answer) => this.joins.push({ destination, spectate, answer })),
      findRoom: async (code) => (code in this.rooms ? this.rooms[code] : 'unknown_room'),
      publicRooms: async (game) => Object.values(this.rooms).filter((room) => room.game === game),
      storedResult: async () => this.stored,
    };
    const page = {
      show: (screen, entry, signal) => this.shown.push({ ...screen, entry, signal }),
      notify: (notice, _entry, signal) => this.told.push({ ...notice, signal }),
    };
    const seat = { get: () => this.keptSeat, set: (kept) => (this.keptSeat = kept) };
    const visit = new Visit({ server, page, seat }, [RACE, DUEL], RACE, this.visit.signal);
    void visit.start({ isPrivate: false, spectate: false, chosen: true, ...start });
    await pass();
    return this;
  }

  /** Fails unless there is exactly one. */
  get screen() {
    const live = this.shown.filter(({ signal }) => !signal.aborted);
    expect(live).toHaveLength(1);
    return live[0];
  }

  get notices() {
    return this.told.filter(({ signal }) => !signal.aborted);
  }

  /** The one join that waits for its answer. */
  get join() {
    expect(this.joins).toHaveLength(1);
    return this.joins[0];
  }

  async admit(roomId, more = {}) {
    const { spectate: spectating, answer } = this.joins.shift();
    const session = Object.assign(new FakeSession(), { game: RACE.game, roomId, spectating }, more);
    answer(session);
    await pass();
    return session;
  }

  async refuse(problem) {
    this.joins.shift().answer(problem);
    await pass();
  }

  async press(action) {
    action();
    await pass();
  }

  /** The results that this screen or notice is given, from now on. */
  resultsOn({ watchResult, signal }) {
    const results = [];
    watchResult(signal, (result) => results.push(result));
    return results;
  }
}
