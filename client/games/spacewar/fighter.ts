import { Button } from '../../../engine/buttons.ts';
import { modulo } from '../../../engine/maths.ts';
import {
  FIELD_UNITS,
  RELOAD_TICKS,
  type Side,
  THRUST_REPEAT_TICKS,
} from '../../../games/spacewar/constants.ts';
import game from '../../../games/spacewar/game.ts';
import { lastFiredAt } from '../../../games/spacewar/ship.ts';
import type { FlatStage } from '../../stage/flat.ts';
import { h, setText } from '../../ui/dom.ts';
import { prefersReducedMotion } from '../../ui/motion.ts';
import { COLOURS } from './looks.ts';
import { addExplosion } from './scene/explosion.ts';
import { addLasers } from './scene/lasers.ts';
import { addShip } from './scene/ship.ts';
import { shipSounds } from './sounds.ts';
import type { ViewFrame } from './view.ts';

/** A tap on thrust leaves a flame for this long. */
const FLAME_SECONDS = 0.15;
const TAG_AWAY_UNITS = 47;
const TAG_MARGIN_UNITS = 10;

/** All that is seen and heard of one side. Returns what shows a frame; no name hides the ship. */
export function addFighter(stage: FlatStage, side: Side, isOwn: boolean, signal: AbortSignal) {
  const showLasers = addLasers(stage, COLOURS[side]);
  const showShip = addShip(stage, side, isOwn);
  const showExplosion = addExplosion(stage, side);
  const sounds = shipSounds(isOwn, signal);
  const tag = h('bdi', { class: isOwn ? 'name-tag own' : 'name-tag', 'aria-hidden': 'true' });

  let flame = 0;
  let wasDead = true;
  let heardShotAt = Infinity;
  // Counted here, because news of a death comes late and the match stops on the last one.
  let ticksDead = Infinity;

  return ({ match, roundTick, isMoving }: ViewFrame, name: string, seconds: number): void => {
    const ship = match.ships[side];
    const isShown = !ship.dead && name !== '';

    const isThrusting = isMoving && isShown && (ship.buttons & Button.UP) !== 0;
    const sinceKick = modulo(roundTick - ship.thrustBeat + 1, THRUST_REPEAT_TICKS);
    const pulse = prefersReducedMotion() ? 0.8 : 1 - (0.4 * sinceKick) / THRUST_REPEAT_TICKS;
    flame = isThrusting ? pulse : Math.max(0, flame - seconds / FLAME_SECONDS);
    showShip(isShown ? ship : undefined, flame);
    sounds.thrust(flame);

    // A correction can move a shot by a tick or two, and it is still the same shot.
    const shotAt = lastFiredAt(ship);
    if (shotAt > heardShotAt + RELOAD_TICKS / 2) sounds.shot();
    heardShotAt = shotAt;
    showLasers(ship.bullets, roundTick);

    ticksDead = ship.dead ? ticksDead + (seconds * 1000) / game.tickMs : Infinity;
    if (ship.dead && !wasDead) {
      ticksDead = 0;
      sounds.explosion();
    }
    wasDead = ship.dead;
    showExplosion(ship, ticksDead);

    const y = modulo(ship.y, FIELD_UNITS);
    const fitsAbove = y > TAG_AWAY_UNITS + TAG_MARGIN_UNITS;
    tag.hidden = !isShown;
    setText(tag, name);
    stage.pin(tag, modulo(ship.x, FIELD_UNITS), y + (fitsAbove ? -1 : 1) * TAG_AWAY_UNITS);
  };
}
