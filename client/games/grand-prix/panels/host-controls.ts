import { MAX_CUP_MATCHES } from '../../../../engine/flows/cup.ts';
import { clamp } from '../../../../engine/maths.ts';
import { oneOf } from '../../../../engine/options.ts';
import { MAX_LAPS } from '../../../../games/grand-prix/constants.ts';
import { BOT_LEVELS } from '../../../../games/grand-prix/race.ts';
import type { GrandPrixState } from '../../../../schema/grand-prix.ts';
import type { HostRequest } from '../../../../schema/messages.ts';
import type { Session } from '../../../net/session.ts';
import { choiceRows, markChosen } from '../../../ui/choices.ts';
import { h, setText } from '../../../ui/dom.ts';
import { circuitPicker } from '../../car-race/circuit-picker.ts';
import { t } from '../strings.ts';
import { askAsHost, cupOf } from './setting.ts';

const CHOICES = {
  event: oneOf('race', 'cup'),
  bots: oneOf('none', ...BOT_LEVELS),
  role: oneOf('drives', 'watches'),
};

/**
 * What a host chooses between two races. The circuits and laps are kept here too, so that quick
 * presses add up before the room has answered the first.
 */
export function hostControls(session: Session<GrandPrixState>) {
  const ask = (request: HostRequest) => askAsHost(session, request);
  let isCup = cupOf(session.state).length > 0;
  let circuits = isCup ? cupOf(session.state) : [session.state.track];
  let { laps } = session.state;

  /** A cup with one circuit so far is a single race. */
  function chooseCircuits(ids: string[]) {
    circuits = ids;
    ask(ids.length > 1 ? { cup: ids } : { options: { track: ids[0] } });
    show(session.state);
  }

  const picker = circuitPicker((id) => {
    if (!isCup) return chooseCircuits([id]);
    const others = circuits.filter((each) => each !== id);
    const ids = others.length < circuits.length ? others : [...circuits, id];
    if (ids.length > 0 && ids.length <= MAX_CUP_MATCHES) chooseCircuits(ids);
  });

  const [event, bots, role] = choiceRows({
    choices: CHOICES,
    chosen: {},
    labelOf: (word) => t.choices[word as keyof typeof t.choices],
    onChoose(name, value) {
      if (name === 'bots') ask({ options: { bots: value } });
      else if (name === 'role') ask({ plays: value === 'drives' });
      else if (isCup !== (value === 'cup')) {
        isCup = !isCup;
        chooseCircuits(circuits.slice(0, 1));
      }
    },
  });

  function lapButton(by: number, sign: string, label: string) {
    function onclick() {
      laps = clamp(laps + by, 1, MAX_LAPS);
      ask({ options: { laps } });
      show(session.state);
    }
    return h('button', { class: 'button', type: 'button', 'aria-label': label, onclick }, sign);
  }
  const lapCount = h('output', { class: 'hud-value' });
  const hint = h('p', { class: 'hint' }, t.cupHint);

  function show(state: GrandPrixState): void {
    picker.show(circuits);
    // Other circuits would be another cup, and a stray tap must not wipe the table.
    picker.element.inert = state.cupPlayed > 0;
    hint.hidden = !isCup || circuits.length > 1;
    setText(lapCount, String(laps));
    markChosen(event, isCup ? 'cup' : 'race');
    markChosen(bots, state.bots);
    markChosen(role, state.entrants.has(session.sessionId) ? 'drives' : 'watches');
  }

  const element = h(
    'div',
    { class: 'prix-controls' },
    event,
    picker.element,
    hint,
    h(
      'div',
      { class: 'choice', role: 'group', 'aria-label': t.choices.laps },
      h('span', {}, t.choices.laps),
      lapButton(-1, '−', t.fewerLaps),
      lapCount,
      lapButton(1, '+', t.moreLaps),
    ),
    bots,
    !session.spectating && role,
  );
  return { element, show };
}
