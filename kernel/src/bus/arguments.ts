import { ToolError } from '@hatchway/sdk';
import type { JsonSchema } from '../plugins/manifest.ts';

const MAX_DEPTH = 64;

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/**
 * Mends what clients do to arguments: `null` for an absent one, and numbers, arrays or objects sent as strings.
 * A string stays as it is wherever the schema takes one. Unknown names are refused, since ignoring a misspelt
 * `dry_run` would do harm.
 */
export function normalizeArguments(
  args: Record<string, unknown>,
  schema: JsonSchema,
  foreign = false,
): Record<string, unknown> {
  return normalize(args, schema, '', 0, foreign) as Record<string, unknown>;
}

function takes({ anyOf, type = 'any' }: JsonSchema, wanted: string): boolean {
  return anyOf?.some((one) => takes(one, wanted)) ?? (Array.isArray(type) ? type.includes(wanted) : type === wanted);
}

function normalize(given: unknown, schema: JsonSchema, prefix: string, depth: number, foreign: boolean): unknown {
  if (depth > MAX_DEPTH) throw new ToolError('TOO_LARGE', `Arguments may nest at most ${MAX_DEPTH} levels deep.`);
  const value = typeof given === 'string' ? parseIfWanted(given, schema) : given;
  if (Array.isArray(value)) {
    return value.map((item, index) =>
      normalize(item, schema.items ?? {}, `${prefix.slice(0, -1)}[${index}].`, depth + 1, foreign),
    );
  }
  if (!isRecord(value)) return value;

  const { properties, additionalProperties = foreign || !properties } = schema;
  const mended: Record<string, unknown> = {};
  for (const name of Object.keys(value)) {
    const item = value[name];
    const property = properties && Object.hasOwn(properties, name) ? properties[name] : undefined;
    if (item === null && !(property ? takes(property, 'null') : additionalProperties)) {
      if (!foreign || !schema.required?.includes(name)) continue;
    }
    if (!property && !additionalProperties) {
      const known = Object.keys(properties ?? {}).join(', ') || 'none';
      throw new ToolError(
        'INVALID_ARGUMENT',
        `There is no argument ${prefix}${name.slice(0, 60)}. The arguments are: ${known}.`,
      );
    }
    setOwn(mended, name, normalize(item, property ?? {}, `${prefix}${name}.`, depth + 1, foreign));
  }
  return mended;
}

/** Plain assignment to `__proto__` would set the prototype. */
export function setOwn(target: Record<string, unknown>, name: string, value: unknown): void {
  if (name !== '__proto__') target[name] = value;
  else Object.defineProperty(target, name, { value, enumerable: true, writable: true, configurable: true });
}

function parseIfWanted(text: string, schema: JsonSchema): unknown {
  if (takes(schema, 'string') || takes(schema, 'any')) return text;
  try {
    return JSON.parse(text) ?? text;
  } catch {
    // Validation names the argument and the type that it wants.
    return text;
  }
}
