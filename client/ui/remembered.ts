export interface Remembered {
  get(): string | undefined;
  set(value: string | undefined): void;
}

/**
 * A value that this browser keeps: for good, or in `sessionStorage` for one tab.
 * Browsers that block site data throw on any use of storage; it then lasts as long as the page.
 */
export function remembered(
  name: string,
  area: 'localStorage' | 'sessionStorage' = 'localStorage',
): Remembered {
  const key = `coinop.${name}`;
  let unstored: string | undefined;
  return {
    get() {
      try {
        return window[area].getItem(key) ?? unstored;
      } catch {
        return unstored;
      }
    },
    set(value) {
      try {
        if (value === undefined) window[area].removeItem(key);
        else window[area].setItem(key, value);
      } catch {
        unstored = value;
      }
    },
  };
}
