import { clip } from './format.ts';

const SECRET_WORD =
  '(?:pass(?:word|wd|phrase)|secret|token|api[_-]?key|access[_-]?key|private[_-]?key|credential|signature)';
const VALUE = `(?:"[^"]*"|'[^']*'|[^\\s&"']+)`;
const SECRET_FLAG = new RegExp(`^--?[\\w-]*${SECRET_WORD}$|^(?:-u|--user|--?pass|--?pwd)$`, 'i');
const SECRET_NAME = new RegExp(
  `${SECRET_WORD}|cookie|authorization|(?:licen[sc]e|serial|product|encryption|signing)[ _-]?(?:key|code|number)|[_.-](?:key|pass|pwd|pat|auth|dsn)$`,
  'i',
);

// Each pattern's first group is kept, and the rest of its match is hidden.
const URL_SECRETS = [
  // A token often stands alone in the user's place, so only ssh, which has no such form, keeps its user name.
  /(:\/\/)(?!(?<=ssh:\/\/)[^\s/:@]+@)[^\s/"]+(?=@)/gi,
  /([?&][\w-]{0,30}(?:token|key|password|secret)=)[^\s&'"]+/gi,
];
const SECRETS = [
  ...URL_SECRETS,
  /(-----BEGIN [A-Z ]{0,30}PRIVATE KEY-----)[^-]*/g,
  /\b((?:authorization|cookie):\s*)[^"'\n]+/gi,
  /\b(bearer\s+)[\w.~+/=-]{8,}/gi,
  new RegExp(
    `(${SECRET_WORD}\\w{0,30}["']?\\s?[=:]\\s?|[_?&]key=|(?:[_;]|--)(?:pwd|pass)=|(?:--|\\s-)[\\w-]{0,30}${SECRET_WORD} |--(?:require)?pass |(?:-u|--user) (?=\\S+:))${VALUE}`,
    'gi',
  ),
  /\b((?:mysql|mariadb)\w{0,10}(?:\.exe"?)? (?:[^\n]{0,200}? )?-p|sshpass -p ?)\S+/g,
  /\b()(?:hw[a-z]_|sk-|[sr]k_(?:live|test)_|gh[opusr]_|github_pat_|glpat-|npm_|xox[a-z]-|AKIA|AIza|eyJ)[\w.-]{16,}/g,
];
/** Most text holds no secret, and one search says so. */
const ANY_SECRET = new RegExp(SECRETS.map(({ source }) => source).join('|'), 'i');

function hide(patterns: readonly RegExp[], text: string): string {
  return patterns.reduce((result, pattern) => result.replace(pattern, '$1***'), text);
}

/** Hides what looks like a password, key or token. */
export function redactSecrets(text: string): string {
  return ANY_SECRET.test(text) ? hide(SECRETS, text) : text;
}

/** Hides only the credentials in URLs, for text that must otherwise stay exact, such as commit messages. */
export function redactUrls(text: string): string {
  return hide(URL_SECRETS, text);
}

/** Whether the argument after this one is a secret, as after `--password`. */
export function isSecretFlag(word: string): boolean {
  return SECRET_FLAG.test(word.slice(0, 60));
}

/** Whether the name of a variable or setting says that its whole value is a secret. */
export function isSecretName(name: string): boolean {
  return SECRET_NAME.test(name);
}

/** Text that another program wrote, as one redacted line of at most `length` characters. */
export function redactLine(text: string, length = 300): string {
  // Redacted before it is cut, since a cut can leave a secret that no longer looks like one.
  return clip(
    redactSecrets(text.slice(0, 20 * length))
      .replace(/[\s\p{Cc}]+/gu, ' ')
      .trim(),
    length,
  );
}

/** A program and its arguments as one redacted line. */
export function redactWords(words: readonly string[], length = 300): string {
  return redactLine(
    words.map((word, index) => (isSecretFlag(words[index - 1] ?? '') ? '***' : word)).join(' '),
    length,
  );
}
