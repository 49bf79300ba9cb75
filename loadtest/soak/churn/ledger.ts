import type { RunResult } from '../../../schema/car-race.ts';
import type { Player } from '../../bots/seat.ts';
import { storedRuns } from '../stored-runs.ts';

/** The runs that players were told are stored. */
export class Ledger {
  readonly told: string[] = [];

  /** Plays as `player` does, and writes down what it is told. Names must be unique. */
  witness(player: Player, name: string): Player {
    const note = ({ saved, score }: RunResult) => saved && this.told.push(`${score} ${name}`);
    return {
      State: player.State,
      play(seat) {
        seat.room.onMessage('run_over', note);
        seat.room.onMessage('run_saved', note);
        player.play(seat);
      },
    };
  }

  /** Each row answers for one run. */
  audit(dataFolder: string): { stored: number; missing: number } {
    const rows = storedRuns(dataFolder).map(({ score, name }) => `${score} ${name}`);
    const unclaimed = new Map<string, number>();
    for (const run of rows) unclaimed.set(run, (unclaimed.get(run) ?? 0) + 1);
    const missing = this.told.filter((run) => {
      const count = unclaimed.get(run) ?? 0;
      unclaimed.set(run, count - 1);
      return count <= 0;
    });
    return { stored: rows.length, missing: missing.length };
  }
}
