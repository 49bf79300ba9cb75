import moveTest from '../games/move-test/game.ts';
import { createWalker, stepWalker, type Walker } from '../games/move-test/walker.ts';
import { MoveTestState, WalkerState } from '../schema/move-test.ts';
import { GameRoom } from './base/GameRoom.ts';
import type { Member } from './base/member.ts';

export class MoveTestRoom extends GameRoom<MoveTestState> {
  static readonly game = moveTest;
  override state = new MoveTestState();
  private readonly walkers = new Map<Member, Walker>();

  protected override onSit(member: Member): void {
    this.walkers.set(member, createWalker());
    this.state.walkers.set(member.sessionId, new WalkerState());
  }

  protected override onStand(member: Member): void {
    this.walkers.delete(member);
    this.state.walkers.delete(member.sessionId);
  }

  protected override step(): void {
    for (const [member, walker] of this.walkers) stepWalker(walker, member.buttons);
  }

  protected override publish(): void {
    for (const [{ sessionId, name, buttons }, walker] of this.walkers) {
      this.state.walkers.get(sessionId)?.assign({ ...walker, name, buttons });
    }
  }
}
