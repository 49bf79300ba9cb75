// What each language allows as a name. Colyseus's generators write names as they get them.

export interface Language {
  /** Whether a word may stand between the dots of a namespace. */
  isNamespacePart(word: string): boolean;
  /** For an error. */
  namespaceExample: string;
  /** The nearest name that a field may have. */
  fieldName(name: string): string;
  /** Mends what the generator writes wrongly. */
  mend?(content: string): string;
}

const words = (text: string) => new Set(text.split(/\s+/));

const CSHARP_KEYWORDS = words(`abstract as base bool break byte case catch char checked class const
  continue decimal default delegate do double else enum event explicit extern false finally fixed
  float for foreach goto if implicit in int interface internal is lock long namespace new null
  object operator out override params private protected public readonly ref return sbyte sealed
  short sizeof stackalloc static string struct switch this throw true try typeof uint ulong
  unchecked unsafe ushort using virtual void volatile while`);

const HAXE_KEYWORDS = words(`abstract break case cast catch class continue default do dynamic else
  enum extends extern false final for function if implements import in inline interface macro new
  null operator overload override package private public return static super switch this throw
  true try typedef untyped using var while`);

/** The members of the Haxe SDK's `Schema`, which a subclass may not declare again. */
const HAXE_MEMBERS = words(`__refId _indexes _types _childTypes _refs setByIndex getByIndex
  deleteByIndex setIndex getIndex toString`);

const identifier = (name: string) => name.replace(/\W/g, '_').replace(/^(?=\d|$)/, '_');
const isIdentifier = (name: string) => identifier(name) === name;

export const LANGUAGES = {
  csharp: {
    isNamespacePart: (word) => isIdentifier(word) && !CSHARP_KEYWORDS.has(word),
    namespaceExample: 'MyGame.State',
    // The @ is no part of the name, which Unity's SDK compares with the server's.
    fieldName: (name) => (CSHARP_KEYWORDS.has(name) ? `@${name}` : identifier(name)),
  },
  haxe: {
    isNamespacePart: (word) => /^[a-z_]\w*$/.test(word) && !HAXE_KEYWORDS.has(word),
    namespaceExample: 'mygame.state',
    fieldName: (name) =>
      HAXE_KEYWORDS.has(name) || HAXE_MEMBERS.has(name) ? `${name}_` : identifier(name),
  },
  lua: {
    isNamespacePart: (word) => /^[\w-]+$/.test(word),
    namespaceExample: 'mygame.state',
    // It stands in quotes, and Defold's SDK takes it from the server.
    fieldName: (name) => name.replace(/["\\\p{Cc}]/gu, '_'),
    // A class without fields of its own gets a comma with nothing before it.
    mend: (content) => content.replace('({\n,\n', '({\n'),
  },
} satisfies Record<string, Language>;

export type LanguageName = keyof typeof LANGUAGES;
