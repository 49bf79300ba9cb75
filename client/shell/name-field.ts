import { DEFAULT_NAME, MAX_NAME_CHARACTERS } from '../../schema/names.ts';
import { playerToken } from '../account/account.ts';
import { nameEvents, playerName, typedName, typeName } from '../account/name.ts';
import { strings } from '../i18n/language.ts';
import { h, setText } from '../ui/dom.ts';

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

/** The page has one at a time. */
let latestField: HTMLInputElement | undefined;
nameEvents.addEventListener('change', () => latestField && (latestField.value = typedName()));

/** Remembers what is typed. It has no `maxlength`, which counts an emoji as several characters. */
export function nameField(): HTMLElement {
  const note = h('span', { class: 'field-note', 'aria-live': 'polite' });
  const input = h('input', {
    name: 'name',
    value: typedName(),
    placeholder: DEFAULT_NAME,
    autocomplete: 'nickname',
    spellcheck: 'false',
    enterkeyhint: 'go',
    oninput() {
      typeName(input.value);
      const typed = input.value.normalize('NFC').trim();
      setText(note, typed && typed !== playerName() ? t.shownAs(playerName()) : '');
    },
    onchange: () => void playerToken(),
  });
  latestField = input;
  return h('label', { class: 'field' }, t.label, input, note);
}
