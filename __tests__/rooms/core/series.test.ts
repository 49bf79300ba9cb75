// A series' flow and its host, in whole rooms of the Grand Prix.
import { withContents } from '../../../engine/game.ts';
import { Match } from '../../../engine/match.ts';
import { verifyReplay } from '../../../engine/replay/verify.ts';
import { shapeText } from '../../../games/car-race/circuit.ts';
import builtIn from '../../../games/grand-prix/game.ts';
import { grandPrixWire } from '../../../schema/grand-prix.ts';
import { CloseCode } from '../../../schema/messages.ts';
import { shortCircuit } from '../../support/grand-prix.ts';
import { pass, passUntil, useVirtualRooms } from '../../support/virtual-room.ts';

const arcade = useVirtualRooms();
const game = withContents(builtIn, 'track', {
  oval: shapeText(shortCircuit('oval')),
  ring: shapeText(shortCircuit('ring', 20)),
});
const SHORT = { track: 'oval', laps: 1 };
const PATCH_MS = 130;

const open = (isPrivate, options = SHORT) =>
  arcade().open(game, grandPrixWire, { isPrivate, options });
const reaches = (room, phase) => passUntil(() => room.state.phase === phase);
const drivers = ({ state }) =>
  [...state.cars.values()].filter(({ bot }) => !bot).map(({ name }) => name);
const table = ({ state }) => [...state.cupTable.values()].map(({ name, points }) => [name, points]);
const stranger = { isInvited: false };

async function ask(socket, request) {
  socket.say('host', typeof request === 'string' ? request : JSON.stringify(request));
  await pass(PATCH_MS);
}

async function raceOnce(room, host) {
  host.say('ready');
  await reaches(room, 'playing');
  await reaches(room, 'over');
  await pass(PATCH_MS);
}

describe('a public room', () => {
  test('starts within 15 s for someone alone, with six bots that are marked as such', async () => {
    const room = open(false);
    room.join('Ada', stranger);
    expect(await reaches(room, 'playing')).toBeLessThan(12_000);
    expect([room.state.cars.size, drivers(room), room.state.hosted]).toEqual([7, ['Ada'], false]);
    expect(room.metadata.bots).toBe(6);
  });

  test('is not held up by arrivals, leavers or someone who is away', async () => {
    const room = open(false);
    const ada = room.join('Ada');
    await pass(6000);
    const bo = room.join('Bo');
    ada.drop();
    await pass(2000);
    expect(room.state.phase).toBe('countdown');
    room.join('Cy');
    bo.leave();
    expect(await reaches(room, 'playing')).toBeLessThan(3200);
    expect(drivers(room)).toEqual(['Ada', 'Cy']);
    expect(room.state.cars.get('0')).toMatchObject({ away: true, shielded: true });
  });

  test('starts at once when everyone is ready, or every seat is taken', async () => {
    const [ready, full] = [open(false), open(false)];
    for (const socket of [ready.join('Ada'), ready.join('Bo')]) socket.say('ready');
    for (const name of 'ABCDEFG') full.join(name);
    await pass(PATCH_MS);
    expect([ready.state.phase, full.state.phase]).toEqual(['countdown', 'countdown']);
  });

  test('takes no stranger in mid-race; a friend watches, and races the next circuit', async () => {
    const room = open(false);
    const ada = room.join('Ada');
    await reaches(room, 'playing');
    expect([room.metadata.open, room.reserve(stranger)]).toEqual([false, { refused: 'full' }]);
    const bo = room.join('Bo');
    await pass(PATCH_MS);
    expect([drivers(room), room.state.entrants.size]).toEqual([['Ada'], 2]);

    await reaches(room, 'over');
    await pass(PATCH_MS);
    expect(ada.received('match_over')).toMatchObject([{ place: 7, saved: true }]);
    expect([bo.received('match_over'), bo.received('replay_saved')]).toEqual([
      [],
      [{ replayId: 'replay' }],
    ]);
    expect(room.metadata.open).toBe(true);
    room.join('Cy', stranger);
    expect(await reaches(room, 'playing')).toBeLessThan(14_500);
    expect([room.state.track, drivers(room)]).toEqual(['ring', ['Ada', 'Bo', 'Cy']]);
    expect(room.metadata.variant).toBe('oval/1/medium');

    await reaches(room, 'over');
    await reaches(room, 'countdown');
    expect([room.state.track, room.state.trackShape]).toEqual(['tsukuba', '']);
  });

  test('has no host', async () => {
    const ada = open(false).join('Ada');
    await ask(ada, { options: { laps: 9 } });
    expect(ada.received('host_refused')).toEqual([
      { message: 'Only the host of a private room can do that.' },
    ]);
  });

  test('scores someone who is away for 20 s as a leaver', async () => {
    const room = open(false, { track: 'tsukuba', laps: 1 });
    const [ada] = [room.join('Ada'), room.join('Bo')];
    await reaches(room, 'playing');
    ada.drop();
    await pass(19_000);
    expect(room.state.cars.get('0')).toMatchObject({ away: true, left: false });
    await pass(2000);
    expect(room.state.cars.get('0')).toMatchObject({ left: true, place: 7 });
  });
});

