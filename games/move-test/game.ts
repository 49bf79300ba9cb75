// The smallest game: its declared state gives it a wire and prediction.
import {
  Button,
  defineGame,
  dropIn,
  itemAt,
  pad,
  perSeat,
  text,
  whole,
} from '../../engine/index.ts';
import { walkerBotButtons } from './bot.ts';
import { createWalker, GRID_STEPS, stepWalker, type Walker } from './walker.ts';

export interface MoveTestWorld {
  /** By seat. */
  walkers: ((Walker & { name: string; buttons: number }) | null)[];
}

/** It takes one more step than the grid has to come round. */
const coordinate = whole(0, GRID_STEPS).smooth({ period: GRID_STEPS + 1 });
const buttons = whole(0, Button.UP | Button.DOWN | Button.LEFT | Button.RIGHT | Button.FIRE);

export default defineGame({
  name: 'move_test',
  version: 1,
  ticksPerSecond: 1000 / 60,
  seats: { min: 1, max: 16 },
  flow: dropIn(),
  input: { buttons: pad() },
  state: {
    walkers: perSeat(
      { name: text(), x: coordinate, y: coordinate, direction: buttons, buttons },
      { keyedBy: 'session' },
    ),
  },

  setup: ({ seats }): MoveTestWorld => ({ walkers: seats.map(() => null) }),
  onEvent({ walkers }, event) {
    const { seat } = event;
    if (event.type === 'join') walkers[seat] = { ...createWalker(), name: event.name, buttons: 0 };
    if (event.type === 'leave') walkers[seat] = null;
    if (event.type === 'rename' && walkers[seat]) walkers[seat].name = event.name;
  },
  step({ walkers }, inputs) {
    walkers.forEach((walker, seat) => {
      if (!walker) return;
      walker.buttons = itemAt(inputs, seat).buttons;
      stepWalker(walker, walker.buttons);
    });
  },
  bot: ({ walkers }, seat, mind) => ({
    buttons: walkerBotButtons(walkers[seat]?.buttons ?? 0, mind),
  }),
});
