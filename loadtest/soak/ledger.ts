import { join } from 'node:path';
import Libsql from 'libsql';
import type { RunResult } from '../../schema/messages.ts';
import type { Player } from '../bots/seat.ts';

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

  /** Reads the file itself, so as not to take the server's word. Each row answers for one run. */
  audit(dataFolder: string): { stored: number; missing: number } {
    const database = new Libsql(join(dataFolder, 'coinop.sqlite'));
    const query = database.prepare("select score || ' ' || name from runs");
    const rows = query.pluck().all() as string[];
    database.close();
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
