import { h } from '../ui/dom.ts';

/** A hidden file input. A file dropped anywhere on the page counts as picked too. */
export function filePicker(root: HTMLElement, signal: AbortSignal, onFile: (file: File) => void) {
  const take = (files: FileList | null | undefined) => files?.[0] && onFile(files[0]);
  const input = h('input', {
    type: 'file',
    hidden: true,
    onchange: () => {
      take(input.files);
      // Otherwise picking the same file again would not count as a change.
      input.value = '';
    },
  });
  root.append(input);
  addEventListener('dragover', (event) => event.preventDefault(), { signal });
  addEventListener(
    'drop',
    (event) => {
      event.preventDefault();
      take(event.dataTransfer?.files);
    },
    { signal },
  );
  return input;
}
