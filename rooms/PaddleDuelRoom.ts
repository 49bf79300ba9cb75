import paddleDuel from '../games/paddle-duel/game.ts';
import { randomInt } from 'node:crypto';
import { PaddleBot } from '../games/paddle-duel/bot.ts';
import { checksumOf } from '../games/paddle-duel/checksum.ts';
import { createMatch, type Side, SIDES, stepMatch, winnerOf } from '../games/paddle-duel/match.ts';
import { DuellistState } from '../schema/duel.ts';
import {
  encodeControls,
  MATCH_HELD,
  type MatchSnapshot,
  type PaddleDuelMessages,
  PaddleDuelState,
  toControls,
} from '../schema/paddle-duel.ts';
import { DuelRoom } from './base/DuelRoom.ts';
import type { Member } from './base/member.ts';

const newSeed = () => randomInt(2 ** 32);

/** Sends what was pressed, and leaves each client to work out the match from that. */
export class PaddleDuelRoom extends DuelRoom<Side, PaddleDuelState, PaddleDuelMessages> {
  static readonly game = paddleDuel;
  override state = new PaddleDuelState();
  private readonly duellists = { left: new DuellistState(), right: new DuellistState() };
  private readonly bot = new PaddleBot(newSeed());
  private match = createMatch(newSeed());
  private controls = MATCH_HELD;

  constructor() {
    super(SIDES);
    for (const side of SIDES) this.state.players.set(side, this.duellists[side]);
  }

  /**
   * Controls go out as they are applied, not as they arrive. So a bot's buttons, a pause and the
   * release of a dropped player's keys all reach clients in one way, and at most once a tick.
   */
  protected override step(): void {
    const before = this.controls;
    this.controls = MATCH_HELD;
    super.step();
    const { tick, controls } = this;
    if (controls !== before) this.tellAll('in', encodeControls({ tick, controls }));
  }

  protected override stepMatch(): Side | undefined {
    const buttons = { left: this.buttonsOf('left'), right: this.buttonsOf('right') };
    this.controls = toControls(buttons);
    stepMatch(this.match, buttons);
    if (SIDES.some((side) => this.match[side].score !== this.duellists[side].score)) {
      this.patchSoon();
    }
    return winnerOf(this.match);
  }

  protected override resetMatch(): void {
    this.match = createMatch(newSeed());
    this.tellAll('snapshot', this.snapshot());
  }

  protected override onResync(member: Member): void {
    this.tell(member, 'snapshot', this.snapshot());
  }

  protected override botButtons(side: Side): number {
    return this.bot.buttons(this.match, side);
  }

  protected override publishMatch(): void {
    for (const side of SIDES) this.duellists[side].score = this.match[side].score;
    this.state.checksum = checksumOf(this.match);
  }

  protected override duellist(side: Side): DuellistState {
    return this.duellists[side];
  }

  private snapshot(): MatchSnapshot {
    return { tick: this.tick, controls: this.controls, match: this.match };
  }
}
