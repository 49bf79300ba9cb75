import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Match } from '../../engine/match.ts';
import { roundCorners } from '../../games/car-race/centre-line.ts';
import grandPrix from '../../games/grand-prix/game.ts';

/** A race of seven bots, as the lights go out. */
export function botRace(options, seed = 1, game = grandPrix) {
  const match = new Match(game, seed, options);
  match.flow.setHost('host');
  match.flow.start();
  while (match.tick < match.flow.state.startsAt) match.step();
  return match;
}

/** A circuit that a bot laps in about 8 s. `size` makes it a little longer. */
export function shortCircuit(id = 'oval', size = 0) {
  const [east, south] = [560 + size, 540];
  const corners = [
    [east, south, 36],
    [east, 460, 36],
    [450, 460, 36],
    [450, south, 36],
  ];
  return { id, name: `The ${id}`, width: 24, centre: roundCorners([515, south], corners) };
}

export function writeCircuit(folder, circuit, fileName = `${circuit.id}.json`) {
  const path = join(folder, fileName);
  writeFileSync(path, typeof circuit === 'string' ? circuit : JSON.stringify(circuit, null, 2));
  return path;
}
