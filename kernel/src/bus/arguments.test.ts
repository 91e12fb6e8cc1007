import { expect, test } from 'vitest';
import { redactArguments } from '../audit/redact.ts';
import { normalizeArguments } from './arguments.ts';

test('an argument named __proto__ stays an argument', () => {
  const json = '{"__proto__":{"dry_run":true}}';
  for (const copy of [normalizeArguments(JSON.parse(json), {}), redactArguments(JSON.parse(json))]) {
    expect(JSON.stringify(copy)).toBe(json);
    expect(copy.dry_run).toBeUndefined();
  }
});
