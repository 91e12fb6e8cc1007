// Calls and their answers cross threads as flat arrays, which copy in half the time of objects with their keys.
import type { EffectKind, ToolOutput } from '@hatchway/sdk';
import type { Access } from '../policy/access.ts';
import type { CallResult, WorkerCall } from './protocol.ts';

export type CallMessage = [
  id: number,
  tool: string,
  args: Record<string, unknown>,
  maxEffects: readonly EffectKind[],
  principal: string,
  conversation: string | undefined,
  /** Left out when it is the same as on this worker's previous call. */
  access: Access | undefined,
  deadlineMs: number,
  awaitsIntent: boolean,
];

/** Text alone from a call that was simply allowed, or any other result whole. */
export type AnswerMessage = [id: number, result: string | CallResult, pageChars?: ToolOutput['pageChars']];

export function packCall(call: WorkerCall, knownAccess: Access | undefined): CallMessage {
  const { id, tool, args, maxEffects, principal, conversation, access, deadlineMs, awaitsIntent } = call;
  const newAccess = access.id === knownAccess?.id ? undefined : access;
  return [id, tool, args, maxEffects, principal, conversation, newAccess, deadlineMs, awaitsIntent];
}

export function unpackCall(message: CallMessage, knownAccess: Access | undefined): WorkerCall {
  const access = message[6] ?? knownAccess;
  if (!access) throw new Error('The first call came without its access.');
  return {
    id: message[0],
    tool: message[1],
    args: message[2],
    maxEffects: message[3],
    principal: message[4],
    conversation: message[5],
    access,
    deadlineMs: message[7],
    awaitsIntent: message[8],
  };
}

export function packAnswer(id: number, result: CallResult): AnswerMessage {
  if (result.failure || result.decision !== 'allow') return [id, result];
  const { text, images, attachments, unsuccessful, pageChars } = result.value;
  return (images ?? attachments ?? unsuccessful) === undefined ? [id, text, pageChars] : [id, result];
}

export function unpackAnswer(message: AnswerMessage): CallResult {
  const text = message[1];
  return typeof text === 'string' ? { value: { text, pageChars: message[2] }, decision: 'allow' } : text;
}
