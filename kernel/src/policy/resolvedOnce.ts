import type { Policy, ResolvedPath } from './policy.ts';

/** Follows each path's links once, so that the file that was declared is the one that is read and then written. */
export class ResolvedOnce {
  private readonly known = new Map<string, ResolvedPath>();

  constructor(private readonly policy: Policy) {}

  resolve(path: string): ResolvedPath {
    let resolved = this.known.get(path);
    if (!resolved) this.known.set(path, (resolved = this.policy.resolve(path)));
    return resolved;
  }
}
