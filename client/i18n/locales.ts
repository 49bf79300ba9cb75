/** Browsers pass on what the system calls its locale, such as `en_US.UTF-8`, and `Intl` throws on that. */
export function usableLocales(tags: readonly string[]): string[] {
  return tags.flatMap((tag) => {
    try {
      return Intl.getCanonicalLocales(
        tag
          .trim()
          .replace(/[.@;].*/, '')
          .replaceAll('_', '-'),
      );
    } catch {
      return [];
    }
  });
}