describe('a private room', () => {
  test('waits for its host, who alone chooses and starts', async () => {
    const room = open(true);
    const [ada, bo] = [room.join('Ada', stranger), room.join('Bo')];
    bo.say('ready');
    await ask(bo, { options: { laps: 9 } });
    await pass(30_000);
    expect(room.state).toMatchObject({ phase: 'waiting', host: ada.sessionId, laps: 1 });
    expect(room.state.entrants.get(bo.sessionId).ready).toBe(true);

    await ask(ada, { options: { track: ' NEON ', laps: '２', bots: 'none' } });
    ada.say('ready');
    await reaches(room, 'playing');
    expect(room.state).toMatchObject({ track: 'neon', laps: 2, bots: 'none' });
    expect(room.state.cars.size).toBe(2);
  });

  test.each([
    ['{', /^Send JSON with/],
    [{ lap: 2 }, /^Send JSON with/],
    [{ options: { laps: 11 } }, /"laps" must be one of/],
    [{ options: { lap: 2 } }, /^The options are: track, laps, bots/],
    [{ options: { laps: 2 }, cup: ['neon', 'moon'] }, /"track" must be one of: tsukuba, neon/],
    [{ cup: ['neon'], plays: false }, /from 2 to 10 matches/],
    [{ options: { laps: 2 }, remove: 'nobody' }, /^Nobody else here/],
  ])('refuses %j, says why, and changes nothing', async (request, reason) => {
    const room = open(true);
    const ada = room.join('Ada');
    await ask(ada, request);
    expect(ada.received('host_refused')).toEqual([{ message: expect.stringMatching(reason) }]);
    expect([room.state.laps, room.state.cupPlan, drivers(room)]).toEqual([1, '', ['Ada']]);
  });

  test('lets its host remove someone at any time, and change nothing else in mid-race', async () => {
    const room = open(true);
    const [ada, bo, cy] = ['Ada', 'Bo', 'Cy'].map((name) => room.join(name));
    await ask(ada, { remove: bo.sessionId });
    expect([bo.closed.code, drivers(room)]).toEqual([CloseCode.REMOVED, ['Ada', 'Cy']]);
    ada.say('ready');
    await reaches(room, 'playing');
    await ask(ada, { options: { laps: 5 } });
    await ask(ada, { remove: cy.sessionId });
    expect(ada.received('host_refused')).toHaveLength(1);
    expect([room.state.laps, room.state.cars.get('2').left]).toEqual([1, true]);
  });

  test('passes to the player who came first when its host goes, and never to a guest who watches', async () => {
    const room = open(true);
    const ada = room.join('Ada');
    room.join('Watcher', { spectate: true });
    const [bo, cy] = [room.join('Bo'), room.join('Cy')];
    const hostAfter = async (change) => (change(), await pass(PATCH_MS), room.state.host);
    expect(await hostAfter(() => ada.drop())).toBe(ada.sessionId);
    await pass(20_000);
    expect(room.state.host).toBe(bo.sessionId);
    expect(await hostAfter(() => bo.leave())).toBe(cy.sessionId);
    expect(await hostAfter(() => cy.leave())).toBe('');
    const di = room.join('Di');
    di.say('ready');
    await reaches(room, 'countdown');
  });

  test('may be run by a spectator who opened it, or by a host who gives the seat to a friend', async () => {
    const watched = open(true);
    const organiser = watched.join('Organiser', { ...stranger, spectate: true });
    watched.join('Ada');
    await raceOnce(watched, organiser);
    expect(drivers(watched)).toEqual(['Ada']);

    const room = open(true);
    const host = room.join('Host');
    await ask(host, { plays: false });
    const friends = [...'ABCDEFG'].map((name) => room.join(name));
    await ask(host, { plays: true });
    expect(host.received('host_refused')).toEqual([{ message: 'Every seat is taken.' }]);
    friends[0].leave();
    await ask(host, { plays: true });
    expect(drivers(room)).toEqual(['Host', ...'BCDEFG']);
  });

  test('does not start with nobody on the grid', async () => {
    const room = open(true);
    const host = room.join('Host');
    await ask(host, { plays: false, options: { bots: 'none' } });
    host.say('ready');
    await pass(5000);
    expect([room.state.phase, room.state.cars.size]).toEqual(['waiting', 0]);
  });
});

