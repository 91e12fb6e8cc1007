// A plugin on the public SDK that misbehaves, or raises any effect, on request.
import { writeFileSync, writeSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { definePlugin, defineTool, EFFECT_KINDS, usesHandle } from '@hatchway/sdk';
import * as z from 'zod';

let calls = 0;

const FAULTS = {
  throw: () => {
    throw new TypeError('probe broke');
  },
  spin: () => {
    for (;;);
  },
  wait: () => new Promise(() => undefined),
  exit: () => process.exit(3),
  uncaught: () => new Promise(() => setTimeout(FAULTS.throw)),
  memory: () => {
    for (const kept = []; ;) kept.push(new Array(100_000).fill(Math.random()));
  },
  nothing: () => undefined,
  uncopyable: () => ({ text: '', attachments: [() => undefined] }),
};

const tool = (name, input, run, rest = {}) =>
  defineTool({
    name,
    title: name,
    description: `The ${name} probe.`,
    input: z.object(input),
    maxEffects: [],
    run,
    ...rest,
  });

export default definePlugin({
  id: 'probe',
  description: 'Probes the kernel.',
  settings: z.strictObject({ greeting: z.string().default('hello') }),
  tools: [
    tool('probe_count', {}, (_args, ctx) => `${ctx.settings.greeting} ${++calls}`),
    tool('probe_touch', { path: z.string() }, ({ path }) => (writeFileSync(path, ''), 'touched'), {
      maxEffects: ['write'],
    }),
    tool('probe_fault', { kind: z.string() }, ({ kind }) => FAULTS[kind]()),
    tool('probe_print', {}, () => {
      console.log('noise one');
      process.stdout.write('noise two\n');
      writeSync(1, 'noise three\n');
      return 'printed';
    }),
    tool('probe_lines', { count: z.int() }, ({ count }) =>
      Array.from({ length: count }, (_, n) => `line ${n}`).join('\n'),
    ),
    tool('probe_slow', {}, async (_args, ctx) => {
      ctx.progress(1, 2, 'half');
      await sleep(60_000, undefined, { signal: ctx.signal }).catch(() => ctx.storage.set('cancelled', true));
      return 'ended';
    }),
    tool('probe_cancelled', {}, (_args, ctx) => String(ctx.storage.get('cancelled'))),
    tool('probe_undeclared', { path: z.string() }, ({ path }, ctx) => ctx.files.readText(path)),
    tool(
      'probe_nested',
      { name: z.string(), args: z.looseObject({}) },
      ({ name, args }, ctx) => ctx.tools.call(name, args),
      {
        maxEffects: ['read'],
      },
    ),
    tool('probe_mint', {}, (_args, ctx) => ctx.handles.create('task', 60_000)),
    tool('probe_use', { id: z.string() }, () => 'used', {
      maxEffects: ['handle'],
      effects: ({ id }) => [usesHandle(id)],
    }),
    tool('probe_effect', { effect: z.looseObject({}) }, () => 'done', {
      maxEffects: EFFECT_KINDS,
      effects: ({ effect }) => [effect],
    }),
  ],
});
