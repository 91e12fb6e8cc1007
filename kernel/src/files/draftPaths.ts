import { basename, dirname, join, resolve } from 'node:path';
import type { Staging } from '../journal/staging.ts';
import { followLinks, loopOfLinks, MAX_LINK_HOPS } from '../policy/paths.ts';
import type { Policy, ResolvedPath } from '../policy/policy.ts';
import type { ResolvedOnce } from '../policy/resolvedOnce.ts';

/** Resolves paths as the disk will be once a draft's steps have run, so that a link it has removed leads nowhere. */
export class DraftPaths {
  constructor(
    private readonly policy: Policy,
    private readonly staging: Staging,
    private readonly onDisk: ResolvedOnce,
  ) {}

  resolve(path: string, noFollow = false): ResolvedPath {
    if (this.staging.mayChangeLinks)
      return this.policy.resolve(path, noFollow, (spelled) => this.follow(spelled, noFollow));
    return noFollow ? this.policy.resolve(path, true) : this.onDisk.resolve(path);
  }

  private follow(absolute: string, noFollow: boolean, hops = 0): string {
    if (dirname(absolute) === absolute) return followLinks(absolute);
    const folder = this.follow(dirname(absolute), false, hops);
    const named = join(folder, basename(absolute));
    // The disk mends letter case, unless it would pass through a link that is to go.
    const entry = followLinks(folder) === folder ? followLinks(named, true) : named;
    const version = !noFollow && this.staging.peek(entry)?.type === 'symlink' && this.staging.versionAt(entry);
    if (!version || version.type !== 'symlink') return entry;
    if (hops >= MAX_LINK_HOPS) throw loopOfLinks(absolute);
    return this.follow(resolve(folder, version.target), false, hops + 1);
  }
}
