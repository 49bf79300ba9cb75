import type { InputQueue } from '../../engine/input-queue.ts';
import type { Bodies, Gaps } from './bodies.ts';

export interface StepRules<World> {
  copy(world: World): World;
  /** Simulates `tick` in place, with the player holding `input` and others what they last held. */
  step(world: World, tick: number, input: number): void;
}

/** The server's world after a tick. */
export interface Snapshot<World> {
  tick: number;
  world: World;
}

/** What follows from one snapshot and the player's inputs. Each tick is simulated once. */
export class Timeline<World, Field extends string> {
  /** Item n is the world n ticks after the snapshot, with the way back to the one before. */
  private readonly steps: { world: World; back: Gaps<Field> }[];

  constructor(
    private readonly rules: StepRules<World>,
    private readonly bodies: Bodies<World, Field>,
    readonly start: Snapshot<World>,
    private readonly inputs: InputQueue,
  ) {
    this.steps = [{ world: start.world, back: new Map() }];
  }

  /** A copy of the world at the end of the tick under way, with its bodies where they are now. */
  at(tick: number): World {
    const index = Math.max(0, Math.ceil(tick) - this.start.tick);
    const { world, back } = this.stepTo(index);
    return this.bodies.shift(this.rules.copy(world), back, Math.ceil(tick) - tick);
  }

  private stepTo(index: number): { world: World; back: Gaps<Field> } {
    const known = this.steps[index];
    if (known) return known;
    const before = this.stepTo(index - 1).world;
    const world = this.rules.copy(before);
    const tick = this.start.tick + index;
    this.rules.step(world, tick, this.inputs.take(tick));
    return (this.steps[index] = { world, back: this.bodies.gaps(world, before) });
  }
}
