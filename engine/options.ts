import { crc32 } from './bytes.ts';

export type OptionValue = string | number | boolean;

/** A choice travels as one byte. */
const MAX_VALUES = 256;

/** One of a short list of values: an option of a room, or a player's command. */
export interface Choice<Value extends OptionValue = OptionValue> {
  /** The first is the default. */
  readonly values: readonly [Value, ...Value[]];
  /** Of an option: its values have no boards of their own. */
  readonly sharesBoards?: boolean;
  /** Of an option, by value: what the rules need and their code lacks, such as a level's map. */
  readonly contents?: Contents;
}

/** Texts by name. */
export type Contents = Readonly<Record<string, string>>;

/** A value that has a content. It may come from a file, so it must be safe to print. */
export const CONTENT_NAME = /^[\p{L}\p{N}][\p{L}\p{M}\p{N}_-]{0,31}$/u;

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

/** Chosen options as one word. Public rooms match on it. */
export function variantOf(options: Chosen): string {
  return Object.values(options).join('/');
}

/** By option, the content of its chosen value. Undefined if none has one. */
export function contentsOf(declared: Choices, options: Chosen): Contents | undefined {
  const found = Object.entries(declared).flatMap(([name, { contents = {} }]) => {
    const value = String(options[name]);
    return Object.hasOwn(contents, value) ? [[name, contents[value]]] : [];
  });
  return found.length > 0 ? (Object.fromEntries(found) as Contents) : undefined;
}

/** The options that have boards of their own. */
export function boardOptions(declared: Choices): Choices {
  return Object.fromEntries(Object.entries(declared).filter(([, each]) => !each.sharesBoards));
}

/** Which boards a match counts for. A changed content has another checksum, and so new boards. */
export function boardVariantOf(
  declared: Choices,
  options: Chosen,
  contents = contentsOf(declared, options),
): string {
  const words = Object.keys(boardOptions(declared)).map((name) => {
    const content = contents?.[name];
    if (content === undefined) return options[name];
    const checksum = crc32(new TextEncoder().encode(content));
    return `${options[name]}@${checksum.toString(16).padStart(8, '0')}`;
  });
  return words.join('/');
}

/** The options that `boardVariantOf` was given, as text, as far as it tells. */
export function optionsOfBoardVariant(declared: Choices, variant: string): Chosen {
  const words = variant.split('/');
  const options = Object.entries(boardOptions(declared)).flatMap(([name, { contents }], at) => {
    const value = contents ? words[at]?.replace(/@[\da-f]{8}$/, '') : words[at];
    return value ? [[name, value] as const] : [];
  });
  return Object.fromEntries(options);
}
