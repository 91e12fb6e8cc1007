import {
  type AuditEntry,
  clip,
  type Effect,
  type EffectKind,
  irreversible,
  isInside,
  isToolError,
  type PathEffect,
  ToolError,
} from '@hatchway/sdk';
import type { WriteCheck } from '../journal/staging.ts';
import type { Concern } from '../policy/concern.ts';
import { assertNoPromptWaits } from '../policy/desktop.ts';
import type { Policy } from '../policy/policy.ts';
import { ResolvedOnce } from '../policy/resolvedOnce.ts';
import type { Actor } from '../state/actor.ts';
import type { Stores } from '../state/stores.ts';
import type { ApprovalPrompt } from '../workers/protocol.ts';

export interface AuthorizedCall {
  actor: Actor;
  args: unknown;
  maxEffects: readonly EffectKind[];
}

/** Applies policy to one call, and remembers what a person has approved for it. */
export class Authorizer {
  /** The last word that policy had on this call. */
  decision: AuditEntry['decision'] = 'none';
  /** Set once the call has stopped to ask. */
  prompt: ApprovalPrompt | undefined;
  readonly actor: Actor;
  private readonly approved = new Map<string, Concern>();
  private answeredKeys: Set<string> | undefined;
  private previews = 0;
  private declaredPaths: ResolvedOnce | undefined;

  constructor(
    readonly policy: Policy,
    private readonly call: AuthorizedCall,
    private readonly stores: Pick<Stores, 'approvals' | 'handles' | 'ports'>,
  ) {
    this.actor = call.actor;
  }

  /** The effects that a tool names before it runs. A change that it starts at once uses the paths as judged here. */
  declare(effects: readonly Effect[]): void {
    this.effects(effects, (this.declaredPaths = new ResolvedOnce(this.policy)));
  }

  /** The declared paths go to the first who asks. Later, links may have changed. */
  takeResolvedPaths(): ResolvedOnce {
    const paths = this.declaredPaths ?? new ResolvedOnce(this.policy);
    this.forgetDeclaredPaths();
    return paths;
  }

  forgetDeclaredPaths(): void {
    this.declaredPaths = undefined;
  }

  effects(effects: readonly Effect[], paths?: ResolvedOnce): void {
    this.judge(() => {
      const concerns: Concern[] = [];
      for (const effect of effects) {
        const followsLinks = paths && (effect.kind === 'read' || effect.kind === 'write') && !effect.noFollow;
        concerns.push(
          ...(followsLinks
            ? this.policy.pathConcerns(effect.kind, paths.resolve(effect.path))
            : this.concernsOf(effect)),
        );
        this.assertDeclared(effect.kind);
        if (effect.kind === 'desktop' && effect.action === 'input')
          assertNoPromptWaits(this.stores.approvals.pending(), this.actor, this.call.args);
        if (effect.kind === 'handle') this.stores.handles.assertOwned(this.actor.principal, effect.id);
      }
      return concerns;
    });
  }

  /** For what the kernel itself finds a call to do, beyond the SDK's effects. */
  concerns(kind: EffectKind, find: () => Concern[]): void {
    this.judge(() => {
      this.assertDeclared(kind);
      return find();
    });
  }

  /** Authorizes one path, and returns the real path that was judged. Use no other. */
  path(
    kind: PathEffect['kind'],
    path: string,
    noFollow = false,
    resolver: Pick<Policy, 'resolve'> = this.policy,
  ): string {
    let real = '';
    this.judge(() => {
      this.assertDeclared(kind);
      const resolved = resolver.resolve(path, noFollow);
      real = resolved.real;
      return this.policy.pathConcerns(kind, resolved);
    });
    return real;
  }

  realPaths(kind: PathEffect['kind'], paths: Iterable<string>): void {
    this.judge(() => {
      this.assertDeclared(kind);
      const concerns: Concern[] = [];
      for (const real of paths) concerns.push(...this.policy.pathConcerns(kind, { spelled: real, real }));
      return concerns;
    });
  }

  readonly checkWrite: WriteCheck = (paths) => this.realPaths('write', paths);

  /** The kernel finds this out, not the tool, so no manifest has to foresee it. */
  tooLargeToJournal(description: string): void {
    this.judge(() => this.concernsOf(irreversible(`${description} (too large to journal)`)));
  }

  allows(effect: Effect): boolean {
    try {
      return this.isCleared(effect);
    } catch (error) {
      if (isToolError(error)) return false;
      throw error;
    }
  }

  /** False where a person would have to be asked. Throws where none could allow it. */
  isCleared(effect: Effect): boolean {
    const open = this.concernsOf(effect).filter((concern) => !this.passes(concern));
    const denied = open.find((concern) => this.policy.decide(concern, this.actor.tool) === 'deny');
    if (denied) throw this.policy.denial(denied);
    return open.length === 0;
  }

