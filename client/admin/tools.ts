import { MAX_NOTE_CHARACTERS } from '../../schema/players.ts';
import { textField } from '../ui/ask.ts';
import { type Child, h } from '../ui/dom.ts';
import { form } from '../ui/form.ts';
import { about, confirm, confirmHiding, confirmRemoval } from './actions.ts';
import { card } from './parts.ts';

function tool(title: string, label: string, verb: string, use: (typed: string) => void) {
  const { input, element } = textField(label, { required: true, maxlength: MAX_NOTE_CHARACTERS });
  const submit = h('button', { class: 'button' }, verb);
  return card(
    title,
    form('stack', () => use(input.value), element, h('div', { class: 'actions' }, submit)),
  );
}

function announce(text: string) {
  const effect = about('Everyone in a room or in the lobby is shown: ', text, '');
  confirm('Announce', [effect], () => ['POST', 'announcements', { text }]);
}

const idIn = (typed: string) => /[0-9a-f]{16}/i.exec(typed.normalize('NFKC'))?.[0] ?? typed.trim();

export const toolsTab = (): Child[] => [
  tool('Announce to everyone', 'Text', 'Announce', announce),
  tool('Remove a record', 'Its id, or the link to its replay', 'Remove', (typed) =>
    confirmRemoval(idIn(typed)),
  ),
  tool('Hide an anonymous name', 'The name, exactly', 'Hide', confirmHiding),
];
