/** Tasks that call `xero run`, `xero build` and `xero check`. */

import * as path from "node:path";
import * as vscode from "vscode";
import { foldersOnDisk } from "./documents";
import { withoutLinks } from "./messages";
import { commandBeside, findServer } from "./server/discovery";
import { surroundings } from "./server/settings";

const TYPE = "xero";

export function registerTasks(): vscode.Disposable {
  return vscode.tasks.registerTaskProvider(TYPE, {
    provideTasks: async (token) => (await Promise.all(foldersOnDisk().map((folder) => tasksOf(folder, token)))).flat(),
    resolveTask: (task) => createTask(task.definition, task.scope ?? vscode.TaskScope.Workspace, task.name),
  });
}

/** VS Code quotes a task's name in its notifications. */
async function tasksOf(folder: vscode.WorkspaceFolder, token: vscode.CancellationToken): Promise<vscode.Task[]> {
  const offer = (name: string, command: string, target: string) =>
    createTask({ type: TYPE, command, args: [target] }, folder, name);
  const pattern = new vscode.RelativePattern(folder, "**/xero.project.toml");
  const projects = await vscode.workspace.findFiles(pattern, undefined, undefined, token);
  return [
    ...["build", "run"].flatMap((command) =>
      projects
        .map((project) => path.relative(folder.uri.fsPath, project.fsPath))
        .map((project) => offer(`${command} ${withoutLinks(project)}`, command, `./${project}`))
        .concat(offer(`${command} the active file`, command, "${file}")),
    ),
    offer("check the folder", "check", "."),
  ];
}

function createTask(
  definition: vscode.TaskDefinition,
  scope: vscode.WorkspaceFolder | vscode.TaskScope,
  name: string,
): vscode.Task {
  const compiler = commandBeside(findServer(surroundings()), "xero");
  // No shell, so a path's characters mean nothing.
  const execution = new vscode.ProcessExecution(compiler, [definition.command, ...(definition.args ?? [])]);
  const task = new vscode.Task(definition, scope, name, TYPE, execution, "$xero");
  task.group = definition.command === "build" ? vscode.TaskGroup.Build : undefined;
  // The program may read what is typed.
  task.presentationOptions = { focus: definition.command === "run" };
  return task;
}
