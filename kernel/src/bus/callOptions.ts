import type { ClientLink } from './clientLink.ts';

export interface CallOptions {
  signal?: AbortSignal;
  onProgress?: (done: number, total?: number, message?: string) => void;
  /** Absent where repeating the request would repeat other calls too. */
  client?: ClientLink;
  /** Refuse a tool that can change anything. */
  readOnly?: boolean;
  /** An earlier end than the usual limit, for a call made within another. */
  deadlineMs?: number;
}
