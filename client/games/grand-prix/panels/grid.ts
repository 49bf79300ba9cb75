import type { GrandPrixState } from '../../../../schema/grand-prix.ts';
import { fill, h, setText } from '../../../ui/dom.ts';
import { inviteLink } from '../../../ui/invite.ts';
import { openPanel } from '../../../ui/panel.ts';
import { captionOf } from '../../car-race/circuit-picker.ts';
import { findCircuit } from '../../car-race/circuits.ts';
import { seatColour } from '../../car-race/colours.ts';
import { outlinePicture } from '../../car-race/outline.ts';
import { t } from '../strings.ts';
import { hostControls } from './host-controls.ts';
import {
  askAsHost,
  cupOf,
  isHost,
  type OpenPanel,
  type PanelSetting,
  readyAction,
  secondsToNext,
  showAsked,
  tag,
} from './setting.ts';

/** A part that is made again only when what it shows has changed, so that it keeps the focus. */
function renewed<Shown>(
  element: HTMLElement,
  read: (state: GrandPrixState) => Shown,
  make: (shown: Shown) => Node[],
) {
  let last: string | undefined;
  return {
    element,
    show(state: GrandPrixState): void {
      const shown = read(state);
      if (JSON.stringify(shown) !== last) fill(element, ...make(shown));
      last = JSON.stringify(shown);
    },
  };
}

/** What is coming, for those who do not choose it. */
function programme() {
  const read = (state: GrandPrixState) => {
    const { track, laps, bots } = state;
    return { track, laps, bots: bots as keyof typeof t.choices, cup: cupOf(state) };
  };
  return renewed(h('div', { class: 'prix-programme' }), read, ({ track, laps, bots, cup }) => {
    const { look = 'dusk', outline } = findCircuit(track) ?? {};
    return [
      h('div', { 'data-look': look }, outline && outlinePicture(outline)),
      h(
        'div',
        {},
        h('strong', {}, captionOf([track])),
        h('p', {}, `${t.lapCount(laps)} · ${t.choices.bots}: ${t.choices[bots]}`),
        cup.length > 0 && h('p', {}, `${t.choices.cup}: ${captionOf(cup)}`),
      ),
    ];
  });
}

function drivers({ session }: PanelSetting) {
  const read = ({ entrants, host }: GrandPrixState) =>
    Array.from(entrants, ([id, { name, seat, away, ready }]) => ({
      id,
      name,
      seat,
      away,
      ready,
      hosts: id === host,
    }));
  return renewed(h('ul', { class: 'prix-drivers', 'aria-label': t.drivers }), read, (people) =>
    people.map(({ id, name, seat, away, ready, hosts }) => {
      const isOwn = id === session.sessionId;
      const onclick = () => askAsHost(session, { remove: id });
      const remove = { class: 'button', type: 'button', 'aria-label': t.removeName(name), onclick };
      const row = h(
        'li',
        {},
        h('bdi', {}, name),
        isOwn && tag(t.you, false),
        hosts && tag(t.host),
        away ? tag(t.away) : ready && tag(t.ready),
        isHost(session) && !isOwn && h('button', remove, t.remove),
      );
      row.style.borderColor = seatColour(seat);
      return row;
    }),
  );
}

function noteOf({ session, afterMatch }: PanelSetting, state: GrandPrixState): string {
  if (afterMatch) return t.gathering;
  if (isHost(session)) return state.cars.size === 0 ? t.nobodyToRace : '';
  if (state.hosted) return t.hostStarts;
  return state.nextAt > 0 ? t.startsIn(secondsToNext(state)) : t.noDrivers;
}

/** Before a race: who is here and what they will race, which a host may change. */
export function openGrid(setting: PanelSetting): OpenPanel {
  const { session, root, signal, inviteUrl, afterMatch } = setting;
  const hasHost = session.state.hosted && !afterMatch;
  const [plan, people] = [isHost(session) ? hostControls(session) : programme(), drivers(setting)];
  const note = h('p', { class: 'prix-note' });
  const panel = openPanel({
    parent: root,
    signal,
    title: isHost(session) ? t.yourRace : t.grid,
    wide: hasHost,
    body: [
      note,
      h(
        'div',
        { class: 'prix-columns' },
        plan.element,
        h('div', { class: 'prix-people' }, people.element, hasHost && inviteLink(inviteUrl)),
      ),
    ],
    actions: [...(afterMatch ? [] : readyAction(session, t.start)), { label: t.lobby, run: '/' }],
  });
  return {
    panel,
    refresh(state) {
      for (const part of [plan, people]) part.show(state);
      setText(note, noteOf(setting, state));
      showAsked(panel, session);
      const start = isHost(session) && panel.element.querySelector('.primary');
      if (start)
        setText(start, state.cupPlayed > 0 ? t.nextRace : state.cupPlan ? t.startCup : t.start);
    },
  };
}
