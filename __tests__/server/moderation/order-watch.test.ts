import carRace from '../../../games/car-race/game.ts';
import { carRaceWire } from '../../../schema/car-race.ts';
import { OrderWatch } from '../../../server/moderation/order-watch.ts';
import { Rules } from '../../../server/moderation/rules.ts';
import { pass, useVirtualRooms } from '../../support/virtual-room.ts';

const arcade = useVirtualRooms();
const TAKES_EFFECT_MS = 2000;

/** A process with one race, and a database to which `give` adds an order, as another process would. */
async function watching() {
  const room = arcade().open(carRace, carRaceWire);
  const database = {
    isAway: false,
    orders: [],
    restrictions: { bans: [], lockedNames: [], hiddenNames: [] },
  };
  const rules = new Rules();
  const watch = new OrderWatch({
    rules,
    rooms: () => [room.core],
    async readNews(afterSeq = 0) {
      if (database.isAway) throw new Error('Away');
      return { orders: database.orders.slice(afterSeq), restrictions: database.restrictions };
    },
  });
  await watch.start();
  function give(order, restrictions = {}) {
    database.restrictions = { ...database.restrictions, ...restrictions };
    database.orders.push({
      ...order,
      seq: database.orders.length + 1,
      at: new Date().toISOString(),
    });
    return pass(TAKES_EFFECT_MS);
  }
  return { room, rules, watch, database, give };
}

const ban = (more) => ({ playerId: null, address: null, reason: 'Spam', until: null, ...more });
const inSeconds = (seconds) => new Date(Date.now() + seconds * 1000).toISOString();

test('a ban removes its player with the reason, even one who was let in just before it', async () => {
  const { room, rules, give } = await watching();
  const [rude, ada] = [
    room.join('Rude', { playerId: 'rude' }),
    room.join('Ada', { playerId: 'ada' }),
  ];
  const until = inSeconds(60);
  await give({ kind: 'restrict' }, { bans: [ban({ playerId: 'rude', until })] });
  expect(rude.received('banned')).toEqual([{ reason: 'Spam', until }]);
  expect([rude.closed?.code, ada.closed]).toEqual([4403, undefined]);
  const late = room.join('Rude', { playerId: 'rude', spectate: true });
  await pass(TAKES_EFFECT_MS);
  expect(late.closed?.code).toBe(4403);

  await pass(55_000);
  expect(rules.keepingOut({ playerId: 'rude', address: 'elsewhere' })).toBeDefined();
  await pass(1000);
  expect(rules.keepingOut({ playerId: 'rude', address: 'elsewhere' })).toBeUndefined();
});

test('of two bans, the one that lasts longer is told', async () => {
  const { rules, give } = await watching();
  const bans = [
    ban({ playerId: 'rude', until: inSeconds(60) }),
    ban({ address: 'home', reason: 'Bots' }),
  ];
  await give({ kind: 'restrict' }, { bans });
  expect(rules.keepingOut({ playerId: 'rude', address: 'home' })).toEqual({
    reason: 'Bots',
    until: null,
  });
});

test('a kick keeps someone out for a minute, and spares the players at a guest’s address', async () => {
  const { room, rules, give } = await watching();
  const [guest, classmate] = [room.join('Guest'), room.join('Classmate')];
  await give({ kind: 'kickGuest', sessionId: guest.sessionId, address: 'home' });
  expect([guest.closed?.code, classmate.closed]).toEqual([4403, undefined]);
  expect(rules.keepingOut({ playerId: 'ada', address: 'home' })).toBeUndefined();
  await pass(57_000);
  expect(rules.keepingOut({ address: 'home' })).toBeDefined();
  await pass(1000);
  expect(rules.keepingOut({ address: 'home' })).toBeUndefined();
});

test('a rename and an announcement arrive once', async () => {
  const { room, give } = await watching();
  const rude = room.join('Rude', { playerId: 'rude', isNameFixed: true });
  await give({ kind: 'rename', playerId: 'rude', name: 'Polite' });
  expect(room.core.match.players.find(Boolean).name).toBe('Polite');
  await give({ kind: 'announce', text: 'Hello' });
  await pass(20_000);
  expect(rude.received('announcement')).toEqual([{ text: 'Hello' }]);
});

test('while the database is away the rules hold, and what was missed is followed afterwards', async () => {
  const { room, rules, watch, database, give } = await watching();
  await give({ kind: 'signOut', deviceIds: ['old phone'] });
  const rude = room.join('Rude', { playerId: 'rude' });
  database.isAway = true;
  await give({ kind: 'kick', playerId: 'rude' });
  expect([watch.isDatabaseAway, rules.isSignedOut('old phone'), rude.closed]).toEqual([
    true,
    true,
    undefined,
  ]);
  database.isAway = false;
  await pass(TAKES_EFFECT_MS);
  expect([watch.isDatabaseAway, rude.closed?.code]).toEqual([false, 4403]);
});
