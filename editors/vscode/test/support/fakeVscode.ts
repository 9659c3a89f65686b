/** Stands in for the module `vscode` in the unit tests, with only what they reach. A test fills `workspace`. */

export class Uri {
  private constructor(
    readonly scheme: string,
    readonly path: string,
  ) {}

  static file(path: string): Uri {
    return new Uri("file", path);
  }

  static parse(text: string): Uri {
    const { protocol, pathname } = new URL(text);
    return new Uri(protocol.slice(0, -1), decodeURIComponent(pathname));
  }

  get fsPath(): string {
    return this.path;
  }

  toString(): string {
    return `${this.scheme}:${encodeURI(this.path)}`;
  }
}

export class Position {
  constructor(
    readonly line: number,
    readonly character: number,
  ) {}
}

export class Range {
  readonly start: Position;
  readonly end: Position;

  constructor(startLine: number, startCharacter: number, endLine: number, endCharacter: number) {
    this.start = new Position(startLine, startCharacter);
    this.end = new Position(endLine, endCharacter);
  }
}

export class Location {
  readonly range: Range;

  constructor(
    readonly uri: Uri,
    { line, character }: Position,
  ) {
    this.range = new Range(line, character, line, character);
  }
}

export class EventEmitter<T> {
  private listeners: ((data: T) => void)[] = [];
  readonly event = (listener: (data: T) => void) => this.listeners.push(listener);

  fire(data: T): void {
    this.listeners.forEach((listener) => listener(data));
  }

  dispose(): void {
    this.listeners = [];
  }
}

export interface Folder {
  uri: Uri;
  /** What the folder's own settings say. */
  serverPath?: string;
}

export const workspace = {
  isTrusted: true,
  workspaceFile: undefined as Uri | undefined,
  workspaceFolders: [] as Folder[],
  textDocuments: [] as { uri: Uri; getText(range: Range): string }[],
  /** What the user's settings say. */
  serverPath: "",

  getConfiguration(_section?: string, folder?: Folder) {
    return {
      get: () => folder?.serverPath ?? workspace.serverPath,
      inspect: () => ({ globalValue: workspace.serverPath, workspaceFolderValue: folder?.serverPath }),
    };
  },
};
