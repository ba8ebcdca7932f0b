//! Every call that the page can make. This one list gives both the dispatch and the TypeScript declarations.

use serde::Serialize;
use serde_wasm_bindgen::{Error, Serializer, from_value};
use wasm_bindgen::JsValue;
use wych::api::forms::{Candidate, Cell, Occupant, Overview, Pieces, Review, Sheet, Storey};
use wych::api::{File, Purpose, attack, compare, draft, fight};
use wych::report::Board;

use crate::downloads::Wanted;
use crate::reply::Outcome;
use crate::session::{CampaignCall, Comparison, Progress, Session, Slot};
use crate::source::{Found, Given, Opening};

macro_rules! calls {
    ($($name:ident($request:ty) -> $result:ty $(, $progress:ident)?;)+) => {
        pub fn answer(session: &mut Session, name: &str, request: JsValue, progress: Progress<'_>) -> Result<JsValue, Error> {
            let to_js = Serializer::new().serialize_maps_as_objects(true).serialize_missing_as_null(true);
            match name {
                $(stringify!($name) => {
                    let request: $request = from_value(request)?;
                    $(let $progress = progress;)?
                    Outcome::<$result>::from(session.$name(request $(, $progress)?)).serialize(&to_js)
                })+
                _ => Err(Error::new(format!("there is no call {name}"))),
            }
        }

        #[cfg(test)]
        pub fn declare(declarations: &mut crate::declarations::Declarations) {
            $(declarations.add_call::<$request, $result>(stringify!($name));)+
        }
    };
}

calls! {
    purpose(File) -> Purpose;
    join_streams(Given) -> Given;
    look(File) -> Vec<Found>;
    open(Opening) -> Found;
    edit(draft::Request) -> Vec<String>;
    rewind(usize) -> ();
    overview(()) -> Overview;
    review(()) -> Review;
    sheet(u8) -> Sheet;
    candidates(Slot) -> Vec<Candidate>;
    equipment(()) -> Vec<Pieces>;
    floor(Storey) -> Board;
    occupants(Cell) -> Vec<Occupant>;
    compare(compare::Request) -> Comparison;
    attack(attack::Request) -> Option<u8>;
    prove(()) -> u64, with_progress;
    fight(fight::Request) -> (), with_progress;
    campaign(CampaignCall) -> (), with_progress;
    download(Wanted) -> (), with_progress;
}
