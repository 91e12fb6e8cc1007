import { clip, isSecretFlag, redactSecrets } from '@hatchway/sdk';
import { setOwn } from '../bus/arguments.ts';

const KEPT_TEXT = /^(paths?|from|to|cwd|pattern|glob|query|command|argv|args|url|mode|name|action|cursor|\w+_id)$/;
const MAX_TEXT_CHARS = 300;
const MAX_ITEMS = 20;
const MAX_DEPTH = 4;

/**
 * Arguments as the audit log keeps them. Text is replaced by its length unless its name is known to hold no content,
 * so a new tool leaks nothing by default.
 */
export function redactArguments(
  args: Record<string, unknown>,
  alsoKept: readonly string[] = [],
): Record<string, unknown> {
  return redact(args, '', 0, alsoKept) as Record<string, unknown>;
}

function redact(value: unknown, name: string, depth: number, alsoKept: readonly string[]): unknown {
  if (typeof value === 'string')
    return KEPT_TEXT.test(name) || alsoKept.includes(name) ? redactText(value) : `<${value.length} chars>`;
  if (typeof value !== 'object' || value === null) return value;
  if (depth > MAX_DEPTH) return '<nested>';
  if (Array.isArray(value)) return redactItems(value, name, depth + 1, alsoKept);
  const kept: Record<string, unknown> = {};
  for (const key of Object.keys(value).slice(0, MAX_ITEMS))
    setOwn(kept, clip(key, 60), redact((value as typeof kept)[key], key, depth + 1, alsoKept));
  return kept;
}

/** Later lines of a command are often a file's content. */
function redactText(text: string): string {
  const start = text.slice(0, 4 * MAX_TEXT_CHARS);
  const firstLine = start.includes('\n') ? start.slice(0, start.indexOf('\n')) : start;
  return clip(redactSecrets(firstLine) + (firstLine.length < text.length ? '…' : ''), MAX_TEXT_CHARS);
}

function redactItems(items: unknown[], name: string, depth: number, alsoKept: readonly string[]): unknown[] {
  const kept = items.slice(0, MAX_ITEMS).map((item, index) => {
    const previous = index > 0 && items[index - 1];
    return typeof previous === 'string' && isSecretFlag(previous) ? '***' : redact(item, name, depth, alsoKept);
  });
  return items.length > MAX_ITEMS ? [...kept, `<${items.length - MAX_ITEMS} more>`] : kept;
}
