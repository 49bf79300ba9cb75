/** Strings become text nodes, never markup. The falsy values leave nothing. */
export type Child = Node | string | false | null | undefined;

type Listeners = {
  [Type in keyof HTMLElementEventMap as `on${Type}`]?: (event: HTMLElementEventMap[Type]) => void;
};
type Attribute = string | number | boolean | undefined;
export type Props = Listeners & Record<string, Attribute | ((event: never) => void)>;

const present = (children: Child[]) => children.filter((child): child is Node | string => !!child);

/** An element. `onclick` and its like are listeners; the other props are attributes. */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  props: Props = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(props)) {
    if (typeof value === 'function') element.addEventListener(name.slice(2), value as () => void);
    else if (value === true) element.setAttribute(name, '');
    else if (value !== false && value !== undefined) element.setAttribute(name, String(value));
  }
  element.append(...present(children));
  return element;
}

export function fill(element: Element, ...children: Child[]): void {
  element.replaceChildren(...present(children));
}

/** Cheap enough for every frame: unchanged text causes no layout. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

/** A decorative picture from SVG markup in our own source. Never give it users' text. */
export function picture(markup: string, className = ''): HTMLElement {
  const holder = h('span', { class: `picture ${className}`, 'aria-hidden': 'true' });
  holder.innerHTML = markup;
  return holder;
}
