export type { LoggedCall } from './audit/auditLog.ts';
export { type Backup, backupsFolder, listBackups, pruneBackups } from './backups/catalog.ts';
export { createBackup } from './backups/create.ts';
export { restoreBackup, unfinishedRestore } from './backups/restore.ts';
export { isRecord, normalizeArguments } from './bus/arguments.ts';
export type { ClientLink } from './bus/clientLink.ts';
export type { CallOptions } from './bus/callOptions.ts';
export { toFailure } from './failures.ts';
export { encodingOf, layoutOf } from './files/encoding.ts';
export { decodeText } from './files/text.ts';
export { compareFiles } from './journal/comparison.ts';
export { JOURNAL_KEY_PREFIX } from './journal/keys.ts';
export { toChange } from './journal/records.ts';
export { undoChange } from './journal/undo.ts';
export { createKernel, type Kernel } from './kernel.ts';
export { findLocations, type Locations } from './locations.ts';
export { loadBundle } from './plugins/loadBundle.ts';
export { describeTool } from '@hatchway/sdk/manifest';
export { isReadOnly, type JsonSchema, type PluginManifest, type ToolManifest } from './plugins/manifest.ts';
export { kindOf, type OfferCalls, type OfferMethod, pluginsOffering } from './plugins/offers.ts';
export { announceChange, pluginsFolder, setPaused } from './plugins/changeSignal.ts';
export { pinOf } from './plugins/pin.ts';
export type { RuntimeListing } from './plugins/pluginHooks.ts';
export { readManifest } from './plugins/readManifest.ts';
export { type PluginEntry, PluginRegistry } from './plugins/registry.ts';
export { type Access, createAccess } from './policy/access.ts';
export {
  createLimitedAccess,
  isShutOutOfChildren,
  leastScopeFor,
  type Limits,
  type Scope,
  SCOPES,
  scopesUpTo,
  widestScope,
} from './policy/scopes.ts';
export { resolveRealPath } from './policy/paths.ts';
export { Policy } from './policy/policy.ts';
export { decisionTable, PROFILES } from './policy/profiles.ts';
export { isRunning } from './processes/liveness.ts';
export { JOB_MARKER } from './processes/marker.ts';
export { inSystem32 } from './processes/windows.ts';
export { replaceFile } from './replaceFile.ts';
export { findBubblewrap, sandboxProblem, windowsRuntimeIn } from './sandbox/availability.ts';
export { describeIssues } from './settings/issues.ts';
export {
  loadSettings,
  parseJsonc,
  parseSettings,
  readSettingsFile,
  type SettingsOverrides,
  settingsPath,
} from './settings/load.ts';
export { type Settings, settingsSchema } from './settings/schema.ts';
export type { Answer, Approval } from './state/approvals.ts';
export { mintId } from './state/handles.ts';
export { DASHBOARD_PORT } from './state/ports.ts';
export { ProcessLock } from './state/processLock.ts';
export { VERSION } from './version.ts';
export type { ApprovalPrompt, Caller, CallResult } from './workers/protocol.ts';
