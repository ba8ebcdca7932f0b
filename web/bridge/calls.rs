//! Every call that the page can make. This one list gives both the dispatch and the TypeScript declarations.

use serde::Serialize;
use serde_wasm_bindgen::{Error, Serializer, from_value};
use wasm_bindgen::JsValue;
use wych::api::compare::Pair;
use wych::api::forms::{
    Candidate, Cell, CellSheet, FighterSheet, ListedLaw, Outlook, Overview, Pieces, Review, Sheet, Sighting, TrackMap,
};
use wych::api::{File, MappingRequest, Purpose, attack, campaign, compare, draft};
use wych::report::Board;

use crate::downloads::Wanted;
use crate::laws::{BlowResult, CampaignCall, CampaignChart, FightCall, FightOutcome, FighterCall, Fitted};
use crate::reply::Outcome;
use crate::session::{Advised, FloorCall, Identity, Progress, Session, Slot};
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
    track_map(File) -> TrackMap;
    open(Opening) -> Identity;
    edit(draft::Request) -> Vec<String>;
    rewind(usize) -> ();
    overview(()) -> Overview;
    outlook(()) -> Outlook;
    review(()) -> Review;
    sheet(u8) -> Sheet;
    candidates(Slot) -> Vec<Candidate>;
    equipment(()) -> Vec<Pieces>;
    floor(FloorCall) -> Board;
    cell(Cell) -> CellSheet;
    search(String) -> Vec<Sighting>;
    advise(()) -> Advised;
    parameters(MappingRequest) -> Vec<(String, i32)>;
    laws(MappingRequest) -> Vec<ListedLaw>;
    fighter(FighterCall) -> FighterSheet;
    compare(compare::Request) -> Pair;
    attack(attack::Request) -> BlowResult;
    fit(campaign::Request) -> Fitted;
    fight(FightCall) -> FightOutcome, with_progress;
    campaign(CampaignCall) -> CampaignChart, with_progress;
    prove(()) -> u64, with_progress;
    mod_file(()) -> ();
    snapshot(()) -> ();
    download(Wanted) -> (), with_progress;
}
