import { mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type Log, messageOf, type Plugin, type PluginContext } from '@hatchway/sdk';
import { IntentGate } from '../audit/intentGate.ts';
import { type Failure, toFailure } from '../failures.ts';
import { announceThreadEnd, loadBundle } from '../plugins/loadBundle.ts';
import { CHANGED_SINCE_PINNED, hashOfFiles } from '../plugins/pin.ts';
import type { Access } from '../policy/access.ts';
import { describeIssues } from '../settings/issues.ts';
import { PluginStorage } from '../state/pluginStorage.ts';
import { createStores } from '../state/stores.ts';
import { AnswerSignal } from '../workers/answerSignal.ts';
import { type CallMessage, packAnswer, unpackCall } from '../workers/callMessages.ts';
import { type CallResult, connect, type MainApi, type WorkerApi, type WorkerTask } from '../workers/protocol.ts';
import { CallRunner } from './callRunner.ts';
import { adopt, type PluginServices } from './context.ts';
import { runHook } from './hookRunner.ts';
import { userEnvironment } from './lazyProcesses.ts';
import { divertStdout } from './stdoutGuard.ts';

/** The entry of a plugin's thread: loads the plugin and serves its calls until the thread is ended. */
export default function serve(task: WorkerTask): Promise<never> {
  divertStdout();
  // A small buffer that is kept, or sent to another thread, takes its whole pool along. Node's own is 64 kB.
  Buffer.poolSize = 16_384;
  const plugin = loadPlugin(task);
  const stores = createStores(task.locations.home, task.settings);
  let wrongSettings: Failure | undefined;
  const configure = (given: Record<string, unknown>): void => {
    const { data = {}, error } = plugin.settings?.safeParse(given) ?? {};
    wrongSettings = error && {
      code: 'INVALID_SETTINGS',
      message: `config.json has a wrong setting. ${describeIssues(error, ['plugins', plugin.id])}.`,
    };
    if (error) return;
    services.settings = data;
    plugin.configure?.(ctx);
  };

  const answerSignal = new AnswerSignal(task.shared.answerSignal);
  const answer = (callId: number, result: CallResult): void => {
    try {
      task.port.postMessage(packAnswer(callId, result));
    } catch (error) {
      // The tool returned something that cannot be copied to another thread.
      task.port.postMessage(packAnswer(callId, { failure: toFailure(error), decision: result.decision }));
    }
    answerSignal.raise();
  };
  let knownAccess: Access | undefined;
  const takeCall = (message: CallMessage): void => {
    const call = unpackCall(message, knownAccess);
    knownAccess = call.access;
    if (wrongSettings) answer(call.id, { failure: wrongSettings, decision: 'none' });
    else void runner.run(call, answer);
  };

  const api: WorkerApi = {
    hook: async (request) => (wrongSettings ? { failure: wrongSettings } : runHook(plugin, request, ctx)),
    configure,
    cancel: (callId) => runner.cancel(callId),
    dispose: async () => {
      await plugin.dispose?.();
      stores.database.close();
      announceThreadEnd();
    },
  };
  const main = connect<MainApi, WorkerApi>(task.port, api, takeCall);
  const logAt = (level: keyof Log) => (message: string) => void main.$callEvent('log', level, message);
  const log = { info: logAt('info'), warn: logAt('warn'), error: logAt('error') };
  const storage = new PluginStorage(stores.database, task.pluginId);
  const secrets = stores.secrets.ofPlugin(task.pluginId);
  const privateFolder = join(task.locations.home, 'plugin-data', task.pluginId);
  const services: PluginServices = {
    main,
    locations: task.locations,
    stores,
    storage,
    secrets,
    privateFolder,
    log,
    settings: {},
  };
  const ctx: PluginContext = {
    get settings() {
      return services.settings;
    },
    get privateFolder() {
      mkdirSync(privateFolder, { recursive: true, mode: 0o700 });
      return privateFolder;
    },
    storage,
    secrets,
    log,
    processes: { adopt: (pid) => adopt(main, pid) },
    userEnvironment: () => userEnvironment(task.locations.install),
    toolsChanged: () => void main.$callEvent('toolsChanged'),
  };
  const runner: CallRunner = new CallRunner(plugin, services, new IntentGate(task.shared.intentGate));
  configure(task.pluginSettings);
  return new Promise<never>(() => undefined);
}

function loadPlugin({ entry, pinnedFiles }: WorkerTask): Plugin {
  try {
    if (pinnedFiles && pinnedFiles !== hashOfFiles(dirname(entry))) throw new Error(`it ${CHANGED_SINCE_PINNED}`);
    const plugin = (loadBundle(entry) as { default?: Plugin }).default;
    if (!plugin) throw new Error('it has no default export');
    return plugin;
  } catch (error) {
    throw new Error(`while loading: ${messageOf(error)}`, { cause: error });
  }
}