  isVisible(real: string): boolean {
    if (!this.policy.rootOf(real)) return false;
    return this.policy.pathConcerns('read', { spelled: real, real }).every((concern) => this.passes(concern));
  }

  /** Runs a dry run, in which a write that would ask is let through, since none will happen. */
  async previewing<Value>(work: () => Value | Promise<Value>): Promise<Value> {
    this.previews++;
    try {
      return await work();
    } finally {
      this.previews--;
    }
  }

  private concernsOf(effect: Effect): Concern[] {
    return this.policy.concernsOf(effect, { principal: this.actor.principal, ports: this.stores.ports });
  }

  private judge(findConcerns: () => Concern[]): void {
    try {
      const toAsk = findConcerns().filter((concern) => {
        const decision = this.policy.decide(concern, this.actor.tool);
        if (decision === 'deny') throw this.policy.denial(concern);
        return decision === 'ask' && (this.previews === 0 || !['write', 'irreversible'].includes(concern.kind));
      });
      if (toAsk.length > 0) this.requireApproval(toAsk);
      else if (this.decision !== 'approved') this.decision = 'allow';
    } catch (error) {
      if (isToolError(error, 'DENIED') || isToolError(error, 'OUTSIDE_ROOTS')) this.decision = 'deny';
      throw error;
    }
  }

  private requireApproval(concerns: Concern[]): void {
    const { approvals } = this.stores;
    const answeredKeys = (this.answeredKeys ??= this.takeAnswer());
    const missing = concerns.filter((concern) => !answeredKeys.has(concern.key) && !this.isCovered(concern));
    const known = concerns.filter((concern) => !this.isBesideApproved(concern));
    if (missing.length === 0) {
      for (const concern of known) this.approved.set(concern.key, concern);
      for (const concern of concerns) {
        if (answeredKeys.has(concern.key) && this.policy.asksOnce(concern, this.actor.tool))
          approvals.grant(this.actor, concern);
      }
      this.decision = 'approved';
      return;
    }
    // The repeated call starts afresh, so this approval must also cover what the last one did.
    const all = new Map([...this.approved.values(), ...known].map((concern) => [concern.key, concern]));
    const requests = [...all.values()].map((concern) => ({
      key: concern.key,
      action:
        concern.action + (this.policy.asksOnce(concern, this.actor.tool) ? ', now and later in this workspace' : ''),
    }));
    const id = approvals.request(this.actor, this.call.args, requests);
    this.prompt = { id, actions: requests.map(({ action }) => action) };
    this.decision = 'ask';
    const wanted = clip(missing.map(({ action }) => action).join('; '), 200);
    const advice = missing.map((concern) => (concern.advice ? ` ${concern.advice}` : '')).join('');
    throw new ToolError(
      'APPROVAL_REQUIRED',
      `Only a person can allow this call, which would ${wanted}. Ask the user to run \`hatchway approve ${id}\`, then repeat the same call.${advice}`,
    );
  }

  private takeAnswer(): Set<string> {
    const answer = this.stores.approvals.takeAnswer(this.actor, this.call.args);
    if (answer?.status === 'denied') {
      throw new ToolError(
        'DENIED',
        'The user declined this call. Ask them how to go on; do not look for a way around.',
      );
    }
    return new Set(answer?.requests.map(({ key }) => key));
  }

  private passes(concern: Concern): boolean {
    const decision = this.policy.decide(concern, this.actor.tool);
    return decision === 'allow' || (decision === 'ask' && this.isCovered(concern));
  }

  private isCovered(concern: Concern): boolean {
    return (
      this.approved.has(concern.key) ||
      this.isBesideApproved(concern) ||
      this.stores.approvals.isGranted(this.actor, concern.key)
    );
  }

  /** Approving a path covers the folders made for it and, secrets apart, what is under it; approving a write covers the read. */
  private isBesideApproved({ kind, category, path }: Concern): boolean {
    if (path === undefined || (kind !== 'read' && kind !== 'write')) return false;
    return [...this.approved.values()].some((approved) => {
      if (approved.path === undefined || (approved.kind !== kind && approved.kind !== 'write')) return false;
      if (approved.category !== category) return false;
      if (kind === 'write' && isInside(path, approved.path)) return true;
      return category === 'secret' ? approved.path === path : isInside(approved.path, path);
    });
  }

  private assertDeclared(kind: EffectKind): void {
    const { maxEffects } = this.call;
    if (maxEffects.includes(kind) || (kind === 'read' && maxEffects.includes('write'))) return;
    this.decision = 'deny';
    throw new ToolError(
      'PLUGIN_FAILED',
      `${this.actor.tool} tried a ${kind} effect that its manifest does not declare.`,
    );
  }
}
