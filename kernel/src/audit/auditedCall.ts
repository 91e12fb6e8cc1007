import { PAGE_CHARS } from '@hatchway/sdk';
import type { ToolManifest } from '../plugins/manifest.ts';
import type { Caller, CallResult } from '../workers/protocol.ts';
import type { AuditRecord } from './auditLog.ts';
import { redactArguments } from './redact.ts';

/** A call as it was asked for, and its audit record, which is made when first needed. */
export class AuditedCall {
  private readonly started = performance.now();
  private readonly timeMs = Date.now();
  private record: AuditRecord | undefined;

  constructor(
    readonly caller: Caller,
    private readonly tool: Pick<ToolManifest, 'name' | 'auditedArguments'>,
    readonly args: Record<string, unknown>,
    /** How many calls it lies within. */
    readonly depth: number,
  ) {}

  describe(): AuditRecord {
    return (this.record ??= {
      id: undefined,
      timeMs: this.timeMs,
      principal: this.caller.principal,
      workspace: this.caller.access.roots[0]?.path ?? '',
      tool: this.tool.name.slice(0, 80),
      arguments: redactArguments(this.args, this.tool.auditedArguments),
      decision: 'none',
      outcome: 'started',
      durationMs: 0,
      resultChars: 0,
    });
  }

  /** For a change that went on after its caller was told otherwise. `undefined` if there is nothing to correct. */
  correctWith({ decision, failure }: CallResult): AuditRecord | undefined {
    const record = this.describe();
    if (record.id === undefined) return undefined;
    record.decision = decision;
    if (!failure) record.outcome = 'ok';
    return record;
  }

  endWith(result: CallResult): AuditRecord {
    const record = this.describe();
    record.decision = result.decision;
    record.outcome = result.failure?.code ?? 'ok';
    record.durationMs = Math.round((performance.now() - this.started) * 100) / 100;
    if (this.depth === 0) record.resultChars = firstPageChars(result);
    return record;
  }
}

/** Later pages are counted as the calls that fetch them. */
function firstPageChars(result: CallResult): number {
  if (result.failure) return result.failure.message.length;
  return Math.min(result.value.text.length, result.value.pageChars ?? PAGE_CHARS);
}
