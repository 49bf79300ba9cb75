import type { OptionPicking } from '../game-client.ts';
import { DEFAULT_TRACK } from '../../../games/car-race/tracks/index.ts';
import { formatMetres } from '../../i18n/format.ts';
import { strings } from '../../i18n/language.ts';
import { h, setText } from '../../ui/dom.ts';
import {
  type Circuit,
  circuitLabel,
  findCircuit,
  knownCircuits,
  loadCircuits,
} from './circuits.ts';
import { outlinePicture } from './outline.ts';
import './circuit-picker.css';

const t = strings({ en: { circuit: 'Circuit' }, ja: { circuit: 'コース' } });

export const circuitCaption = ({ name, metres }: Circuit): string =>
  `${name} · ${formatMetres(metres)}`;

/** The names of several circuits in order, or the name and length of one. */
export function captionOf(ids: readonly string[]): string {
  const [only] = ids.length === 1 ? ids.map(findCircuit) : [];
  return only ? circuitCaption(only) : ids.map(circuitLabel).join(' › ');
}

/** A button with the outline of each circuit. Several may be chosen, and are then numbered. */
export function circuitPicker(onPick: (id: string) => void) {
  const caption = h('bdi');
  const tiles = h('div', { class: 'circuit-tiles' });
  const buttons = new Map<string, HTMLElement>();
  let chosen: readonly string[] = [];

  function show(ids = chosen): void {
    chosen = ids;
    for (const circuit of knownCircuits()) {
      const { id, look = 'dusk', outline } = circuit;
      const label = circuitCaption(circuit);
      const props = {
        type: 'button',
        class: 'button',
        title: label,
        'aria-label': label,
        'data-look': look,
      };
      const button =
        buttons.get(id) ??
        tiles.appendChild(
          h('button', { ...props, onclick: () => onPick(id) }, outlinePicture(outline)),
        );
      buttons.set(id, button);
      button.ariaPressed = String(ids.includes(id));
      button.dataset.number = ids.length > 1 && ids.includes(id) ? String(ids.indexOf(id) + 1) : '';
    }
    setText(caption, captionOf(ids));
  }

  void loadCircuits().then(() => show());
  const props = { class: 'circuit-picker', role: 'group', 'aria-label': t.circuit };
  return { element: h('div', props, caption, tiles), show };
}

/** For the lobby and the boards. */
export function circuitRows({ chosen, onChoose }: OptionPicking): HTMLElement[] {
  const picker = circuitPicker((id) => {
    picker.show([id]);
    onChoose('track', id);
  });
  picker.show([String(chosen.track ?? DEFAULT_TRACK.id)]);
  return [picker.element];
}
