import { modulo } from '../../../engine/maths.ts';
import type { MoveTestWorld } from '../../../games/move-test/game.ts';
import { GRID_STEPS } from '../../../games/move-test/walker.ts';
import { tone } from '../../audio/synth.ts';
import { openFlatStage } from '../../stage/flat.ts';
import type { StageSetting } from '../../stage/stage.ts';
import { h, setText } from '../../ui/dom.ts';
import { onAbort } from '../../ui/lifetime.ts';
import { addFigure, addPaths, FIELD_STEPS, type Figure } from './scene.ts';
import { t } from './strings.ts';
import './view.css';

/** One moment, live or replayed. */
interface ViewFrame {
  world: MoveTestWorld;
  /** The walker who is marked, and whose position is shown. */
  ownSeat: number | undefined;
}

interface ViewOptions {
  /** Shown after the position. */
  facts?: [label: string, value: string][];
  ownName?: (name: string) => string;
}

/** A walker is drawn between steps, and just off the grid as it comes round. */
const toStep = (coordinate: number) => modulo(Math.round(coordinate), GRID_STEPS + 1);

const fact = (label: string, value: Node | string) =>
  h('div', {}, h('dt', { class: 'hud-label' }, label), h('dd', { class: 'hud-value' }, value));

/** The grid and its walkers. It knows nothing of where frames come from. Needs WebGL. */
export function openWalkView(
  setting: StageSetting,
  { facts = [], ownName = String }: ViewOptions = {},
) {
  const stage = openFlatStage(setting, { label: t.label, width: FIELD_STEPS, height: FIELD_STEPS });
  if (!stage) return;
  addPaths(stage);
  const position = h('span', {}, '–');
  const list = [fact(t.position, position), ...facts.map(([label, value]) => fact(label, value))];
  const hud = h(
    'div',
    { class: 'hud top-left' },
    h('dl', { class: 'hud-box walker-facts' }, ...list),
  );
  setting.root.append(hud);
  onAbort(setting.signal, () => hud.remove());

  const figures = new Map<number, Figure>();
  const draw = ({ world, ownSeat }: ViewFrame) => {
    const countBefore = figures.size;
    world.walkers.forEach((walker, seat) => {
      if (!walker) {
        figures.get(seat)?.remove();
        return figures.delete(seat);
      }
      const { x, y, name } = walker;
      const figure = figures.get(seat) ?? addFigure(stage, seat === ownSeat);
      figures.set(seat, figure);
      figure.show(x, y, seat === ownSeat ? ownName(name) : name);
      if (seat === ownSeat) setText(position, `${toStep(x)}, ${toStep(y)}`);
    });
    if (figures.size > countBefore) tone({ hz: 440, toHz: 880, seconds: 0.15, wave: 'triangle' });
  };
  return { onFrame: (nextFrame: () => ViewFrame) => stage.onFrame(() => draw(nextFrame())) };
}
