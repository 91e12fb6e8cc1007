import { type Effect, isInside, type PathEffect, type Profile, type Root, ToolError, toSlashes } from '@hatchway/sdk';
import type { Locations } from '../locations.ts';
import { type NetworkCaller, networkConcerns } from '../network/concerns.ts';
import type { ToolManifest } from '../plugins/manifest.ts';
import type { Access } from './access.ts';
import { CommandPolicy } from './commandConcerns.ts';
import type { Concern } from './concern.ts';
import { DESKTOP_ACTIONS } from './desktop.ts';
import { followLinks, rootFinder, spellPath } from './paths.ts';
import { type Category, type Decision, profileDecision, PROFILES, stricter } from './profiles.ts';
import { compileRules, type RuleSet } from './rules.ts';
import { isAutorunPath, isSecretPath } from './sensitivePaths.ts';
import { networkShareOf, withShareOf } from './windowsPaths.ts';

export interface ResolvedPath {
  /** As the caller spelled it, made absolute. A link named `.env` is secret wherever it leads. */
  spelled: string;
  real: string;
}

function pathConcern(kind: PathEffect['kind'], category: Category, path: string, action: string): Concern {
  return { kind, category, action, key: `${category} ${kind} ${path}`, path };
}

/** Turns effects into concerns and concerns into decisions, for one caller's access. Holds no state. */
export class Policy {
  readonly roots: readonly Root[];
  /** The strictest profile in force. */
  readonly profile: Profile;
  readonly commands: CommandPolicy;
  private readonly innermostRoot: (realPath: string) => Root | undefined;
  private readonly ownerRules: RuleSet;
  private readonly ceilings: { name?: string; profile?: Profile; rules: RuleSet }[];

  constructor(
    private readonly access: Access,
    private readonly locations: Locations,
  ) {
    this.roots = access.roots;
    this.commands = new CommandPolicy(this, access.commands, locations.home);
    this.innermostRoot = rootFinder(access.roots);
    this.ownerRules = compileRules(access.rules, access.ruleRoots ?? access.roots);
    this.ceilings = access.ceilings.map(({ name, profile, rules }) => ({
      name,
      profile,
      rules: compileRules(rules, access.ruleRoots ?? access.roots),
    }));
    const inForce = [access, ...access.ceilings].map(({ profile }) => profile);
    this.profile = PROFILES.find((profile) => inForce.includes(profile)) ?? access.profile;
  }

  resolve(path: string, noFollow = false, follow = followLinks): ResolvedPath {
    const [first] = this.roots;
    if (!first) throw this.outsideRoots(path);
    const spelled = spellPath(path, first.path);
    // Merely looking at a stranger's share would send it the user's Windows credentials.
    const share = networkShareOf(spelled);
    if (share && !this.access.shares.includes(share)) throw this.outsideRoots(path);
    const real = follow(spelled, noFollow);
    return {
      spelled,
      real: real.startsWith('\\')
        ? withShareOf(
            this.roots.map((root) => root.path),
            real,
          )
        : real,
    };
  }

