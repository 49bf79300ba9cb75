import spacewar from '../games/spacewar/game.ts';
import { randomInt } from 'node:crypto';
import { BOT_THINKS_EVERY_TICKS, spacewarBotButtons } from '../games/spacewar/bot.ts';
import { type Side, SIDES } from '../games/spacewar/constants.ts';
import { bySide, createMatch, stepMatch } from '../games/spacewar/match.ts';
import {
  createSpacewarState,
  type ShipState,
  shipState,
  type SpacewarState,
  writeMatch,
} from '../schema/spacewar.ts';
import { DuelRoom } from './base/DuelRoom.ts';

export class SpacewarRoom extends DuelRoom<Side, SpacewarState> {
  static readonly game = spacewar;
  override state = createSpacewarState();
  private match = createMatch();
  private readonly botLuck = { seed: randomInt(2 ** 32) };

  constructor() {
    super(SIDES);
  }

  protected override resetMatch(): void {
    this.match = createMatch();
  }

  protected override stepMatch(): Side | undefined {
    const buttons = bySide((side) => this.buttonsOf(side));
    return stepMatch(this.match, buttons);
  }

  protected override botButtons(side: Side): number {
    const { match } = this;
    if (match.tick % BOT_THINKS_EVERY_TICKS !== 0) return match.ships[side].buttons;
    return spacewarBotButtons(match, side, this.botLuck);
  }

  protected override publishMatch(): void {
    writeMatch(this.state, this.match);
  }

  protected override duellist(side: Side): ShipState {
    return shipState(this.state, side);
  }
}
