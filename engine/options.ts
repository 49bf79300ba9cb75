export type OptionValue = string | number | boolean;

/** A choice travels as one byte. */
const MAX_VALUES = 256;

/** One of a short list of values: an option of a room, or a player's command. */
export interface Choice<Value extends OptionValue = OptionValue> {
  /** The first is the default. */
  readonly values: readonly [Value, ...Value[]];
}

export type Choices = Record<string, Choice>;
export type Chosen<Declared extends Choices = Choices> = {
  [Name in keyof Declared]: Declared[Name]['values'][number];
};

/** One of these values. The first is the default. */
export function oneOf<const Value extends OptionValue>(
  ...values: readonly [Value, ...Value[]]
): Choice<Value> {
  if (values.length > MAX_VALUES) throw new Error(`A choice has at most ${MAX_VALUES} values.`);
  return { values };
}

/** An option has a value that its game does not offer. The message is for whoever asked. */
export class OptionError extends Error {}

const plain = (value: OptionValue) => String(value).normalize('NFKC').trim().toLowerCase();

/** The declared options out of what a client sent, with defaults for those that it left out. */
export function chooseOptions<Declared extends Choices>(
  declared: Declared,
  given: Record<string, unknown> = {},
): Chosen<Declared> {
  const chosen = Object.entries(declared).map(([name, { values }]) => {
    const wanted = given[name] ?? values[0];
    const isValue = typeof wanted !== 'object';
    const value = values.find((each) => isValue && plain(each) === plain(wanted as OptionValue));
    if (value !== undefined) return [name, value];
    throw new OptionError(`The option "${name}" must be one of: ${values.join(', ')}.`);
  });
  return Object.fromEntries(chosen) as Chosen<Declared>;
}

/** Every way to choose these options, the default first. */
export function allVariants(declared: Choices): Chosen[] {
  return Object.entries(declared).reduce<Chosen[]>(
    (variants, [name, { values }]) =>
      variants.flatMap((chosen) => values.map((value) => ({ ...chosen, [name]: value }))),
    [{}],
  );
}

/** Chosen options as one word. Public rooms match on it, and each variant has its own boards. */
export function variantOf(options: Chosen): string {
  return Object.values(options).join('/');
}