  display(realPath: string): string {
    const first = this.roots[0]?.path;
    if (first === undefined || !isInside(first, realPath)) return realPath;
    return (
      toSlashes(realPath.slice(first.length))
        .replace(/^\//, '')
        .replace(/^~(?=\/|$)/, './~') || '.'
    );
  }

  /** The innermost root that holds a real path. Hatchway's own state is in none. */
  rootOf(realPath: string): Root | undefined {
    if (isInside(this.locations.home, realPath)) return undefined;
    return this.innermostRoot(realPath);
  }

  /** Throws for what no profile, rule or person can allow. */
  concernsOf(effect: Effect, caller: NetworkCaller): Concern[] {
    const concern = (category: Category, action: string): Concern => ({
      kind: effect.kind,
      category,
      action,
      key: `${category} ${action}`,
    });
    switch (effect.kind) {
      case 'read':
      case 'write':
        return this.pathConcerns(effect.kind, this.resolve(effect.path, effect.noFollow));
      case 'execute':
        return this.commands.concernsOf(effect, caller.ports);
      case 'network':
        return networkConcerns(effect, caller);
      case 'desktop':
        return [concern('desktop', DESKTOP_ACTIONS[effect.action])];
      case 'inspect':
        return [concern(effect.personal ? 'personal' : 'inspect', `see ${effect.subject}`)];
      case 'child':
        return [concern(effect.readOnly ? 'childRead' : 'child', `${effect.action} on the server ${effect.server}`)];
      case 'handle':
        return [concern('handle', `use ${effect.id}`)];
      case 'irreversible':
        return [concern('irreversible', `${effect.description}, which cannot be undone`)];
      default:
        throw new ToolError('DENIED', `Policy does not know the effect ${JSON.stringify(effect)}.`);
    }
  }

  pathConcerns(kind: PathEffect['kind'], { spelled, real }: ResolvedPath): Concern[] {
    if (isInside(this.locations.home, real)) {
      throw new ToolError('DENIED', `${spelled} is Hatchway's own state, which no tool may touch.`);
    }
    const root = this.innermostRoot(real);
    if (!root) throw this.outsideRoots(spelled);
    if (kind === 'write' && !root.writable) {
      throw new ToolError('DENIED', `${spelled} is in a folder that the owner shared for reading only.`);
    }
    const concerns = [pathConcern(kind, kind, real, `${kind} ${real}`)];
    const other = spelled === real ? undefined : spelled;
    if (isSecretPath(real) || (other && isSecretPath(other)))
      concerns.push(pathConcern(kind, 'secret', real, `${kind} the secret file ${real}`));
    if (
      kind === 'write' &&
      (isAutorunPath(real) || (other && isAutorunPath(other)) || isInside(this.locations.install, real))
    ) {
      const action = `write ${real}, which other programs act on later, outside any sandbox`;
      concerns.push(pathConcern(kind, 'autorun', real, action));
    }
    return concerns;
  }

  decide(concern: Concern, tool: string): Decision {
    const byProfile = profileDecision(this.access.profile, concern.category);
    const byRule = this.ownerRules(concern, tool) ?? byProfile;
    // An `ask` rule is written to tighten, so it never opens what the profile denies.
    let decision = byRule === 'allow' ? byRule : stricter(byRule, byProfile);
    for (const { profile, rules } of this.ceilings) {
      if (profile) decision = stricter(decision, profileDecision(profile, concern.category));
      decision = stricter(decision, rules(concern, tool) ?? 'allow');
    }
    return decision;
  }

  /** Whether every call of another server's tool is denied, so that listing it would only mislead. */
  shutsOut({ name, readOnly, maxEffects }: ToolManifest): boolean {
    const category = readOnly ? 'childRead' : 'child';
    return (
      maxEffects.length === 1 &&
      maxEffects[0] === 'child' &&
      this.decide({ kind: 'child', category, action: '', key: '' }, name) === 'deny'
    );
  }

  /** Whether one approval lasts. Only an origin's does, unless the `safe` profile or a rule wants to be asked. */
  asksOnce(concern: Concern, tool: string): boolean {
    if (concern.category !== 'web' || this.profile === 'safe') return false;
    return [this.ownerRules, ...this.ceilings.map(({ rules }) => rules)].every(
      (rules) => rules(concern, tool) !== 'ask',
    );
  }

  denial(concern: Concern): ToolError {
    const byProfile = profileDecision(this.profile, concern.category) === 'deny';
    const named = this.ceilings.find(
      ({ name, profile = 'full', rules }) =>
        name && [profileDecision(profile, concern.category), rules(concern, '')].includes('deny'),
    );
    const source = named?.name ?? (byProfile ? `The ${this.profile} profile` : 'A rule');
    return new ToolError('DENIED', `${source} does not let you ${concern.action}. Only the owner can change that.`);
  }

  /** Whether a rule, as against the profile, asks about or denies something. */
  hasRuleAgainst(concern: Concern): boolean {
    return [this.ownerRules, ...this.ceilings.map(({ rules }) => rules)].some(
      (rules) => (rules(concern, '') ?? 'allow') !== 'allow',
    );
  }

  get hasPathRules(): boolean {
    return [this.access, ...this.access.ceilings].some(({ rules }) => rules.some(({ path }) => path !== undefined));
  }

  outsideRoots(path: string): ToolError {
    const roots = this.roots.map((root) => root.path).join(', ');
    const message = roots
      ? `${path} leads outside the shared folders (${roots}). Only the owner can share another.`
      : ['No folder is shared.', ...this.access.problems, 'The owner adds one with --root DIR or in config.json.'].join(
          ' ',
        );
    return new ToolError('OUTSIDE_ROOTS', message);
  }
}
