import type { AttendedRoom, Attendee, ProcessView } from '../../schema/admin.ts';
import { type Child, h } from '../ui/dom.ts';
import { banButton, emptyButton, kickButton, moveButton, refillButton } from './actions.ts';
import { live } from './live.ts';
import { card, hint, item, list, playerLink } from './parts.ts';

const STATUSES: Record<ProcessView['status'], string> = {
  running: 'Running',
  emptied: 'Emptied: it takes no rooms',
  draining: 'Stopping',
  silent: 'Not answering',
  older: 'An older release, on which nothing here takes effect',
};

const counted = (count: number, thing: string) => `${count} ${thing}${count === 1 ? '' : 's'}`;

function attendeeItem(attendee: Attendee) {
  const { playerId, name, address, hasSeat } = attendee;
  const facts = [
    playerLink(playerId, name),
    hint(!playerId && 'anonymous', !hasSeat && 'watching', address),
  ];
  return item(facts, kickButton(attendee), banButton(attendee));
}

const actions = (button: HTMLElement) => h('div', { class: 'actions' }, button);

function roomBox(room: AttendedRoom, mayMove: boolean) {
  const { roomId, game, variant, phase, players, seats, attendees } = room;
  return h(
    'div',
    { class: 'room' },
    h(
      'h3',
      {},
      `${game} `,
      h('a', { href: `../watch/${game}/${roomId}`, target: '_blank' }, roomId),
    ),
    hint(room.private ? 'private' : 'public', variant, phase, `${players} of ${seats} seats`),
    attendees && list(attendees.map(attendeeItem), 'Nobody is here.'),
    mayMove && actions(moveButton(roomId)),
  );
}

function processCard(
  { processId, status, rooms }: ProcessView,
  _index: number,
  all: ProcessView[],
) {
  const mayMove = all.length > 1 && status === 'running';
  const people = rooms.reduce((sum, { players, spectators }) => sum + players + spectators, 0);
  return card(
    `Process ${processId}`,
    hint(STATUSES[status], counted(rooms.length, 'room'), `${people} here`),
    mayMove && actions(emptyButton(processId)),
    status === 'emptied' && actions(refillButton(processId)),
    rooms.length > 0 &&
      h('div', { class: 'room-grid' }, ...rooms.map((room) => roomBox(room, mayMove))),
  );
}

export function fleetTab(signal: AbortSignal): Child[] {
  return [live<ProcessView[]>('fleet', signal, (fleet) => fleet.map(processCard))];
}
