//! The TypeScript declarations of every call, from the Rust types.

use std::collections::BTreeMap;

use ts_rs::{Config, TS, TypeVisitor};

use crate::calls;
use crate::reply::Outcome;

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/api/types.ts");
const HEADER: &str = "// Generated from the Rust types by `npm run types`. Do not edit.\n";

pub struct Declarations {
    config: Config,
    calls: String,
    /// Each type's Rust path and TypeScript declaration, keyed by its name.
    types: BTreeMap<String, (&'static str, String)>,
}

impl Declarations {
    pub fn add_call<Request: TS + 'static, Result: TS + 'static>(&mut self, name: &str) {
        self.visit::<Request>();
        self.visit::<Result>();
        let [request, result] = [Request::name(&self.config), Result::name(&self.config)];
        self.calls += &format!("  {name}: {{ request: {request}; result: {result} }};\n");
    }
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        // Only a type with a declaration of its own has a path.
        if T::output_path().is_some() {
            let name = T::ident(&self.config);
            let path = std::any::type_name::<T::WithoutGenerics>();
            let declaration = format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(&self.config));
            if let Some((earlier, _)) = self.types.insert(name.clone(), (path, declaration)) {
                assert_eq!(earlier, path, "two types are called {name}");
                return;
            }
        }
        T::visit_generics(self);
        T::visit_dependencies(self);
    }
}

fn typescript() -> String {
    // Numbers above 2⁵³ are sent as a `Weight`; any other number that large would fail to serialise.
    let config = Config::new().with_large_int("number");
    let mut declarations = Declarations { config, calls: String::new(), types: BTreeMap::new() };
    declarations.visit::<Outcome<()>>();
    calls::declare(&mut declarations);
    let types: Vec<String> = declarations.types.into_values().map(|(_, declaration)| declaration).collect();
    let text = format!("{HEADER}\nexport type Calls = {{\n{}}};\n\n{}", declarations.calls, types.join("\n"));
    text.lines().map(|line| format!("{}\n", line.trim_end())).collect()
}

#[test]
fn the_page_has_the_types_that_the_library_has() {
    let committed = std::fs::read_to_string(FILE).unwrap();
    assert!(committed.lines().eq(typescript().lines()), "{FILE} is out of date; run `npm run types` in web/");
}

#[test]
#[ignore = "it rewrites the declarations, for `npm run types`"]
fn write_types() {
    std::fs::write(FILE, typescript()).unwrap();
}
