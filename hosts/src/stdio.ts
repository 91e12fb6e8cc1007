import { createAccess, type Kernel } from '@hatchway/kernel';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { McpAdapter } from './mcp/adapter.ts';
import { DirectCalls } from './mcp/directCalls.ts';
import { LineTransport } from './mcp/lineTransport.ts';
import { announceListChanges } from './mcp/listChanges.ts';
import { announce, announceAccess } from './presence.ts';
import { exitOnSignals, shutDown } from './shutdown.ts';

/** Clients ask for the tool list at once, and nothing should stand in its way. */
const UPKEEP_DELAY_MS = 100;
/** A start leaves more garbage than hundreds of calls. */
const FIRST_TIDY_MS = 500;

/** Serves one client on standard input and output, until it hangs up. */
export function runStdioHost(kernel: Kernel, principal: string | undefined): void {
  kernel.workers.warmUp();
  let access = createAccess(kernel.settings);
  for (const problem of access.problems) kernel.log.warn(problem);
  kernel.live.onChange(() => (access = createAccess(kernel.settings)));

  const transport = new DirectCalls(new LineTransport(process.stdin, takeStdout()));
  const adapter = new McpAdapter(kernel);
  // A colon marks the principals of other hosts, such as `token:ci`, and no client may name itself into one.
  const principalFor = (clientName = 'client'): string => (principal ?? clientName).replaceAll(':', '-').slice(0, 100);
  let announced: string | undefined;
  const introduce = (clientName: string | undefined): void => {
    announced = clientName;
    setTimeout(() => announce(kernel, { client: principalFor(clientName) }), UPKEEP_DELAY_MS).unref();
  };
  const createServer = (): ReturnType<McpAdapter['createServer']> => {
    const server = adapter.createServer(
      ({ clientName }) => {
        if (clientName !== undefined && clientName !== announced) introduce(clientName);
        return { principal: principalFor(clientName), access };
      },
      { direct: transport },
    );
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- older clients name themselves only here
    server.oninitialized = () => introduce(server.getClientVersion()?.name);
    announceListChanges(kernel, server);
    return server;
  };
  serveStdio(createServer, {
    transport,
    onerror: (error) => kernel.log.warn(`Protocol error: ${error.message.slice(0, 200)}`),
  });
  const { onclose } = transport;
  transport.onclose = () => {
    onclose?.();
    shutDown(kernel);
  };
  exitOnSignals(kernel);
  setTimeout(() => {
    kernel.live.watch();
    kernel.upkeep.start();
    kernel.bus.tidySoon(FIRST_TIDY_MS);
    announceAccess(kernel);
  }, UPKEEP_DELAY_MS).unref();
}

/** Gives the real standard output to the transport alone. Any other writer gets standard error. */
function takeStdout(): NodeJS.WriteStream {
  const { stdout } = process;
  Object.defineProperty(process, 'stdout', { configurable: true, get: () => process.stderr });
  process.stderr.on('error', () => undefined);
  return stdout;
}
