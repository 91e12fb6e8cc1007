import { isAbsolute, relative } from 'node:path';
import { isInside, type Root, toSlashes } from '@hatchway/sdk';
import picomatch from 'picomatch';
import type { Rule } from '../settings/schema.ts';
import { mayRun, parseCommand, runsOnly } from './commands.ts';
import type { Concern } from './concern.ts';
import { resolveRealPath } from './paths.ts';
import { type Decision, GUARDED_CATEGORIES, stricter } from './profiles.ts';

/** The strictest matching rule's decision, or `undefined` when none matches. */
export type RuleSet = (concern: Concern, tool: string) => Decision | undefined;

type Test = (concern: Concern, tool: string) => boolean;

export function compileRules(rules: readonly Rule[], roots: readonly Root[]): RuleSet {
  if (rules.length === 0) return () => undefined;
  const compiled = rules.map((rule) => ({ decision: rule.decision, tests: testsOf(rule, roots) }));
  return (concern, tool) => {
    let result: Decision | undefined;
    for (const { decision, tests } of compiled) {
      if (tests.every((test) => test(concern, tool))) result = stricter(result ?? decision, decision);
    }
    return result;
  };
}

function testsOf(rule: Rule, roots: readonly Root[]): Test[] {
  const { decision, effect, path, command, origin, tool } = rule;
  const tests: Test[] = [];
  if (effect) tests.push((concern) => effect === concern.kind || effect === concern.category);
  if (decision === 'allow' && !path) {
    tests.push(({ category }) => effect === category || !GUARDED_CATEGORIES.some((guarded) => guarded === category));
  }
  // A command's folder says little about what it does, so a bare path never allows one.
  if (decision === 'allow' && path && !effect && !command) tests.push((concern) => concern.kind !== 'execute');
  if (path) {
    const matches = pathMatcher(toSlashes(path), roots);
    tests.push((concern) => concern.path !== undefined && matches(concern.path));
  }
  if (command) {
    const [prefix = []] = parseCommand(command).commands;
    const matches = decision === 'allow' ? runsOnly : mayRun;
    tests.push((concern) => concern.command !== undefined && matches(concern.command, prefix));
  }
  if (origin) {
    const matches = picomatch(origin.includes('://') ? origin.replace(/\/$/, '') : `http?(s)://${origin}`, {
      nocase: true,
    });
    tests.push((concern) => concern.origin !== undefined && matches(concern.origin));
  }
  if (tool) {
    const matches = picomatch(tool);
    tests.push((_concern, name) => name !== '' && matches(name));
  }
  return tests;
}

/** As in .gitignore, a glob covers all that is under a match, and one without a slash matches at any depth. */
function pathMatcher(pattern: string, roots: readonly Root[]): (path: string) => boolean {
  const options = { dot: true, nocase: process.platform !== 'linux' };
  let bases = roots.map((root) => root.path);
  let glob = pattern.replace(/\/+$/, '');
  if (isAbsolute(pattern) || pattern.startsWith('~/')) {
    const parts = picomatch.scan(pattern);
    bases = [resolveRealPath(parts.base, process.cwd())];
    glob = parts.glob.replace(/\/+$/, '');
  } else if (!glob.includes('/')) {
    glob = `**/${glob}`;
  }
  // macOS takes both spellings of an accented letter for one name, and keeps whichever it was given.
  glob = glob.normalize();
  const matches = glob === '' ? () => true : picomatch([glob, `${glob}/**`], options);
  return (path) => bases.some((base) => isInside(base, path) && matches(toSlashes(relative(base, path)).normalize()));
}
