import { ticksIn } from '../../engine/game.ts';
import type { Match } from '../../engine/match.ts';
import { SPARSE_PATCH_MS } from '../../schema/socket-flags.ts';
import type { StateWriter } from '../../schema/wire.ts';
import type { Members } from './members.ts';

/** Which ticks have a patch: the game says, but a lone client that predicts is spared most. */
export class PatchRate {
  private readonly ticksPerSparsePatch: number;
  private lateInputsAnswered = 0;

  constructor(
    private readonly match: Match,
    private readonly members: Members,
    private readonly writer: StateWriter<unknown>,
  ) {
    const { ticksPerPatch } = match.game;
    const patches = Math.floor(ticksIn(match.game, SPARSE_PATCH_MS / 1000) / ticksPerPatch);
    this.ticksPerSparsePatch = Math.max(1, patches) * ticksPerPatch;
  }

  /** From now, at least 1. */
  get ticksUntilDue(): number {
    const { tick, game } = this.match;
    const gap = this.isAllForeseen ? this.ticksPerSparsePatch : game.ticksPerPatch;
    return gap - (tick % gap);
  }

  isDueOn(tick: number): boolean {
    if (tick % this.match.game.ticksPerPatch !== 0) return false;
    return tick % this.ticksPerSparsePatch === 0 || !this.isAllForeseen;
  }

  noteSent(): void {
    this.lateInputsAnswered = this.loneMember?.lateInputs ?? 0;
  }

  /** A late input makes its client's prediction wrong. */
  private get isAllForeseen(): boolean {
    const { loneMember: member, match, writer } = this;
    if (!member?.hasSeat || !member.link?.peer.isSparse) return false;
    const isForeseeable = match.flow.phase === 'waiting' || writer.isForeseeableAlone === true;
    return isForeseeable && member.lateInputs === this.lateInputsAnswered;
  }

  private get loneMember() {
    const { all } = this.members;
    return all.size === 1 ? all.values().next().value : undefined;
  }
}
