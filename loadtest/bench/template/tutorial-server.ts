// A baseline: the template's game, hosted as the Colyseus tutorials would. The engine's match gives
// it the same countdowns and rounds, and records nothing.
import { type Client, Room } from '@colyseus/core';
import { itemAt } from '../../../engine/item-at.ts';
import { Match } from '../../../engine/match.ts';
import { decodeInput } from '../../../schema/input.ts';
import { serveStock } from '../stock-server.ts';
import { loadTemplateGame } from './game.ts';
import { Disc, RingState } from './tutorial-state.ts';

const game = await loadTemplateGame();

class TutorialRoom extends Room {
  override maxClients = game.seats.max;
  override state = new RingState();
  override patchRate = 0;
  private readonly match = new Match(game, 1);
  private readonly discs = Array.from({ length: game.seats.max }, () => new Disc());

  override onCreate(): void {
    this.discs.forEach((disc, seat) => this.state.discs.set(String(seat), disc));
    this.onMessage('input', ({ sessionId }, bytes: Uint8Array) => {
      this.match.input(sessionId, decodeInput(bytes, game.input.bytes).input);
    });
    this.setSimulationInterval(() => this.update(), game.tickMs);
  }

  override onJoin({ sessionId }: Client, { name }: { name: string }): void {
    this.match.sit({ sessionId, name, isRanked: false });
  }

  override onLeave({ sessionId }: Client): void {
    this.match.stand(sessionId);
  }

  private update(): void {
    const { match, state, discs } = this;
    match.step();
    state.tick = match.tick;
    state.phase = match.flow.phase;
    state.radius = match.world.radius;
    match.world.discs.forEach((disc, seat) => Object.assign(itemAt(discs, seat), disc));
    this.broadcastPatch();
  }
}

await serveStock(game.name, TutorialRoom);
