import { Encoder, Reflection } from '@colyseus/schema';
import spacewar from '../../games/spacewar/game.ts';
import { Button } from '../../engine/buttons.ts';
import { wrapAngle } from '../../engine/maths.ts';
import { SIDES } from '../../games/spacewar/constants.ts';
import { bySide, createMatch, moveMatch, stepMatch } from '../../games/spacewar/match.ts';
import { createSpacewarState, readMatch, writeMatch } from '../../schema/spacewar.ts';

const { ticksPerPatch } = spacewar;
const SECONDS = 30;
/** Two bytes of WebSocket header and one of Colyseus's. */
const FRAME_BYTES = 3;
const CLOCK_ANSWER_BYTES_PER_SECOND = 40;

/** Both hold thrust and fire, never stop turning, and change direction six times a second. */
const heavyFire = (tick) =>
  bySide(() => Button.UP | Button.FIRE | (tick % 20 < 12 ? Button.LEFT : Button.RIGHT));

/** Plays, and shows `onPatch` each patch with the state of a client that has decoded it. */
function stream(step, onPatch) {
  const [state, match] = [createSpacewarState(), createMatch()];
  const encoder = new Encoder(state);
  const decoder = Reflection.decode(Reflection.encode(encoder));
  decoder.decode(encoder.encodeAll());
  encoder.discardChanges();
  for (let tick = 1; tick <= SECONDS * 60; tick++) {
    step(match, heavyFire(tick));
    if (tick % ticksPerPatch !== 0) continue;
    state.tick = 1000 + tick;
    writeMatch(state, match);
    const patch = encoder.encode();
    const changes = decoder.decode(patch);
    encoder.discardChanges();
    onPatch({ bytes: patch.length, changes, seen: decoder.state, match });
  }
}

test('a client reads the match that the server wrote, round after round', () => {
  const motion = ({ x, y, vx, vy }) => ({
    x: expect.closeTo(x, 1.7),
    y: expect.closeTo(y, 1.7),
    vx: expect.closeTo(vx, 3),
    vy: expect.closeTo(vy, 3),
  });
  const deaths = new Set();
  stream(stepMatch, ({ seen, match }) => {
    const read = readMatch(seen);
    deaths.add(read.deathAt);
    expect([read.tick, read.deathAt]).toEqual([match.tick, match.deathAt]);
    for (const side of SIDES) {
      const { angle, ...ship } = match.ships[side];
      const bullets = ship.bullets.map((bullet) => ({ ...bullet, ...motion(bullet) }));
      expect(read.ships[side]).toMatchObject({ ...ship, ...motion(ship), bullets });
      expect(wrapAngle(read.ships[side].angle - angle)).toBeCloseTo(0, 3);
    }
  });
  expect(deaths.size).toBeGreaterThan(2);
});

test('endless heavy fire syncs each bullet once, within 1,000 bytes a second', () => {
  let [bytes, shots] = [0, 0];
  stream(moveMatch, (patch) => {
    bytes += patch.bytes + FRAME_BYTES;
    const ofBullets = patch.changes.filter(({ ref }) => 'firedAt' in ref);
    const fired = ofBullets.filter(({ field, value }) => field === 'firedAt' && value > 0);
    const inFlight = ofBullets.filter(({ field }) => field !== 'firedAt');
    expect(inFlight.filter(({ ref }) => !fired.some((shot) => shot.ref === ref))).toEqual([]);
    shots += fired.length;
  });
  expect(shots).toBe(2 * 10 * SECONDS);
  expect(bytes / SECONDS + CLOCK_ANSWER_BYTES_PER_SECOND).toBeLessThanOrEqual(1000);
});
