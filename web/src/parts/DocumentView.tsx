// Lays out the human-readable part of the library's answer.

import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import type { Block, Document, Table } from "../api/types";
import { Sentence } from "./Notices";

/** Content that may be wider than a phone. It scrolls separately from the page, by keyboard too. */
export function Wide({ children }: { children: ComponentChildren }): VNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: Safari gives a scrolling region no focus of its own.
    <div class="wide" tabIndex={0}>
      {children}
    </div>
  );
}

const MOST_COLUMNS = 12;

/** Cuts a wide table into several that repeat its first column. A heading of two lines starts a group of columns. */
function narrowed(table: Table): Table[] {
  if (table.headings.length <= MOST_COLUMNS) {
    return [table];
  }
  const group = table.headings.findLastIndex((heading, column) => column <= MOST_COLUMNS && heading.includes("\n"));
  const cut = group > MOST_COLUMNS / 2 ? group : MOST_COLUMNS;
  const part = (isKept: (cell: string, column: number) => boolean) => ({
    headings: table.headings.filter(isKept),
    rows: table.rows.map((row) => row.filter(isKept)),
  });
  return [part((_, column) => column < cut), ...narrowed(part((_, column) => column === 0 || column >= cut))];
}

export function TableView({ table: { headings, rows } }: { table: Table }): VNode {
  const isFigure = (cell = "") => /^[\d\s+<>.%/–-]*$/.test(cell);
  const classes = headings.map((_, column) => (rows.every((row) => isFigure(row[column])) ? "number" : undefined));
  const hasHeadings = headings.some(Boolean);
  return (
    <Wide>
      <table class={hasHeadings ? "listing" : "facts"}>
        {hasHeadings && (
          <thead>
            <tr>
              {headings.map((heading, column) =>
                heading ? (
                  <th scope="col" class={classes[column]} key={column}>
                    {heading}
                  </th>
                ) : (
                  <td key={column} />
                ),
              )}
            </tr>
          </thead>
        )}
        <tbody>
          {rows.map((row, index) => (
            <tr key={index}>
              {row.map((cell, column) => (
                <td class={classes[column]} key={column}>
                  <Sentence text={cell.trim()} />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Wide>
  );
}

/** Draws one block. Hex views are not drawn, since the page never requests one. */
function BlockView({ block }: { block: Block }): VNode | null {
  if ("table" in block) {
    return (
      <>
        {narrowed(block.table).map((table, index) => (
          <TableView table={table} key={index} />
        ))}
      </>
    );
  }
  if ("lines" in block || "prose" in block) {
    return (
      <p class="lines">
        <Sentence text={"lines" in block ? block.lines : block.prose} />
      </p>
    );
  }
  return null;
}

export function DocumentView({ document }: { document: Document }): VNode {
  return (
    <div class="document">
      {document.paragraphs.flat().map((block, index) => (
        <BlockView block={block} key={index} />
      ))}
    </div>
  );
}

interface MoreProps {
  title: string;
  children: ComponentChildren;
}

/** Content that is one click away. It is drawn only while it is open, to keep redraws quick. */
export function More({ title, children }: MoreProps): VNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{title}</summary>
      {isOpen && <div class="stack">{children}</div>}
    </details>
  );
}
