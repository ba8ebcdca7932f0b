use std::path::PathBuf;

use serde_json::{Value, json};
use wych::release::CodeState;

use crate::cli::copy::Opened;
use crate::cli::terminal::{facts, place};
use crate::cli::{Answer, Context, Outcome};

/// Say which release a copy is, where it was found, and what was changed in it
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wych identify demo")]
pub struct Args {
    /// Executables, saves, disks or archives, or `demo`
    #[arg(value_name = "COPY", required = true)]
    copies: Vec<PathBuf>,
}

impl Args {
    pub fn run(self, context: &mut Context) -> Outcome {
        let (mut answer, mut entries, mut paragraphs) = (Answer::Yes, Vec::new(), Vec::new());
        for argument in &self.copies {
            match context.open_all(argument) {
                Ok(copies) => {
                    entries.extend(copies.iter().map(entry));
                    paragraphs.extend(copies.iter().map(paragraph));
                }
                Err(failure) => {
                    context.terminal.error(&failure);
                    answer = Answer::BadInput;
                }
            }
        }
        if !entries.is_empty() {
            context.terminal.result(entries.into(), || paragraphs);
        }
        Ok(answer)
    }
}

fn wrappings(copy: &Opened) -> Vec<&'static str> {
    copy.wrappings.iter().map(|wrapping| wrapping.name()).collect()
}

fn entry(copy: &Opened) -> Value {
    let (identity, layout) = (copy.game.identity(), copy.game.layout());
    let tables = layout.tables().map(|(resource, table)| {
        json!({"name": resource, "offset": table.start, "address": layout.address(table.start), "size": table.len()})
    });
    let symbols = layout
        .symbols()
        .map(|(symbol, address)| json!({"name": symbol.name(), "offset": layout.offset(address), "address": address}));
    json!({
        "path": copy.name,
        "inside": Some(&copy.inside).filter(|inside| !inside.is_empty()),
        "containers": wrappings(copy),
        "release": identity.release.map(|release| release.id),
        "title": identity.title(),
        "kind": identity.kind,
        "edition": layout.edition(),
        "size": copy.game.bytes().len(),
        "sha256": identity.sha256,
        "crc32": format!("{:08x}", crc32fast::hash(copy.game.bytes())),
        "modified": identity.modified,
        "changed_tables": identity.changed_tables,
        "code": identity.code,
        "missing": identity.missing,
        "tables": tables.collect::<Value>(),
        "symbols": symbols.collect::<Value>(),
    })
}

fn paragraph(copy: &Opened) -> String {
    let (identity, layout) = (copy.game.identity(), copy.game.layout());
    let records = layout.champion(0)[0].start;
    let code = match identity.code {
        CodeState::Changed => Some("changed; `wych verify` says whether the native rules still hold"),
        CodeState::Unknown => Some("not known; `wych verify` says whether the native rules hold"),
        _ => None,
    };
    let rows = [
        ("release", identity.release.map(|release| release.id.to_owned())),
        (
            "inside",
            (!copy.wrappings.is_empty())
                .then(|| format!("{} ({})", copy.inside, wrappings(copy).join(" > ")).trim_start().to_owned()),
        ),
        ("size", Some(format!("{} bytes", copy.game.bytes().len()))),
        ("sha256", Some(identity.sha256.clone())),
        ("state", (!copy.game.is_save()).then(|| identity.state())),
        ("combat code", code.map(str::to_owned)),
        ("champions at", Some(place(records, layout.address(records)))),
        ("not found", (!identity.missing.is_empty()).then(|| identity.missing.join("\n"))),
    ];
    let known = rows.into_iter().filter_map(|(name, text)| Some((format!("  {name}"), text?)));
    format!("{}: {}\n{}", copy.name, identity.title(), facts(known))
}
