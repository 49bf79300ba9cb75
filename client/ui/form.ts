import { type Child, h } from './dom.ts';

/** A form that is handled in the page. Enter in a field submits it, unless it ends a composition. */
export function form(className: string, submit: () => void, ...children: Child[]): HTMLFormElement {
  function onsubmit(event: SubmitEvent) {
    event.preventDefault();
    submit();
  }
  return h('form', { class: className, onsubmit }, ...children);
}
