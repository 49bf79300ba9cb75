import { cleanName, DEFAULT_NAME, MAX_NAME_CHARACTERS } from '../../schema/names.ts';
import { strings } from '../i18n/language.ts';
import { h, setText } from '../ui/dom.ts';
import { remembered } from '../ui/remembered.ts';

const t = strings({
  en: {
    label: 'Your name',
    shownAs: (name: string) => `Shown as “${name}” (up to ${MAX_NAME_CHARACTERS} characters)`,
  },
  ja: {
    label: 'プレイヤー名',
    shownAs: (name) => `「${name}」と表示されます（${MAX_NAME_CHARACTERS}文字まで）`,
  },
});

const typedName = remembered('name');

export function playerName(): string {
  return cleanName(typedName.get() ?? '');
}

/** Remembers what is typed. It has no `maxlength`, which counts an emoji as several characters. */
export function nameField(): HTMLElement {
  const note = h('span', { class: 'field-note', 'aria-live': 'polite' });
  const input = h('input', {
    name: 'name',
    value: typedName.get() && playerName(),
    placeholder: DEFAULT_NAME,
    autocomplete: 'nickname',
    spellcheck: 'false',
    enterkeyhint: 'go',
    oninput() {
      typedName.set(input.value);
      const typed = input.value.normalize('NFC').trim();
      setText(note, typed && typed !== playerName() ? t.shownAs(playerName()) : '');
    },
  });
  return h('label', { class: 'field' }, t.label, input, note);
}
