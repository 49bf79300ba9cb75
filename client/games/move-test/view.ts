import { GRID_STEPS } from '../../../games/move-test/walker.ts';
import { modulo } from '../../../engine/maths.ts';
import type { MoveTestState } from '../../../schema/move-test.ts';
import { tone } from '../../audio/synth.ts';
import { formatTime } from '../../i18n/format.ts';
import { strings } from '../../i18n/language.ts';
import type { Session } from '../../net/session.ts';
import { openFlatStage } from '../../stage/flat.ts';
import { h, setText } from '../../ui/dom.ts';
import { onAbort } from '../../ui/lifetime.ts';
import type { MountGame } from '../game-client.ts';
import { predictWalkers } from './model.ts';
import { addFigure, addPaths, FIELD_STEPS, type Figure } from './scene.ts';
import './view.css';

const t = strings({
  en: {
    label: 'Walkers on a grid of paths',
    you: (name: string) => `${name} (you)`,
    position: 'Position',
    id: 'Connection id',
    since: 'Connected at',
  },
  ja: {
    label: '格子状の道を歩くプレイヤー',
    you: (name: string) => `${name}（あなた）`,
    position: '座標',
    id: '接続ID',
    since: '接続時刻',
  },
});

/** A walker is drawn between steps, and just off the grid as it comes round. */
const toStep = (coordinate: number) => modulo(Math.round(coordinate), GRID_STEPS + 1);

const fact = (label: string, value: Node | string) =>
  h('div', {}, h('dt', { class: 'hud-label' }, label), h('dd', { class: 'hud-value' }, value));

export const mount: MountGame = ({ session, root, signal, onDrawn }) => {
  const size = { width: FIELD_STEPS, height: FIELD_STEPS };
  const stage = openFlatStage({ root, signal, label: t.label, onDrawn, ...size });
  if (!stage) return;
  const model = predictWalkers(session as Session<MoveTestState>);
  onAbort(signal, () => model.dispose());
  const ownId = session.sessionId;

  addPaths(stage);
  const position = h('span', {}, '–');
  const facts = [
    fact(t.position, position),
    fact(t.id, ownId),
    fact(t.since, formatTime(new Date())),
  ];
  root.append(
    h('div', { class: 'hud top-left' }, h('dl', { class: 'hud-box walker-facts' }, ...facts)),
  );

  const figures = new Map<string, Figure>();
  stage.onFrame(() => {
    const walkers = model.frame().world;
    if (walkers.size > figures.size) tone({ hz: 440, toHz: 880, seconds: 0.15, wave: 'triangle' });
    for (const [id, { x, y, name }] of walkers) {
      const figure = figures.get(id) ?? addFigure(stage, id === ownId);
      figures.set(id, figure);
      figure.show(x, y, id === ownId ? t.you(name) : name);
      if (id === ownId) setText(position, `${toStep(x)}, ${toStep(y)}`);
    }
    for (const [id, figure] of figures) {
      if (walkers.has(id)) continue;
      figure.remove();
      figures.delete(id);
    }
  });
};
