import type { Player } from '../player.ts';
import type { MatchResult } from '../result.ts';
import type { Flow, FlowHost } from './flow.ts';

/** The world never stops. Sitting down starts a run, and the end of a run frees its seat. */
export class DropIn implements Flow {
  readonly state = null;
  readonly phase = 'playing';
  readonly lonePlayer = undefined;

  constructor(private readonly match: FlowHost) {}

  get isInPlay(): boolean {
    return this.match.players.some(Boolean);
  }

  get botCount(): number {
    const { game, live } = this.match;
    return game.countNpcs?.(live.simulation.world) ?? 0;
  }

  onSit(seat: number, player: Player): void {
    this.match.live.join(seat, player);
    this.match.collectResults();
  }

  onStand(seat: number): void {
    this.match.apply({ type: 'leave', seat });
  }

  onResult({ standings }: MatchResult): void {
    for (const { seat } of standings) this.match.players[seat] = null;
  }

  step(): void {
    this.match.advance();
  }
}
