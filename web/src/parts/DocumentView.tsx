// Lays out the human-readable part of the library's answer.

import type { ComponentChildren, VNode } from "preact";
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

function TableView({ table: { headings, rows } }: { table: Table }): VNode {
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
    return <TableView table={block.table} />;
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
