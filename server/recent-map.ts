/** A map that forgets its oldest entry to make room for a new one. */
export class RecentMap<Key, Value> extends Map<Key, Value> {
  constructor(private readonly maxSize: number) {
    super();
  }

  override set(key: Key, value: Value): this {
    super.set(key, value);
    if (this.size > this.maxSize) this.delete(this.keys().next().value as Key);
    return this;
  }
}
