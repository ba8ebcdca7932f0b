// Installs a law or a bug fix in the game, as 68000 code.

import type { VNode } from "preact";
import { useContext } from "preact/hooks";
import type { RuleEdit } from "../../api/types";
import { Action } from "../../parts/Buttons";
import { WhyNot } from "../../parts/Notices";
import { useCopy } from "../../state/copy";
import { edit } from "../../state/editing";
import { mapping } from "../../state/laws";
import { ask, opened } from "../../state/session";
import { capitalised } from "../../words";
import { LawsContext } from "./styles";

function changeRules(change: Partial<RuleEdit>) {
  return edit({ rules: { define: [], param: [], fix: [], unfix: [], ...change } });
}

async function install(law: string) {
  const { armour_scale, define, rules } = mapping.value;
  const { result: parameters } = await ask("parameters", mapping.value);
  return changeRules({ law, armour_scale, define, rules, param: parameters.map((one) => one.join("=")) });
}

function Buttons({ isFormulaSound }: { isFormulaSound: boolean }): VNode {
  const { rules, bugs } = useCopy();
  const defined = useContext(LawsContext).flatMap(({ name, is_defined }) =>
    is_defined && isFormulaSound ? [name] : [],
  );
  const { armour_scale } = mapping.value;
  return (
    <>
      <div class="row">
        {defined.map((law) => (
          <Action isPrimary run={() => install(law)} settings={mapping.value} key={law}>
            Install {law}
          </Action>
        ))}
        <Action run={() => changeRules({ law: "hybrid", armour_scale })} settings={armour_scale}>
          Install hybrid
        </Action>
        {rules?.formula && <Action run={() => changeRules({ law: "classic" })}>Back to classic</Action>}
      </div>
      <h3>The original’s bugs</h3>
      <ul class="bugs">
        {bugs.map(({ name, effect, is_mended }) => {
          const title = capitalised(name.replaceAll("-", " "));
          const verb = is_mended ? "Restore" : "Fix";
          return (
            <li class="row" key={name}>
              <span class="grow">
                {title} {is_mended && <span class="tag">fixed</span>}
                <span class="remark">Once fixed, {effect}.</span>
              </span>
              <Action name={`${verb}: ${title}`} run={() => changeRules({ [is_mended ? "unfix" : "fix"]: [name] })}>
                {verb}
              </Action>
            </li>
          );
        })}
      </ul>
    </>
  );
}

export function Installing({ isFormulaSound }: { isFormulaSound: boolean }): VNode {
  const { rules, why_rules_are_fixed } = useCopy();
  return (
    <section class="card installing">
      <h2>Put it in the game</h2>
      <p hidden={opened.value?.identity.result.needs_game}>
        This copy plays by <b>{rules?.law ?? "classic"}</b>
        {rules?.formula && (
          <>
            , <code>{rules.formula}</code>, at scale {rules.armour_scale}
          </>
        )}
        .{rules?.formula && " The comparisons call that “own”."}
      </p>
      {why_rules_are_fixed ? <WhyNot why={why_rules_are_fixed} /> : <Buttons isFormulaSound={isFormulaSound} />}
    </section>
  );
}
