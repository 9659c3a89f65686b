/** Finds where one line of a run's pane names a place or a code of the run's result. Knows nothing of VS Code. */

import type { Place, RunResult } from "../server/protocol";

export interface ReportLink {
  startIndex: number;
  length: number;
  /** A place, or a code that has an explanation. */
  target: Place | string;
}

/** A line has at most one place and one code. Any later one is part of a message. */
export function reportLinks(text: string, { fault, errors = [] }: RunResult): ReportLink[] {
  const failures = fault ? [fault] : errors;
  const related = fault ? [fault.borrow ?? {}, ...fault.calls] : [];
  const places = [...failures, ...related, ...errors.flatMap((error) => error.notes)].filter(isPlace);
  const placeLinks = places.flatMap((place) => {
    const spelling = `${place.file}:${place.line}:${place.column}`;
    const startIndex = text.indexOf(spelling);
    const isWhole = startIndex >= 0 && !/\d/.test(text.charAt(startIndex + spelling.length));
    return isWhole ? [{ startIndex, length: spelling.length, target: place }] : [];
  });
  const codeLinks = failures.flatMap(({ code }) => {
    const bracket = text.indexOf(`[${code}]`);
    return bracket >= 0 ? [{ startIndex: bracket + 1, length: code.length, target: code }] : [];
  });
  return [...leftmost(placeLinks), ...leftmost(codeLinks)];
}

function isPlace(place: Partial<Place>): place is Place {
  return place.uri !== undefined;
}

function leftmost(links: ReportLink[]): ReportLink[] {
  links.sort((one, other) => one.startIndex - other.startIndex);
  return links.slice(0, 1);
}
