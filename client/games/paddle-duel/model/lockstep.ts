import { copyMatch, stepMatch } from '../../../../games/paddle-duel/match.ts';
import { itemAt } from '../../../../engine/item-at.ts';
import {
  fromControls,
  type MatchSnapshot,
  type StampedControls,
} from '../../../../schema/paddle-duel.ts';

/** The match on each tick from a snapshot on, worked out from the controls heard of so far. */
export class Lockstep {
  /** One for each tick, with no gaps. */
  private readonly history: MatchSnapshot[];
  private readonly changes = new Map<number, number>();

  constructor(start: MatchSnapshot) {
    this.history = [start];
  }

  get firstTick(): number {
    return itemAt(this.history, 0).tick;
  }

  /** If their tick has been worked out already, it and those after it will be again. */
  add({ tick, controls }: StampedControls): void {
    if (tick <= this.firstTick) return;
    this.changes.set(tick, controls);
    this.history.splice(tick - this.firstTick);
  }

  /** Not a copy. A tick that is no longer kept gives the first that is. */
  after(tick: number): MatchSnapshot {
    const index = Math.max(0, tick - this.firstTick);
    while (this.history.length <= index) this.advance();
    return itemAt(this.history, index);
  }

  forgetBefore(tick: number): void {
    this.history.splice(0, this.after(tick).tick - this.firstTick);
    for (const stamp of this.changes.keys()) if (stamp <= tick) this.changes.delete(stamp);
  }

  private advance(): void {
    const last = itemAt(this.history, this.history.length - 1);
    const tick = last.tick + 1;
    const controls = this.changes.get(tick) ?? last.controls;
    const buttons = fromControls(controls);
    const match = copyMatch(last.match);
    if (buttons) stepMatch(match, buttons);
    this.history.push({ tick, controls, match });
  }
}
