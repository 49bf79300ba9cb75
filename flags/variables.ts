const OUR_VARIABLES = /^(PORT|COINOP_\w+)$/;
/** Quotes in a password are part of it. */
const LITERAL_VARIABLES = /PASSWORD$/;

/**
 * Env files and deployment templates leave spaces, carriage returns, quotes and empty values
 * behind. This takes them out of our variables, in place. An empty one then counts as unset.
 */
export function tidyVariables(variables: NodeJS.ProcessEnv): void {
  for (const [name, typed = ''] of Object.entries(variables)) {
    if (!OUR_VARIABLES.test(name)) continue;
    const value = LITERAL_VARIABLES.test(name) ? typed.trim() : unquoted(typed.trim());
    if (value) variables[name] = value;
    else delete variables[name];
  }
}

const unquoted = (text: string) => text.replace(/^(["'])(.*)\1$/, '$2').trim();