describe('a cup', () => {
  test('adds up points over its circuits, names a champion, and can be raced again', async () => {
    const room = open(true);
    const [host, ada] = [room.join('Host'), room.join('Ada', { playerId: 'ada' })];
    await ask(host, { cup: ['ring', 'oval'], plays: false });
    await raceOnce(room, host);
    expect(room.state).toMatchObject({ track: 'ring', upcoming: 'oval', cupPlayed: 1 });
    expect(table(room).map(([, points]) => points)).toEqual([10, 8, 6, 4, 3, 2, 1]);

    // The same player, on another connection and under another name.
    ada.leave();
    room.join('Ada 2', { playerId: 'ada' });
    await raceOnce(room, host);
    expect(room.state).toMatchObject({ track: 'oval', cupPlayed: 2, cupPlan: 'ring/oval' });
    const totals = new Map();
    for (const { standings } of arcade().stored) {
      for (const { name, place } of standings) {
        const who = name.replace(/^Ada$/, 'Ada 2');
        totals.set(who, (totals.get(who) ?? 0) + [10, 8, 6, 4, 3, 2, 1][place - 1]);
      }
    }
    expect(new Map(table(room))).toEqual(totals);
    expect(table(room)[0][1]).toBe(Math.max(...totals.values()));
    expect(totals.get('Ada 2')).toBe(2);
    for (const { replay, variant } of arcade().stored) {
      expect(verifyReplay(replay, [builtIn]).variant).toBe(variant);
    }

    host.say('ready');
    await reaches(room, 'countdown');
    expect([room.state.track, room.state.cupPlayed, table(room)]).toEqual(['ring', 0, []]);
  });

  test('outlasts a change of laps, of host and of process, and ends with a choice of one circuit', async () => {
    const room = open(true);
    const [ada, bo] = [room.join('Ada'), room.join('Bo')];
    await ask(ada, { cup: ['oval', 'ring', 'neon'] });
    await raceOnce(room, ada);
    await ask(ada, { options: { laps: 2 } });
    ada.leave();
    bo.say('ready');
    await reaches(room, 'playing');
    expect(room.state).toMatchObject({ track: 'ring', laps: 2, cupPlayed: 1, host: bo.sessionId });

    const restored = Match.restore(game, room.core.match.save());
    while (restored.flow.phase !== 'over') restored.step();
    await reaches(room, 'over');
    expect(restored.flow.state).toEqual(room.core.match.flow.state);
    expect(restored.flow.state.cup.played).toBe(2);

    await ask(bo, { options: { track: 'coral' } });
    expect([room.state.phase, room.state.track, room.state.cupPlan, table(room)]).toEqual([
      'waiting',
      'coral',
      '',
      [],
    ]);
  });
});
