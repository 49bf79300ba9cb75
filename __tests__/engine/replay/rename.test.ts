import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { GAMES } from '../../../cli/games.ts';
import { renameInReplay } from '../../../engine/replay/rename.ts';
import { openReplay, verifyReplay } from '../../../engine/replay/verify.ts';
import carRace from '../../../games/car-race/game.ts';
import { servedReplay } from '../../../server/http/served-replay.ts';
import { recordedRace } from '../../support/replays.ts';
import { ROOT } from '../../support/server.ts';

const FOLDER = join(ROOT, '__tests__/fixtures/replays');

test.each(readdirSync(FOLDER).filter((name) => name.endsWith('.coinop')))(
  '%s verifies with every name changed, and changing them back gives the same bytes',
  (name) => {
    const file = new Uint8Array(readFileSync(join(FOLDER, name)));
    const { game } = openReplay(file, GAMES);
    const renamed = renameInReplay(file, game, (name) => `${name}様`);
    const [before, after] = [file, renamed].map((each) => verifyReplay(each, GAMES));
    expect(after.stateHash).toBe(before.stateHash);
    expect(after.standings).toEqual(
      before.standings.map((each) => ({ ...each, name: `${each.name}様` })),
    );
    expect(renameInReplay(renamed, game, (name) => name.slice(0, -1))).toEqual(file);
  },
);

/** The run of a player who meets one rival who was there, and one who comes and changes name. */
function runAmong(ownName, earlierName, laterNames) {
  const room = recordedRace();
  const sit = (playerId, name) =>
    room.match.sit({ sessionId: playerId, playerId, name, isRanked: true });
  sit('earlier', earlierName);
  sit('own', ownName);
  room.drive(10);
  sit('later', laterNames[0]);
  for (const name of laterNames.slice(1)) room.match.rename('later', name);
  room.drive(10);
  room.match.stand('own');
  return room.match.results[0];
}

function serve({ replay: file, appearances }, currentNames, hidden = []) {
  const names = appearances.map(({ seat, name, playerId }) => {
    return { seat, recorded: name, current: currentNames[playerId] ?? name };
  });
  return Buffer.from(servedReplay({ game: carRace.name, file, names }, GAMES, new Set(hidden)));
}

test('each name that a rival had in a run goes, wherever it is in the file', () => {
  const run = runAmong('Ada', 'RudeA', ['RudeB', 'RudeC']);
  const served = serve(run, { earlier: 'One', later: 'Two' });
  expect(Buffer.from(run.replay).toString().match(/Rude./g).sort()).toEqual([
    'RudeA',
    'RudeA',
    'RudeB',
    'RudeC',
  ]);
  expect(served.includes('Rude')).toBe(false);
  expect(verifyReplay(served, GAMES).standings[0].name).toBe('Ada');
});

test('of two players with one name, only the one that is meant changes', () => {
  const served = serve(runAmong('Ada', 'Ada', ['Bo']), { earlier: 'Gone' });
  const { claim, start } = openReplay(served, [carRace]);
  expect(claim.standings[0].name).toBe('Ada');
  expect(JSON.stringify(start)).not.toContain('Ada');
});

test('a player who is named after the circuit takes nothing else with them', () => {
  const served = serve(runAmong('Ada', 'tsukuba', ['Bo']), { earlier: 'Gone' });
  expect(verifyReplay(served, GAMES).options).toEqual({ track: 'tsukuba' });
});

test('a hidden name goes where it is anonymous, and stays where it is a player’s', () => {
  const run = runAmong('Nasty"', 'Nasty"', ['Bo']);
  const appearances = run.appearances.filter(({ playerId }) => playerId === 'own');
  const { claim, start } = openReplay(serve({ ...run, appearances }, {}, ['Nasty"']), [carRace]);
  expect(claim.standings[0].name).toBe('Nasty"');
  expect(JSON.stringify(start)).not.toContain('Nasty');
});
